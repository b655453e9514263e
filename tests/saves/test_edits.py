"""A save that has been edited is refused with the step and field, or else `verify` catches it."""

import json
from functools import reduce
from operator import getitem

import pytest

import turnfold
from tests.saves.toys import Notebook, as_binary, critters, data_of, notebook, show
from turnfold import SaveError
from turnfold.games.kuhn_poker import KuhnPoker

GONE = object()
HIDDEN = {"type": "hidden"}
END = {"type": "match_ended", "result": {"scores": [0, 0], "winners": [], "reason": None}}


def hand(game=KuhnPoker):
    """Ann holds the King, and bets. Bo calls."""
    match = turnfold.new(game, ["Ann", "Bo"], seed=1)
    match.play(0, {"type": "bet"})
    match.play(1, {"type": "bet"})
    return match


def edited(data, path, value):
    """Set, append or delete what is at a path such as "steps.1.seat"."""
    *way, last = [int(key) if key.isdecimal() else key for key in path.split(".")]
    holder = reduce(getitem, way, data)
    if value is GONE:
        del holder[last]
    elif last == "+":
        holder.append(value)
    else:
        holder[last] = value
    return data


def refusals(data, game=None):
    """What each format says of the same data."""
    for save in json.dumps(data), as_binary(data):
        with pytest.raises(SaveError) as caught:
            turnfold.loads(save, game=game)
        yield str(caught.value)


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        ("game", "kuhn-pocker", "header: unknown game 'kuhn-pocker'; did you mean 'kuhn-poker'"),
        ("players", ["Ann"], "step 0: events[1].seat: expected a seat from 0 to 0"),
        ("players", [], "header: players: expected 1 to 1000 names, not 0"),
        ("players", ["Ann"] * 1001, "header: players: expected 1 to 1000 names, not 1001"),
        ("players.1", None, "header: players[1]: expected text"),
        ("outcomes", {"deck": 1}, "header: outcomes['deck'] must be a list"),
        ("rules_version", 1.5, "header: rules_version: expected a version"),
        ("players", 2, "header: players: expected a list of names"),
        ("seed", 1, "header: seed: expected text"),
        ("seed", GONE, "header: seed: missing"),
        ("sed", "1", "header: unknown field 'sed'; did you mean 'seed'"),
        ("options", {"wild": True}, "header: kuhn-poker has no option 'wild'"),
        ("viewer", 2, "header: there is no seat 2"),
        ("viewer", 0, "header: seed: only the host's save"),
        ("steps.0.seat", 0, "step 0: action: missing"),
        ("steps.0.action", {"type": "bet"}, "step 0: action: there should be none"),
        ("steps.1.seat", 2, "step 1: seat: expected a seat from 0 to 1"),
        ("steps.1.seat", -1, "step 1: seat: expected a seat"),
        ("steps.1.seat", False, "step 1: seat: expected a seat"),
        ("steps.1.action", None, "step 1: action: missing"),
        ("steps.1.action.type", "moved", "step 1: action.type: 'moved' is unknown"),
        ("steps.1.stacked", ["deck"], "step 1: stacked: 'deck' is not among the outcomes"),
        ("steps.1.version", 0, "step 1: version: expected a version"),
        ("steps.1.note", "nice", "step 1: unknown field 'note'"),
        ("steps.1.events.0.type", "movd", "step 1: events[0].type: 'movd' is unknown; did you"),
        ("steps.1.events.0.seat", 2, "step 1: events[0].seat: expected a seat from 0 to 1"),
        ("steps.1.events.0.seat", "0", "step 1: events[0].seat: expected a seat"),
        ("steps.1.events.0.seat", 0.5, "step 1: events[0].seat: expected a seat"),
        ("steps.1.events.0.move", GONE, "step 1: events[0].move: missing"),
        ("steps.1.events.0.mood", "glum", "step 1: events[0]: unknown field 'mood'"),
        ("steps.0.events.1.card", "A", "step 0: events[1].card: 'A' is unknown"),
        ("steps.0.events.1.card", HIDDEN, "step 0: events[1].card: "),
        ("steps.1.events.+", END, "step 2: it comes after the end"),
        ("steps.2.events.+", END, "step 2: events[2]: the end of the match must come last"),
        ("steps.2.events.2.result.scores", [1], "step 2: events[2].result.scores: expected one"),
        ("steps.2.events.2.result.winners", [2], "step 2: events[2].result.winners: expected a"),
    ],
)
def test_an_edit_that_does_not_fit_is_refused_in_the_same_words_by_both_formats(path, value, fault):
    in_json, in_binary = refusals(edited(data_of(hand()), path, value))
    assert in_json.startswith(fault) and in_binary == in_json


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        ("steps", GONE, "step 0, the setup, is missing"),
        ("steps", [], "step 0, the setup, is missing"),
        ("steps", {}, "steps: expected a list"),
        ("steps.0", GONE, "step 0: index: expected 0, not 1"),
        ("steps.1", GONE, "step 1: index: expected 1, not 2"),
        ("steps.1", [], "step 1: expected an object"),
        ("steps.1.events", GONE, "step 1: events: expected a list"),
        ("redo.+", {"index": 3, "seat": None, "events": []}, "step 3: it comes after the end"),
        ("steps.1", {"index": 1, "seat": None, "events": []}, "step 1: seat: only the setup"),
    ],
)
def test_an_edited_json_save_is_refused_with_the_place(path, value, fault):
    with pytest.raises(SaveError) as caught:
        turnfold.loads(json.dumps(edited(data_of(hand()), path, value)))
    assert str(caught.value).startswith(fault)


