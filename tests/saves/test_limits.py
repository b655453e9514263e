"""Input past the limits is refused in little memory. The benchmark shows how soon."""

import json
import tracemalloc

import pytest

import turnfold
from tests.saves.oversized import CASES, MIB
from tests.saves.toys import FORMATS, Box, Notebook, Noted, as_binary, data_of, notebook
from turnfold import SaveError


def peak_of_refusal(load, source, cause):
    tracemalloc.start()
    try:
        with pytest.raises(SaveError, match=cause):
            load(source)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES)
def test_an_oversized_save_is_refused_within_200_mb(case):
    make, cause = CASES[case]
    assert peak_of_refusal(turnfold.loads, make(), cause) < 150e6  # Python itself takes the rest.


def test_a_save_past_256_mib_is_refused_unread(tmp_path):
    with open(tmp_path / "huge", "wb") as file:
        file.truncate(256 * MIB + 1)
    assert peak_of_refusal(turnfold.load, tmp_path / "huge", "limit of 256 MiB") < MIB
    assert peak_of_refusal(turnfold.loads, bytes(256 * MIB + 1), "limit of 256 MiB") < MIB


def test_a_save_past_the_limit_is_not_written(monkeypatch):
    monkeypatch.setattr("turnfold.saves.files.MAX_SAVE_BYTES", 100)
    with pytest.raises(SaveError, match="would be larger"):
        turnfold.dumps(notebook())


def size_of_step(match):
    return len(json.dumps(data_of(match)["steps"][1], separators=(",", ":")))


def nested(boxes):
    """Around the first box are the step, its events and the event. Each box adds two."""
    return Box(0, (nested(boxes - 1),) if boxes > 1 else ())


@pytest.mark.parametrize("limit", ["size", "depth"])
def test_the_limits_of_a_step_are_the_same_for_writing_and_reading_in_both_formats(limit):
    room = MIB - size_of_step(notebook(Noted("")))
    fits, too_much, cause = {
        "size": (Noted("x" * room), Noted("x" * (room + 1)), "limit of 1 MiB"),
        "depth": (Noted(shape=nested(30)), Noted(shape=nested(31)), "nested more than 64"),
    }[limit]
    data = data_of(notebook(fits))
    data["steps"][1]["events"][0] = turnfold.to_data(too_much)
    for format, save in zip(FORMATS, (as_binary(data), json.dumps(data)), strict=True):
        loaded = turnfold.loads(turnfold.dumps(notebook(fits), format), game=Notebook)
        assert loaded.steps[1].events[0] == fits
        with pytest.raises(SaveError, match=f"step 1 would not survive.*{cause}"):
            turnfold.dumps(notebook(too_much), format)
        with pytest.raises(SaveError, match=f"step 1: .*{cause}"):
            turnfold.loads(save, game=Notebook)
