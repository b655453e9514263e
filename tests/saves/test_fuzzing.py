"""Whatever a loader is given, the outcome is a match or a `TurnfoldError`."""

import contextlib
import json
import os

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import turnfold
from tests.saves.toys import as_binary, data_of, forged, notebook, show
from tests.sizes import size
from turnfold import HOST, SaveError, TurnfoldError
from turnfold.catalog import find_game
from turnfold.saves.binary.frames import MAGIC
from turnfold.saves.files import salvage
from turnfold.testing import play_out

EFFORT = int(os.environ.get("TURNFOLD_FUZZ", "1")) * size(1, full=5)
"""Raise this for a longer search."""


def opening(name):
    match = play_out(turnfold.new(name, min(find_game(name).players), seed=1))
    return match.at(min(len(match.steps) - 1, 12))


MATCHES = [*map(opening, turnfold.list_games()), notebook()]
each_match = pytest.mark.parametrize("match", MATCHES, ids=lambda match: match.game.name)

scalars = (
    st.integers(-2, 40)
    | st.sampled_from([None, True, 1.0, float("nan"), 10**9, 2**63, "type", "hidden", "x" * 65])
    | st.text(max_size=3)
)
keys = st.sampled_from(["type", "seat", "back", "index", ""])
json_values = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner), max_leaves=4
)
msgpack_values = json_values | st.sampled_from(
    [b"", b"\1\2\3", msgpack.ExtType(3, b"\1"), msgpack.Timestamp(1)]
)


def places(data):
    for key in list(data) if isinstance(data, dict) else range(min(len(data), 30)):
        yield data, key
        if isinstance(data[key], (dict, list)):
            yield from places(data[key])


def mutate(data, draw, values):
    """Drop, repeat or replace something, often with what is found elsewhere in the same data."""
    everywhere = list(places(data))
    holder, key = draw(st.randoms(use_true_random=True)).choice(everywhere)
    alike = [other[key] for other, other_key in everywhere if other_key == key]
    how = draw(st.sampled_from(["replace", "borrow", "drop", "repeat"]))
    if how == "drop":
        del holder[key]
    elif how == "repeat" and isinstance(holder, list):
        holder.insert(key, holder[key])
    else:
        value = draw(st.sampled_from(alike) if how == "borrow" else values)
        holder[key] = json.loads(json.dumps(value)) if how == "borrow" else value


def load(save, game=None):
    with contextlib.suppress(TurnfoldError):
        return turnfold.loads(save, game=game)
    with contextlib.suppress(SaveError):
        rest, fault = salvage(save, game=game)
        assert fault and rest.state is not None
    return None


@settings(max_examples=40 * EFFORT)
@given(st.sampled_from([b"", MAGIC, MAGIC + b"\1", b"{", b"\xff\xfe{\0"]), st.binary(max_size=40))
def test_any_bytes_are_refused(start, rest):
    assert load(start + rest) is None


@pytest.mark.parametrize("format", ["binary", "json"])
@settings(max_examples=30 * EFFORT)
@given(st.data())
def test_any_splice_of_bytes(format, data):
    match = MATCHES[0]
    save = turnfold.dumps(match, format)
    at, length = data.draw(st.integers(0, len(save))), data.draw(st.integers(0, 9))
    loaded = load(save[:at] + data.draw(st.binary(max_size=4)) + save[at + length :])
    if loaded and format == "binary":
        assert turnfold.dumps(loaded) == save


@pytest.mark.slow
@each_match
@settings(max_examples=12 * EFFORT)
@given(st.data(), st.sampled_from([HOST, 0]))
def test_any_edit_gives_an_error_or_a_match_that_can_be_shown_if_it_verifies(match, data, viewer):
    save = data_of(match, seat=viewer)
    mutate(save, data.draw, json_values)
    if loaded := load(json.dumps(save), match.game):
        assert turnfold.loads(turnfold.dumps(loaded), game=match.game).state == loaded.state
        try:
            turnfold.verify(loaded)
        except SaveError:
            return
        show(loaded)


@each_match
@settings(max_examples=8 * EFFORT)
@given(st.data())
def test_the_binary_loader_takes_an_edited_event_only_as_restore_does(match, data):
    save = data_of(match)
    mutate(data.draw(st.sampled_from(save["steps"][1:]))["events"], data.draw, json_values)
    loaded = load(as_binary(save), match.game)
    try:
        steps = turnfold.restore(match.header, save["steps"], game=match.game).steps
    except SaveError:
        steps = None
    assert repr(loaded and loaded.steps) == repr(steps)


@each_match
@settings(max_examples=16 * EFFORT)
@given(st.data())
def test_any_frame_with_a_sound_checksum(match, data):
    save = forged(turnfold.dumps(match), lambda arrays: mutate(arrays, data.draw, msgpack_values))
    if loaded := load(save, match.game):
        assert turnfold.loads(turnfold.dumps(loaded), game=match.game).state == loaded.state
