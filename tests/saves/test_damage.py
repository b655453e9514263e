"""Damage is noticed, and what came before it can be recovered."""

import json
from bisect import bisect_right

import pytest

import turnfold
from tests.saves.toys import critters, forged, frames_of
from tests.sizes import size
from turnfold import SaveError
from turnfold.examples.pig import Pig
from turnfold.saves.files import salvage
from turnfold.testing import play_out

SMALL = play_out(turnfold.new(Pig, 2, seed=2, options={"goal": 12}, outcomes={"die": [3]}))
SMALL.undo()

STRIDE = size(5, full=1)


def steps_salvaged(data, game=None):
    with pytest.raises(SaveError):
        turnfold.loads(data, game=game)
    try:
        match, fault = salvage(data, game=game)
    except SaveError:
        return []
    assert fault
    return match.steps


def whole_before(match, ends, offset):
    """The played steps whose frames end before this byte. The first frame is the header."""
    return match.steps[: max(0, bisect_right(ends, offset) - 1)]


@pytest.mark.parametrize("match", [SMALL, critters(12)], ids=["pig", "critters"])
def test_every_truncation_of_a_binary_save_is_noticed_and_salvaged(match):
    save = turnfold.dumps(match)
    ends = [end for end, _ in frames_of(save)]
    for length in range(0, len(save), STRIDE):
        assert steps_salvaged(save[:length], match.game) == whole_before(match, ends, length)


def test_every_flipped_bit_of_a_binary_save_is_noticed_and_salvaged():
    save = turnfold.dumps(SMALL)
    ends = [end for end, _ in frames_of(save)]
    assert len(ends) > 6
    for at in range(len(save)):
        for bit in size([at % 8], full=range(8)):
            damaged = bytearray(save)
            damaged[at] ^= 1 << bit
            assert steps_salvaged(damaged, Pig) == whole_before(SMALL, ends, at)


def test_a_frame_cannot_be_dropped_repeated_swapped_or_borrowed():
    def cut_up(match):
        save = turnfold.dumps(match)
        ends = [end for end, _ in frames_of(save)]
        return [save[start:end] for start, end in zip([0, *ends], ends, strict=False)]

    match = critters(8)
    ours, theirs = cut_up(match), cut_up(critters(8, metadata={"a": 1}))
    for rest in ours[5:], ours[3:], [ours[5], ours[4], *ours[6:]], theirs[4:]:
        damaged = b"".join(ours[:4] + rest)
        with pytest.raises(SaveError, match=r"step 3: .*checksum"):
            turnfold.loads(damaged)
        assert steps_salvaged(damaged) == match.steps[:3]


@pytest.mark.parametrize("sort_keys", [False, True], ids=["as written", "sorted"])
def test_every_truncation_of_a_json_save_is_noticed_and_salvaged(sort_keys):
    data = json.loads(turnfold.dumps(SMALL, "json"))
    text = json.dumps(data, sort_keys=sort_keys)
    steps = [json.dumps(step, sort_keys=sort_keys) for step in data["steps"]]
    for length in range(0, len(text), STRIDE):
        count = sum(step in text[:length] for step in steps)
        assert steps_salvaged(text[:length], Pig) == SMALL.steps[:count]


def test_a_json_save_is_salvaged_up_to_a_byte_that_is_not_text():
    match = critters(8)
    damaged = turnfold.dumps(match, "json").replace(b'{"index": 6', b"\xff\xfe\0\0")
    assert steps_salvaged(damaged) == match.steps[:6]


def test_a_salvaged_match_plays_on_as_the_whole_one_did():
    whole = critters()
    match, fault = salvage(turnfold.dumps(whole)[:2000])
    assert fault == f"step {len(match.steps)}: the save is cut short here"
    for step in whole.steps[len(match.steps) :]:
        match.play(step.seat, step.action)
    assert turnfold.dumps(match) == turnfold.dumps(whole)


def test_an_event_that_fails_half_way_leaves_no_trace_in_what_is_salvaged():
    def repeat_the_events(arrays):
        arrays[4] += arrays[4][3:] * 30

    match = critters(8)
    salvaged, fault = salvage(forged(turnfold.dumps(match), repeat_the_events)[:-1])
    assert fault.startswith("step 3: events[") and salvaged.state == match.at(2).state