def test_a_key_that_is_given_twice_is_refused():
    text = turnfold.dumps(hand(), "json").decode()
    for key in "game", "redo", "move":
        with pytest.raises(SaveError, match=f"'{key}' is given twice"):
            turnfold.loads(text.replace(f'"{key}"', f'"{key}": [], "{key}"', 1))


@pytest.mark.parametrize(
    "path",
    ["18.events.0.pair.0", "19.events.0.labels.0.owners.1", "20.events.0.shape.inside.1.owner"],
)
def test_a_seat_that_is_not_there_is_found_however_deep_it_lies(path):
    index, _, _, field, *_ = path.split(".")
    for fault in refusals(edited(data_of(notebook()), f"steps.{path}", 2), Notebook):
        assert fault.startswith(f"step {index}: events[0].{field}") and "from 0 to 1" in fault


def test_an_event_that_the_state_has_no_room_for_is_named():
    data = edited(data_of(critters(4)), "steps.1.events.0.count", 9)
    for fault in refusals(data):
        assert fault.startswith("step 1: events[0]: this critters_played does not fit the state")


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        ("steps.0.events.0.card", HIDDEN, r"step 0: events\[0\].card: it is hidden, but"),
        ("steps.0.events.1.card", "J", r"step 0: events\[1\].card: it holds a secret"),
        ("steps.2.action", {"type": "bet"}, "step 2: action: there should be none"),
    ],
)
def test_an_edit_to_one_seats_copy_is_refused(path, value, fault):
    with pytest.raises(SaveError, match=fault):
        turnfold.loads(json.dumps(edited(data_of(hand(), seat=0), path, value)))


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        ("steps.0.events.1.card", "Q", r"step 0: events\[1\] \(dealt\) differs in card"),
        ("seed", "another", "step 0: events"),
        ("steps.2.events.2", GONE, r"step 2: events\[2\] is missing: .* give match_ended"),
        ("steps.1.seat", 1, "step 1: seat: seat 1 was not to act"),
        ("steps.1.action.type", "pass", r"step 1: events\[0\] \(moved\) differs in move"),
        ("steps.2.events.1", GONE, r"step 2: events\[1\] is match_ended, but .* give shown"),
        ("steps.2.events.2.result.winners", [1], r"step 2: events\[2\] .* differs in result"),
    ],
)
def test_an_edit_that_fits_loads_and_is_caught_by_verify(path, value, fault):
    match = turnfold.loads(json.dumps(edited(data_of(hand()), path, value)))
    show(match)
    with pytest.raises(SaveError, match=fault):
        turnfold.verify(match)


def test_verify_catches_a_changed_shuffle_and_an_illegal_move_and_names_no_card():
    shuffled, cheated = data_of(critters(4)), data_of(critters(4))
    shuffled["steps"][0]["events"][0]["cards"].reverse()
    cheated["steps"][1]["action"]["count"] = 9
    for data, fault in [
        (shuffled, "step 0: events[0] (deck_shuffled) differs in cards from what the seed and "),
        (cheated, "step 1: action: this play was not legal for seat 0"),
    ]:
        with pytest.raises(SaveError) as caught:
            turnfold.verify(turnfold.loads(json.dumps(data)))
        assert str(caught.value).removesuffix("the rules give") == fault


def test_verify_checks_the_steps_that_wait_to_be_redone():
    match = hand()
    match.undo()
    data = edited(data_of(match), "redo.0.events.2.result.winners", [1])
    with pytest.raises(SaveError, match="step 2"):
        turnfold.verify(turnfold.loads(json.dumps(data)))
