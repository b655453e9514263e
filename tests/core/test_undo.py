import logging

import pytest

import turnfold
from tests.core.games import Add, Added, Draw, Lay, Peek, Probe, Roll, Tile, Tiles
from turnfold import HOST, Change, Conflict, IllegalAction


def test_undo_and_redo_stop_at_the_ends(match):
    with pytest.raises(IllegalAction, match="nothing to undo"):
        match.undo()
    with pytest.raises(IllegalAction, match="nothing to redo"):
        match.redo()
    assert match.revision == 0


def test_an_undone_roll_comes_out_the_same(match):
    first = match.play(0, Roll())
    match.undo()
    assert match.play(0, Roll()) == first


@pytest.mark.parametrize("action", [Add(), Lay(Tile("r1"))])
def test_a_step_that_taught_nothing_can_be_taken_back_by_its_player_alone(match, action):
    before = match.state
    match.play(0, action)
    assert (match.can_take_back(0), match.can_take_back(1)) == (True, False)
    match.take_back(0)
    assert (match.state, match.can_take_back(0)) == (before, False)


@pytest.mark.parametrize("action", [Draw(), Roll(), Peek(), Probe()])
def test_undo_cannot_be_used_to_peek(match, action):
    match.play(0, action)
    assert not match.can_take_back(0)
    with pytest.raises(IllegalAction, match="chance, or something that they had not seen"):
        match.take_back(0)
    assert len(match.steps) == 2


def test_the_step_that_ends_the_match_cannot_be_taken_back():
    match = turnfold.new(Tiles, 2, options={"rounds": 1})
    match.play(0, Add())
    match.play(1, Add())
    with pytest.raises(IllegalAction, match="the match is over"):
        match.take_back(1)


def test_a_game_may_forbid_a_take_back():
    class Strict(Tiles):
        def allows_take_back(self, view, step):
            return not isinstance(step.action, Lay)

    match = turnfold.new(Strict, 2)
    match.play(0, match.legal(0)[-1])
    assert not match.can_take_back(0)


def test_simultaneous_moves_are_not_refused_as_stale():
    match = turnfold.new(Tiles, 3, options={"together": True})
    for seat in (2, 0, 1):
        match.play(seat, Add(), revision=0)
    assert match.revision == 3


@pytest.mark.parametrize(
    ("together", "changes"),
    [(True, [1, 0]), (True, [0, "undo"]), (True, [0, "undo", "redo"]), (False, [0])],
    ids=["its own move", "an undo", "a redo", "it was not to act"],
)
def test_any_other_old_revision_is_a_conflict(together, changes):
    match = turnfold.new(Tiles, 2, options={"together": together})
    for change in changes:
        getattr(match, change)() if isinstance(change, str) else match.play(change, Add())
    assert 1 in match.to_act
    with pytest.raises(Conflict, match=f"at revision {len(changes)}, not 0"):
        match.play(1, Add(), revision=0)
    match.play(1, Add(), revision=len(changes))


@pytest.mark.parametrize("revision", [1, -1, "0", False])
def test_a_revision_that_never_was_is_a_conflict(match, revision):
    with pytest.raises(Conflict):
        match.play(0, Add(), revision=revision)


def test_listeners_learn_of_an_undo(match):
    heard = []
    stop = match.subscribe(lambda revision, keep, steps: heard.append((revision, keep, steps)), 1)
    match.play(0, Draw())
    seen = match.log(1)[1]
    match.undo()
    match.redo()
    stop()
    match.undo()
    assert heard == [(1, 1, (seen,)), (2, 1, ()), (3, 1, (seen,))]


def test_a_listener_that_raises_stops_neither_the_move_nor_the_others(match, caplog):
    heard = []
    match.subscribe(lambda change: 1 / 0, 0)
    match.subscribe(heard.append, HOST)
    with caplog.at_level(logging.ERROR):
        step = match.play(0, Add())
    assert heard == [Change(1, 1, (step,))]
    assert "ZeroDivisionError" in caplog.text


def test_a_listener_that_moves_does_not_reorder_what_the_others_hear(match):
    heard = []
    match.subscribe(lambda change: match.legal(1) and match.play(1, Add()), 1)
    match.subscribe(lambda change: heard.append(change.revision), 0)
    match.play(0, Add())
    assert heard == [1, 2]


def test_play_history_and_undoing_to_the_start_are_linear(monkeypatch):
    folds = []
    monkeypatch.setattr(Added, "apply", lambda event, table: folds.append(event))

    def work(rounds):
        folds.clear()
        match = turnfold.new(Tiles, 2, options={"rounds": rounds})
        while match.to_act:
            match.view(0)
            match.play(match.to_act[0], Add())
        assert len(list(match.history(1))) == 2 * rounds + 1
        while len(match.steps) > 1:
            match.undo()
            assert match.view(0).moves == match.state.moves
        return len(folds)

    assert work(1000) < 12 * work(100)
