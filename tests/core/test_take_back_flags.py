"""A secret `Flag` may be empty or a combination, and a secret float may be an int."""

from enum import Flag

import pytest
from attrs import define, frozen

import turnfold
from turnfold import NOBODY, Action, Event, Game, Result, Secret, seen_by


class Trap(Flag):
    POISON, FIRE = 1, 2


@define
class Chest:
    traps: Secret[Trap] = Trap.POISON
    weight: Secret[float] = 0.5


@frozen
class Search(Action): ...


@frozen
class Filled(Event):
    traps: Trap = seen_by(NOBODY)
    weight: float = seen_by(NOBODY)

    def apply(self, chest):
        chest.traps, chest.weight = self.traps, self.weight


@frozen
class Searched(Event):
    answer: bool


class Searching(Game[Chest]):
    name, players = "searching", (1,)

    def empty(self, players):
        return Chest()

    def setup(self, chest, rng):
        yield Filled(Trap.FIRE, 2.5)

    def to_act(self, chest):
        return (0,)

    def legal(self, chest, seat):
        return [Search()]

    def decide(self, chest, seat, action, rng):
        yield Searched(self.ask(chest))

    def result(self, chest):
        return Result.highest([0])


@pytest.mark.parametrize(
    ("ask", "is_safe"),
    [
        (lambda chest: bool(chest.traps), False),
        (lambda chest: chest.traps is Trap.POISON | Trap.FIRE, False),
        (lambda chest: isinstance(chest.weight, int), False),
        (lambda chest: chest.traps is None, True),
    ],
)
def test_every_value_that_the_secret_may_have_is_tried(ask, is_safe):
    match = turnfold.new(type("Asking", (Searching,), {"ask": staticmethod(ask)}), 1)
    match.play(0, Search())
    assert match.can_take_back(0) is is_safe
