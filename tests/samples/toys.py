"""A game that is nothing but a deal, with any facts that a test wants about it."""

from attrs import define, frozen

import turnfold
from turnfold import NOBODY, Action, Card, Event, Game, Hand, Result, seen_by


class Letter(Card, str):
    pass


@define
class Table:
    hands: list[Hand[Letter]]
    is_over: bool = False


@frozen
class Stop(Action):
    pass


@frozen
class Dealt(Event):
    hand: int
    cards: tuple[Letter, ...] = seen_by(NOBODY)

    def apply(self, table):
        table.hands[self.hand] = Hand(self.cards)


@frozen
class Stopped(Event):
    def apply(self, table):
        table.is_over = True


@frozen
class Facts:
    deck: str = "abc"
    hands: tuple[tuple[int, str], ...] = ((1, "abc"),)
    """Each hand's size, and the letters that it could hold."""


class Letters(Game[Table]):
    """The true deal ignores the facts: a sample never sees it."""

    name = "letters"
    players = (1,)
    options = Facts()

    def empty(self, players):
        return Table([Hand() for _ in self.options.hands])

    def setup(self, table, rng):
        deck = rng.shuffled(map(Letter, self.options.deck))
        for at, (size, _) in enumerate(self.options.hands):
            yield Dealt(at, deck[:size])
            deck = deck[size:]

    def to_act(self, table):
        return [] if table.is_over else [0]

    def legal(self, table, seat):
        return [Stop()]

    def decide(self, table, seat, action, rng):
        yield Stopped()

    def result(self, table):
        return Result([0], [])

    def could_be(self, view, place, card):
        return card in self.options.hands[place[1]][1]


def observed(deck, *hands, game=Letters):
    return turnfold.new(game, 1, seed=0, options={"deck": deck, "hands": hands}).observe(0)


def deals(observation, count):
    """Each is a word for each hand."""
    return [tuple(map("".join, observation.sample(seed).state.hands)) for seed in range(count)]
