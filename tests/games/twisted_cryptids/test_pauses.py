"""A choice inside an effect inside a round is plain data, so a match can stop anywhere."""

from functools import cache

import pytest

import turnfold
from tests.games.twisted_cryptids.wilds import new
from turnfold import to_data
from turnfold.testing import random_play

PAUSES = [
    ("setup", "prepare"),
    ("setup", "hide"),
    ("setup", "place_unicorn"),
    ("dawn", "pick_source"),
    ("dawn", "pick_target"),
    ("dawn", "send"),
    ("day", "turn"),
    ("day", "resolve"),
    ("day", "move"),
    ("dusk", "pick_encounter"),
    ("dusk", "flee"),
    ("dusk", "resolve"),
    ("dusk", "move"),
    ("night", "hide"),
    ("night", "relocate"),
    ("night", "sift"),
]


@cache
def examples():
    """For each kind of pause, a finished match and a step after which it paused so."""
    found = {}
    for seed in range(100):
        for match in random_play(new(2, seed=seed), seed):
            if match.to_act and (index := len(match.steps) - 1):
                table = match.state
                found.setdefault((table.phase, table.agenda[0].tag), (match, index))
        if found.keys() >= set(PAUSES):
            break
    return found


def test_those_are_all_the_pauses():
    assert examples().keys() == set(PAUSES)


@pytest.mark.parametrize("pause", PAUSES, ids="-".join)
def test_a_match_saved_copied_or_undone_in_a_pause_goes_on_as_if_nothing_had_happened(pause):
    whole, index = examples()[pause]
    paused, rest = whole.at(index), whole.steps[index + 1 :]
    undone = whole.at(min(index + 20, len(whole.steps) - 1))
    while len(undone.steps) > index + 1:
        undone.undo()
    loaded = [turnfold.loads(turnfold.dumps(paused, format)) for format in ("binary", "json")]
    position = paused.position().copy()
    for match in (undone, *loaded):
        assert match.state == paused.state
        assert all(match.play(step.seat, step.action) == step for step in rest)
    assert all(position.play(step.seat, step.action) == step.events for step in rest)


def test_the_agenda_is_public_data_that_lists_what_is_left_to_do():
    whole, index = examples()["dusk", "move"]
    agenda = to_data(whole.at(index).view(turnfold.SPECTATOR))["agenda"]
    assert set(agenda[0]) == {"type", "seat", "effect", "site", "left"}
    assert [task["type"] for task in agenda if task["type"] != "reveal"] == [
        *("move", "withdraw", "night"),
        "round" if whole.at(index).state.round < 5 else "final_scoring",
    ]


def test_programs_still_find_the_pause_among_the_events_and_may_ask_about_a_waiting_seat():
    from turnfold.games.twisted_cryptids.events import Paused

    match = turnfold.new("twisted-cryptids", 2, seed=1)
    assert isinstance(match.steps[0].events[-1], Paused)
    while len(match.to_act) > 1:
        match.play(0, match.legal(0)[0])
    assert match.game.why_not(match.view(0), 0, match.legal(1)[0]) == "they are not being asked"
