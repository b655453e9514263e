"""Crispy Critters: gather a Party and turn it into Treasure before the Dragons eat it.

The game belongs to its publisher, and this implementation is unofficial.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from attrs import frozen

from turnfold import Action, Card, Event, Game, Rng, Seat
from turnfold.games.crispy_critters import actions, estimate, events, instructions, rules, words
from turnfold.games.crispy_critters.cardset import Cards
from turnfold.games.crispy_critters.table import Table

__all__ = ["CrispyCritters"]


@frozen
class Options:
    cards: Cards


class CrispyCritters(Game[Table]):
    """Gather a Party and turn it into Treasure before the Dragons eat it."""

    name = "crispy-critters"
    players = range(2, 5)
    options: Options = Options(Cards.shipped("standard-1"))
    parts = (actions, events)
    draws = ("deck", "caves", "take")
    renderer = "table.js"

    to_act = staticmethod(rules.to_act)
    legal = staticmethod(rules.legal)
    result = staticmethod(rules.result)
    estimate_result = staticmethod(estimate.estimate_result)
    label = staticmethod(words.label)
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

    def how_to_play(self) -> Mapping[str, Sequence[str]]:
        return instructions.how_to_play(self.options.cards)

    def unseen(self, view: Table) -> Iterable[Card]:
        cards = self.options.cards
        left = Counter[Card]([*cards.deck, *(cave.name for cave in cards.caves)])
        left.subtract(
            chain(*view.hands, *view.hoards, view.deck, view.revealed, view.mouth, view.caves)
        )
        for party in view.parties:
            left.subtract({stack.critter: stack.count for stack in party})
        return left.elements()
