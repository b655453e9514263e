"""A game whose action, event and state each hold one value of a given type."""

import sys
from itertools import count
from types import ModuleType

import turnfold
from turnfold import to_data
from turnfold.core.codec.encoding import exact_key

IMPORTS = """
import enum, functools, typing
from typing import TYPE_CHECKING, ClassVar, Generic, Literal, TypeVar
import attrs
from attrs import Factory, define, field, frozen, validators
from turnfold import *
T = TypeVar("T")
"""

GAME = """
@define
class Table:
    held: list[{hint}] = Factory(list)

@frozen
class Put(Action):
    value: {hint}

@frozen
class Placed(Event):
    value: {hint}{audience}
    def apply(self, table): table.held.append(self.value)

class Toy({base}):
    name, players = "toy", (2,)
    def empty(self, players): return Table()
    def setup(self, table, rng): return ()
    def to_act(self, table): return [0] if len(table.held) < len(values()) else []
    def legal(self, table, seat): return [Put(values()[len(table.held)])]
    def decide(self, table, seat, action, rng): yield Placed(action.value)
    def result(self, table): return Result((0, 0), ())
    {setting}

def values(): return [{values}]
"""

_numbers = count()


def module(source):
    made = ModuleType(f"codec_toy_{next(_numbers)}")
    sys.modules[made.__name__] = made
    run(made, IMPORTS + source)
    return made


def run(within, source):
    exec(source, vars(within))


def toy(source="", hint="int", values="1", *, base="Game[Table]", setting="", audience="", then=""):
    parts = {"base": base, "setting": setting, "audience": audience}
    return module(source + GAME.format(hint=hint, values=values, **parts) + then)


def played(game, **terms):
    match = turnfold.new(game, 2, seed=1, **terms)
    while match.to_act:
        match.play(0, match.legal(0)[0])
    return match


def reloaded(match):
    """The match from each format."""
    saves = [turnfold.dumps(match, format) for format in ("binary", "json")]
    return [turnfold.loads(save, game=type(match.game)) for save in saves]


def assert_survives(game):
    """Every way back gives the very values that were played. Returns the state from each."""
    match = played(game)
    state = match.state
    states = [turnfold.from_data(game, type(state), to_data(state))]
    for loaded in reloaded(match):
        assert exact_key(loaded.steps) == exact_key(match.steps)
        turnfold.verify(loaded)
        states.append(loaded.state)
    for each in states:
        assert (repr(each), to_data(each)) == (repr(state), to_data(state))
    return states
