"""Night of the Ill-Tempered Squirrel: make the worst horror movie, and improve the others.

The game belongs to its publisher, and this implementation is unofficial.
"""

from collections.abc import Iterable, Mapping, Sequence

from attrs import frozen

from turnfold import Action, Event, Game, Place, Rng, Seat
from turnfold.games.ill_tempered_squirrel import (
    actions,
    estimate,
    events,
    instructions,
    rules,
    words,
)
from turnfold.games.ill_tempered_squirrel.cards import Kind, MovieCard
from turnfold.games.ill_tempered_squirrel.cardset import FEWEST_PLAYERS, Cards
from turnfold.games.ill_tempered_squirrel.table import Table

__all__ = ["IllTemperedSquirrel"]


@frozen
class Options:
    cards: Cards


class IllTemperedSquirrel(Game[Table]):
    """Make the worst horror movie, and see to it that the others are good."""

    name = "ill-tempered-squirrel"
    title = "Night of the Ill-Tempered Squirrel"
    players = range(FEWEST_PLAYERS, 7)
    options: Options = Options(Cards.shipped("standard-1"))
    parts = (actions, events)
    draws = ("deck", "trade")
    renderer = "table.js"

    to_act = staticmethod(rules.to_act)
    legal = staticmethod(rules.legal)
    result = staticmethod(rules.result)
    estimate_result = staticmethod(estimate.estimate_result)
    narrate = staticmethod(words.narrate)
    draw = staticmethod(words.draw)
    describe_progress = staticmethod(words.describe_progress)
    why_not = staticmethod(words.why_not)

    def empty(self, players: int) -> Table:
        self.options.cards.check_enough_for(players)
        return rules.empty(players)

    def setup(self, table: Table, rng: Rng) -> Iterable[Event]:
        return rules.set_up(table, self.options.cards, rng)

    def decide(self, table: Table, seat: Seat, action: Action, rng: Rng) -> Iterable[Event]:
        return rules.decide(table, self.options.cards, seat, action, rng)

    def label(self, view: Table, action: Action, names: Sequence[str]) -> str:
        return words.label(view, self.options.cards, action, names)

    def how_to_play(self) -> Mapping[str, Sequence[str]]:
        return instructions.how_to_play(self.options.cards)

    def fits(self, place: Place, card: MovieCard) -> bool:
        """All Release cards share a back, but where one lies tells more (ruling 1)."""
        if place[0] in ("deck", "hands"):
            return True
        is_event = card.kind is Kind.RELEASE_EVENT
        return not card.effect and (place[0] == "held" or is_event == ("release_events" in place))
