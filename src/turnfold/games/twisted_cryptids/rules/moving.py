"""Moving Humans: Lure, Scare, Attract and Extract.

An effect is carried out in full if it can be, and else as far as it can. So the player picks an
own Site where the most can be done, and then moves the Humans one at a time.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeAlias

from turnfold import Flow, Seat, choose, question
from turnfold.games.twisted_cryptids import events as e
from turnfold.games.twisted_cryptids.actions import MoveHuman
from turnfold.games.twisted_cryptids.cards import Effect, Keyword
from turnfold.games.twisted_cryptids.rules.ties import choose_site, with_most
from turnfold.games.twisted_cryptids.table import Table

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


def best_sites(table: Table, seat: Seat, effect: Effect) -> list[int]:
    reach = {site: within_reach(table, effect, site) for site in table.own_sites(seat)}
    return with_most(filter(reach.get, reach), lambda site: min(reach[site], effect.count))


def site_matters(table: Table, seat: Seat, effect: Effect) -> bool:
    sites = best_sites(table, seat, effect)
    if effect.keyword is Keyword.EXTRACT:  # Two Sites may reach the very same Humans.
        return len({frozenset(moves(table, effect, site)) for site in sites}) > 1
    return len(sites) > 1


@question(asked_if=site_matters)
def resolve(table: Table, seat: Seat, effect: Effect) -> Flow:
    """Pick the own Site for an effect."""
    site = yield from choose_site(best_sites(table, seat, effect))
    yield move(seat, effect, site, effect.count)


def moves(table: Table, effect: Effect, site: int) -> Iterator[MoveHuman]:
    sources, targets = route(table, effect.keyword, site)
    for source in sources:
        for flavor in effect.flavors:
            if table.crowd(source)[flavor]:
                for target in targets:
                    yield MoveHuman(flavor, source, target)


def move_matters(table: Table, effect: Effect, site: int, left: int) -> bool:
    """If all within reach must go to one place, their order is no choice."""
    targets = route(table, effect.keyword, site)[1]
    if len(targets) == 1 and within_reach(table, effect, site) <= left:
        return False
    return len([*islice(moves(table, effect, site), 2)]) > 1


@question(asked_if=move_matters)
def move(table: Table, seat: Seat, effect: Effect, site: int, left: int) -> Flow:
    """Move the next Human. "Any" Flavor and the adjacent Site are chosen for each."""
    action = yield from choose(moves(table, effect, site))
    count = 1
    if left > 1 and not move_matters(table, effect, site, left):  # Those who go alike go together.
        count = min(left, table.crowd(action.source)[action.flavor])
    yield e.HumansMoved(action.flavor, count, action.source, action.target)
    if count < left:
        yield move(seat, effect, site, left - count)
