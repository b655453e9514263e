"""Tables laid out by hand. A Party is written nearest the Cave Entrance first."""

from collections import Counter

from turnfold import Hand, Pile
from turnfold.games.crispy_critters import CrispyCritters
from turnfold.games.crispy_critters.cards import Critter, Dragon
from turnfold.games.crispy_critters.table import Stack
from turnfold.testing import given

DILLO, BEAR, BARD, MONK, PANDA, HARE = Critter

DRAGON = Dragon("dragon-1")
"""It hunts Bardgers, then Armourdillos, then Chipmonks."""

PLENTY = [HARE] * 9


def table(hands, parties=None, deck=PLENTY, treasure=None, **outcomes):
    """Seat 0 is to play. Seat 0 has cave-1, seat 1 has cave-2, and so on."""
    seats = range(len(hands))
    outcomes["caves"] = [f"cave-{seat + 1}" for seat in seats]
    parties = parties or [[] for _ in seats]
    return given(CrispyCritters, len(hands), outcomes=outcomes).where(
        hands=[Hand(hand) for hand in hands],
        parties=[[Stack(*pair) for pair in Counter(party).items()] for party in parties],
        deck=Pile(deck),
        treasure=treasure or [0 for _ in seats],
    )


def party(game, seat):
    return [stack.critter for stack in game.state.parties[seat] for _ in range(stack.count)]


def hand(game, seat):
    return sorted(game.state.hands[seat])
