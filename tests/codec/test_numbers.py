"""Whole floats, as Godot and Gson write them, and NumPy's numbers."""

import json

import numpy as np
import pytest

import turnfold
from tests.codec.toys import played, toy
from turnfold import Action, IllegalAction, to_data
from turnfold.examples.pig import Pig
from turnfold.testing import play_out

SIZE = "class Size(enum.Enum):\n BIG = 3\nclass Pips(int): ..."


def decoded(hint, value):
    return turnfold.from_data(toy(SIZE, hint).Toy, Action, {"type": "put", "value": value}).value


@pytest.mark.parametrize(
    "hint", ["int", "Seat", "Pips", "Size", "Literal[3]", "int | None", "Size | str", "bool | int"]
)
def test_a_whole_float_counts_as_an_int(hint):
    value = decoded(hint, 3.0)
    assert (type(value).__name__, repr(to_data(value))) == (type(decoded(hint, 3)).__name__, "3")


@pytest.mark.parametrize("hint", ["int", "Seat", "Size", "Literal[1]"])
@pytest.mark.parametrize("value", [True, "3", 3.5, 2.0**53, float("inf"), float("nan"), np.True_])
def test_nothing_else_does(hint, value):
    with pytest.raises(IllegalAction, match="malformed action: value: "):
        decoded(hint, value)


@pytest.mark.parametrize("hint", ["int | float", "Literal[2] | float"])
def test_a_union_with_float_keeps_a_whole_float(hint):
    assert [repr(decoded(hint, number)) for number in (2.0, 2)] == ["2.0", "2"]


def test_a_save_whose_every_number_is_a_float_loads_to_the_same_match():
    match = play_out(turnfold.new("crispy-critters", 3, seed=1))
    floats = json.loads(turnfold.dumps(match, "json"), parse_int=float)
    loaded = turnfold.loads(json.dumps(floats).encode())
    assert repr(to_data(loaded.header)) == repr(to_data(match.header))
    assert (repr(loaded.steps[:-1]), loaded.result) == (repr(match.steps[:-1]), match.result)


def test_numpy_values_count_as_the_plain_ones_that_they_equal():
    given = [np.int8(1), np.uint64(2), np.float32(0.5), np.float64(1.5), np.True_, np.str_("a")]
    plain = [1, 2, 0.5, 1.5, True, "a"]
    game = toy(hint="tuple[int, int, float, float, bool, str]", values=repr(tuple(plain))).Toy
    step = turnfold.new(game, 2).play(0, {"type": "put", "value": given})
    assert step == played(game).steps[1]
    terms = {"options": {"goal": np.float32(9)}, "outcomes": {"die": [np.int64(6)]}}
    header = turnfold.new(Pig, 2, metadata={"all": given}, **terms).header
    expected = {"all": plain}, {"goal": 9}, {"die": [6]}
    assert repr((header.metadata, header.options, header.outcomes)) == repr(expected)


@pytest.mark.parametrize("value", [np.timedelta64(1, "ns"), np.complex64(1), turnfold.Hidden()])
def test_other_values_are_no_metadata(value):
    with pytest.raises(turnfold.SetupError, match="expected JSON data"):
        turnfold.new(Pig, 2, metadata={"it": value})
