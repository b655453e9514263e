"""What the generic table is told about a game."""

from enum import IntEnum

import pytest
from attrs import Factory, define, frozen

from tests.examples.catalog import EVERY_EXAMPLE
from turnfold import Action, Card, Event, Game, Pile, Result, Seat, Secret
from turnfold.games.kuhn_poker import KuhnPoker
from turnfold.web.view_shape import view_shape

BY_SEAT = {
    "auction": {"coins", "points", "bids"},
    "clues": {"hands"},
    "deck-builder": {"players"},
    "fleets": {"seas"},
    "hearts": {"players"},
    "holdem": {"stacks", "bets", "holes"},
    "knockout": {"hands", "discards"},
    "kuhn-poker": {"cards"},
    "ladder": {"hands"},
    "pig": {"banked"},
}


class Phase(IntEnum):
    FIRST_HALF = 1


class Coin(Card, int):
    pass


class Gem(Card, str):
    pass


@define
class Node:
    owner: Seat
    next: "Node | None" = None


@define
class Mixed:
    dice: list[int] = Factory(lambda: [1, 1])
    deck: Pile[int] = Factory(lambda: Pile(range(9)))
    land: list[list[Seat | None]] = Factory(lambda: [[None, 1, None], [0, None, None]])
    notes: dict[Seat, str] = Factory(lambda: {1: "<b>hello</b>"})
    phase: Phase = Phase.FIRST_HALF
    seat_or_word: Seat | str = 1
    prize: Secret[Coin | Gem] = Factory(lambda: Gem("ruby"))
    chain: Node = Factory(lambda: Node(0, Node(1)))


@frozen
class Roll(Action):
    pass


@frozen
class Rolled(Event):
    seat: Seat

    def apply(self, state):
        state.dice = [die + 1 for die in state.dice]


class Mixture(Game[Mixed]):
    name = "mixture"
    players = (2,)

    def empty(self, players):
        return Mixed()

    def setup(self, state, rng):
        return [Rolled(0), Rolled(1)]

    def to_act(self, state):
        return [0]

    def legal(self, state, seat):
        return [Roll()]

    def decide(self, state, seat, action, rng):
        return [Rolled(seat)]

    def result(self, state):
        return Result.highest([0, 0])


def laid_out(game, layout):
    fields = view_shape(game)["records"][0]
    return {name for name, field in fields.items() if field.get("layout") == layout}


@pytest.mark.parametrize("game", [*EVERY_EXAMPLE, KuhnPoker], ids=lambda game: game.name)
def test_the_lists_by_seat_and_the_grids_of_each_example(game):
    assert laid_out(game(), "seats") == BY_SEAT.get(game.name, set())
    assert laid_out(game(), "grid") == ({"cells"} if game.name == "tic-tac-toe" else set())


def test_two_dice_do_not_go_by_seat_and_nine_cards_are_no_grid():
    assert laid_out(Mixture(), "seats") == set()
    assert laid_out(Mixture(), "grid") == {"land"}


def test_a_game_that_cannot_start_still_has_a_shape():
    class Faulty(Mixture):
        def empty(self, players):
            raise RuntimeError

    assert view_shape(Faulty())["records"][0]["notes"] == {"keys": {"seat": True}}
