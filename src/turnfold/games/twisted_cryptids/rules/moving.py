"""Moving Humans: Lure, Scare, Attract and Extract.

An effect is carried out in full if it can be, and else as far as it can. So the player picks an
own Site where the most can be done, and then moves the Humans one at a time.
"""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from attrs import frozen

from turnfold import Action, Rng, Seat
from turnfold.games.twisted_cryptids import events as e
from turnfold.games.twisted_cryptids.actions import MoveHuman
from turnfold.games.twisted_cryptids.cards import Effect, Keyword
from turnfold.games.twisted_cryptids.rules.agenda import Question, SiteQuestion, with_most
from turnfold.games.twisted_cryptids.table import Table, Work

Places: TypeAlias = tuple[int | None, ...]

REST_AREA: Places = (None,)


def route(table: Table, keyword: Keyword, own: int) -> tuple[Places, Places]:
    """Where Humans may come from, and where they may go."""
    adjacent = table.sites[own].adjacent
    match keyword:
        case Keyword.LURE:
            return adjacent, (own,)
        case Keyword.SCARE:
            return (own,), adjacent
        case Keyword.ATTRACT:
            return REST_AREA, (own,)
        case Keyword.EXTRACT:
            return (own, *adjacent), REST_AREA


def within_reach(table: Table, effect: Effect, own: int) -> int:
    """How many Humans the effect could pick from, at this own Site."""
    count = 0
    for source in route(table, effect.keyword, own)[0]:
        crowd = table.crowd(source)
        count += sum(crowd.values()) if effect.flavor == "any" else crowd[effect.flavor]
    return count


def moves_somebody(table: Table, effect: Effect, own_sites: Iterable[int]) -> bool:
    return any(within_reach(table, effect, site) for site in own_sites)


@frozen
class Resolve(SiteQuestion):
    """Pick the own Site for an effect."""

    seat: Seat
    effect: Effect

    def sites(self, table: Table) -> list[int]:
        effect = self.effect
        reach = {site: within_reach(table, effect, site) for site in table.own_sites(self.seat)}
        return with_most(filter(reach.get, reach), lambda site: min(reach[site], effect.count))

    def waits(self, table: Table) -> bool:
        sites = self.sites(table)
        if self.effect.keyword is Keyword.EXTRACT:  # Two Sites may reach the very same Humans.
            return len({frozenset(self._at(site).choices(table)) for site in sites}) > 1
        return len(sites) > 1

    def chosen(self, table: Table, site: int) -> Work:
        return (self._at(site),)

    def _at(self, site: int) -> "Move":
        return Move(self.seat, self.effect, site, self.effect.count)


@frozen
class Move(Question):
    """Move the next Human. "Any" Flavor and the adjacent Site are chosen for each."""

    seat: Seat
    effect: Effect
    site: int
    left: int

    def choices(self, table: Table) -> Sequence[Action]:
        sources, targets = route(table, self.effect.keyword, self.site)
        flavors = self.effect.flavors
        return [
            MoveHuman(flavor, source, target)
            for source in sources
            for flavor in flavors
            if table.crowd(source)[flavor]
            for target in targets
        ]

    def waits(self, table: Table) -> bool:
        """If all within reach must go to one place, their order is no choice."""
        targets = route(table, self.effect.keyword, self.site)[1]
        if len(targets) == 1 and within_reach(table, self.effect, self.site) <= self.left:
            return False
        return len(self.choices(table)) > 1

    def answer(self, table: Table, action: Action) -> Work:
        return self._move(table, action, 1)

    def run(self, table: Table, rng: Rng) -> Work:
        """With nothing to choose, Humans who go the same way go together."""
        choices = self.choices(table)
        return self._move(table, choices[0], self.left) if choices else ()

    def _move(self, table: Table, action: Action, most: int) -> Work:
        assert isinstance(action, MoveHuman)
        count = min(most, table.crowd(action.source)[action.flavor])
        yield e.HumansMoved(action.flavor, count, action.source, action.target)
        if count < self.left:
            yield Move(self.seat, self.effect, self.site, self.left - count)
