"""What lies on the table."""

from enum import StrEnum, auto
from functools import lru_cache

from attrs import Factory, define, frozen

from turnfold import Hand, Pile, Seat, Secret
from turnfold.games.crispy_critters.cards import Cave, Critter, Dragon


class Question(StrEnum):
    """What the player whose turn it is has to say."""

    PLAY = auto()
    REVEAL_OR_STOP = auto()
    NAME = auto()
    TAKE = auto()
    CHARM = auto()


@frozen
class Stack:
    critter: Critter
    count: int


_stack = lru_cache(1024)(Stack)
"""The same few stacks recur, and finding one is quicker than making it."""


@define
class Table:
    hands: list[Hand[Critter]]
    """By seat, as are `parties`, `treasure`, `hoards` and `caves`. Hidden from other seats."""
    parties: list[list[Stack]]
    """Each is a queue, with the stack nearest the Cave Entrance first."""
    treasure: list[int]
    hoards: list[list[Critter]]
    """The Critters that were flipped to make that Treasure."""
    caves: list[Secret[Cave]] = Factory(list)
    """Each is hidden from all until it is flipped."""
    deck: Pile[Critter | Dragon] = Factory(Pile)
    """Top first, and hidden from all."""
    revealed: list[Critter] = Factory(list)
    """The Critters that an Armourdillo has turned up so far."""
    mouth: list[Critter | Dragon] = Factory(list)
    """Every eaten Critter and spent Dragon."""
    turn: Seat = 0
    question: Question | None = None
    """What `turn` is asked, or None at the end."""

    def others(self, seat: Seat) -> list[Seat]:
        """The other players, from this one's left."""
        return [*range(seat + 1, len(self.hands)), *range(seat)]

    def in_parties(self) -> set[Critter]:
        return {stack.critter for party in self.parties for stack in party}

    def join(self, seat: Seat, critter: Critter, count: int = 1) -> None:
        if count < 1:
            raise ValueError("a stack holds at least one card")
        party = self.parties[seat]
        for at, stack in enumerate(party):
            if stack.critter is critter:
                party[at] = _stack(critter, stack.count + count)
                return
        party.append(_stack(critter, count))

    def leave(self, seat: Seat, critter: Critter, count: int = 1) -> None:
        party = self.parties[seat]
        for at, stack in enumerate(party):
            if stack.critter is critter and 0 < count <= stack.count:
                if count == stack.count:
                    del party[at]
                else:
                    party[at] = _stack(critter, stack.count - count)
                return
        raise ValueError("the Party does not hold those Critters")
