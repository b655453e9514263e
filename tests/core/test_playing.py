import copy
import pickle

import attrs
import pytest

import turnfold
from tests.core.games import Add, Crash, Draw, Roll, Tile, Tiles
from turnfold import HOST, IllegalAction, MatchEnded, NotFound, Result, SetupError, to_data
from turnfold.core.wording import describe
from turnfold.testing import play_out


def snapshot(match):
    return turnfold.dumps(match), match.state, match.revision, match.to_act, match.view(0)


def test_an_action_may_be_given_as_data_without_its_defaults(match):
    step = match.play(0, {"type": "add"})
    assert (step.index, step.seat, step.action) == (1, 0, Add(1))
    assert (match.state.total, match.to_act, match.legal(0)) == (1, (1,), ())


@pytest.mark.parametrize(
    ("seat", "action", "code", "words"),
    [
        (1, Add(), "illegal_action", r"seat 1 is not to act \(to act: 0\)"),
        (2, Add(), "illegal_action", "no seat 2: the seats are 0 to 1"),
        (-2, Add(), "illegal_action", "no seat -2"),
        (False, Add(), "illegal_action", "no seat False"),
        (None, Add(), "illegal_action", "no seat None"),
        ([], Add(), "illegal_action", r"no seat \[\]"),
        (0, Add(3), "illegal_action", 'choices: {"type":"add","amount":1}'),
        (0, Add(True), "malformed_action", "amount: expected a whole number, not True"),
        (0, {"type": "add", "amount": 1.5}, "malformed_action", "not 1.5"),
        (0, {"type": "add", "amount": "1"}, "malformed_action", "not '1'"),
        (0, {"type": "add", "amount": 10**5000}, "malformed_action", "too large"),
        (0, {"type": "add", "amuont": 1}, "malformed_action", "did you mean 'amount'"),
        (0, {"type": "ad"}, "malformed_action", "did you mean 'add'"),
        (0, {"type": "lay"}, "malformed_action", "tile: missing"),
        (0, {"type": "lay", "tile": {"type": "hidden"}}, "malformed_action", "tile: unknown field"),
        (0, {"type": "moved", "seat": 0}, "malformed_action", "'moved' is unknown"),
        (0, "add", "malformed_action", "expected an object"),
        (0, object(), "malformed_action", "no data form"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refused_action_names_the_cause_and_changes_nothing(match, seat, action, code, words):
    match.legal(0)
    before = snapshot(match)
    with pytest.raises(IllegalAction, match=words) as caught:
        match.play(seat, action)
    assert caught.value.code == code
    assert snapshot(match) == before


def test_nothing_can_be_played_after_the_end(match):
    play_out(match)
    assert match.steps[-1].events[-1] == MatchEnded(match.result)
    assert (match.to_act, match.legal(0)) == ((), ())
    with pytest.raises(IllegalAction, match="the match is over"):
        match.play(0, Add())


@pytest.mark.parametrize("where", ["decide", "apply"])
def test_a_bug_in_the_game_surfaces_as_itself_and_leaves_the_match_as_it_was(where):
    match = turnfold.new(Tiles, 2, options={"buggy": True})
    before = snapshot(match)
    with pytest.raises(ZeroDivisionError, match=where):
        match.play(0, Crash(where))
    assert snapshot(match) == before
    match.play(0, Add(2))
    assert (match.state.total, match.state.moves) == (2, [1, 0])


def test_what_was_returned_is_a_value(match):
    state, view, steps, log = match.state, match.view(0), match.steps, match.log(0)
    kept = copy.deepcopy((state, view, list(steps), list(log)))
    match.play(0, Draw())
    match.undo()
    match.play(0, Add())
    assert (state, view, steps, log) == kept
    before = snapshot(match)
    for table in (match.state, match.view(0), match.initial_state, match.position().state):
        table.hands[0].add(Tile("x9"))
        table.moves.clear()
    match.header.outcomes.clear()
    assert snapshot(match) == before


def test_a_step_cannot_be_changed(match):
    step = match.play(0, Add())
    assert type(step) is turnfold.Step
    for record, field in ((step, "seat"), (step.events[0], "seat"), (step.action, "amount")):
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            setattr(record, field, 1)


def test_the_pure_reducer_folds_the_events_to_the_state(match):
    state = start = play_out(match).initial_state
    for step, after in match.history(HOST):
        for event in step.events:
            state = turnfold.reduce(state, event)
        assert state == after == match.at(step.index).state
    assert (state, start) == (match.state, match.initial_state)


def test_the_host_ends_a_match_with_a_step_that_has_no_seat(match):
    step = match.end("Bo resigned", winners=[0])
    assert (step.seat, step.action, match.to_act) == (None, None, ())
    assert match.result == Result([0, 0], [0], "Bo resigned")
    assert match.narrate(step) == ["The match is ended early: Bo resigned.", "Ann wins."]
    match.undo()
    assert (match.result, match.to_act) == (None, (0,))


@pytest.mark.parametrize(
    "arguments", [("",), (None,), ("x", [2]), ("x", 0), ("\ud800",)], ids=ascii
)
def test_a_bad_early_end_is_refused(match, arguments):
    with pytest.raises(IllegalAction):
        match.end(*arguments)
    assert match.result is None


@pytest.mark.parametrize("index", [-1, 1, True, "0", None])
def test_a_step_out_of_range_names_the_range(match, index):
    with pytest.raises(NotFound, match="the steps are 0 to 0"):
        match.at(index)


def test_a_position_plays_as_the_match_would_and_apart_from_it(match):
    position = match.position()
    twin = position.copy()
    events = position.play(0, Roll())
    assert (twin.state, twin.to_act) == (match.state, (0,))
    assert events == match.play(0, Roll()).events == twin.play(0, Roll())


def test_matches_positions_and_errors_can_be_pickled(match):
    match.subscribe(lambda change: None, 0)
    match.play(0, Draw())
    match.undo()
    twin = pickle.loads(pickle.dumps(match))
    assert snapshot(twin) == snapshot(match)
    position = pickle.loads(pickle.dumps(match.position()))
    assert position.play(0, Roll()) == match.play(0, Roll()).events
    error = pickle.loads(pickle.dumps(SetupError("too few")))
    assert (type(error), str(error), error.code) == (SetupError, "too few", "setup_error")


def test_a_game_with_no_words_of_its_own_gets_plain_ones(match):
    assert match.label(Add(2)) == match.label(to_data(Add(2))) == "Add: amount 2"
    assert match.narrate(match.play(0, Draw())) == ["Moved: Ann.", "Drawn: Ann, tile ?r."]


@attrs.frozen
class TrickTaken(turnfold.Tagged):
    winners: tuple[turnfold.Seat, ...]
    dealer: turnfold.Seat | None
    points: tuple[int, ...]
    deck: tuple[turnfold.Secret[int], ...]


def test_plain_words_name_each_seat_and_count_a_long_row_of_secrets():
    trick = TrickTaken((1, 0), 1, (1, 0), (turnfold.Hidden(),) * 7)
    words = "Trick taken: winners [Bo, Ann], dealer Bo, points [1, 0], deck [7 hidden]"
    assert describe(trick, ["Ann", "Bo"]) == words


def test_a_label_that_fails_is_the_games_fault_only_for_an_action_on_offer():
    class Mute(Tiles):
        def label(self, view, action, names):
            raise KeyError(action)

    match = turnfold.new(Mute, 2)
    with pytest.raises(KeyError):
        match.label(Add(2))
    with pytest.raises(IllegalAction, match="not on offer"):
        match.label(Add(99))


@pytest.mark.parametrize("call", [turnfold.verify, turnfold.dumps])
def test_a_files_name_in_place_of_a_match_is_refused(call):
    with pytest.raises(turnfold.SaveError, match="expected a match, from new or load"):
        call("friday.turnfold")


def test_the_reducer_says_what_it_takes(match):
    with pytest.raises(TypeError, match="a state and then an Event"):
        turnfold.reduce(match.state, {"type": "moved"})
