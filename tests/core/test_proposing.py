"""A step is proposed, which changes nothing, and then committed."""

import pickle
from functools import partial, reduce

import attrs
import pytest

import turnfold
from tests.core.games import Add, Added, Crash, Draw, Lay, Peek, Roll, Tile, Tiles
from tests.examples.catalog import EXAMPLES
from turnfold import HOST, SPECTATOR, Change, Conflict, IllegalAction, NotFound, SaveError
from turnfold.core import folds
from turnfold.testing import play_out


def facts(match):
    views = [match.view(viewer) for viewer in (HOST, SPECTATOR, 0, 1)]
    return match.revision, turnfold.dumps(match), views, match.to_act, match.legal(0), match.log(1)


@pytest.mark.parametrize("action", [Add(), Draw(), Roll()])
def test_a_proposal_changes_nothing_and_is_the_step_that_play_would_make(match, action):
    heard, before, played = [], facts(match), match.copy()
    match.subscribe(heard.append, HOST)
    step = match.propose(0, action)
    assert (facts(match), heard) == (before, [])
    assert step == played.play(0, action)
    assert match.to_act_after(step) == played.to_act == (1,)
    match.commit(step)
    assert (facts(match), heard) == (facts(played), [Change(1, 1, (step,))])


def test_any_one_of_several_proposals_can_be_committed(match):
    steps = [match.propose(0, Add(1)), match.propose(0, Add(2)), match.propose_end("time is up")]
    match.commit(steps[1])
    assert match.state.total == 2
    for step in steps:
        with pytest.raises(Conflict, match="did not propose"):
            match.commit(step)


def test_a_proposal_keeps_the_steps_to_redo_until_it_is_committed(match):
    undone = match.play(0, Add())
    match.undo()
    step = match.propose(0, Draw())
    assert (match.can_redo, match.redo_steps) == (True, [undone])
    match.commit(step)
    assert (match.can_redo, match.redo_steps) == (False, [])


def test_a_proposal_that_is_dropped_uses_up_no_stacked_outcome():
    match = turnfold.new(Tiles, 2, outcomes={"die": [6, 1]})
    match.propose(0, Roll())
    match.play(0, Roll())
    assert match.state.total == 6


def test_only_a_step_that_this_match_proposed_at_this_revision_is_committed(match):
    stale = match.propose(0, Add())
    match.play(0, Add())
    match.undo()
    own, before = match.propose(0, Add()), facts(match)
    for step in [stale, match.copy().propose(0, Add()), attrs.evolve(own, events=()), None, {}]:
        for call in (match.commit, match.to_act_after):
            with pytest.raises(Conflict):
                call(step)
    for other in (match.copy(), pickle.loads(pickle.dumps(match))):
        with pytest.raises(Conflict):
            other.commit(own)
    assert facts(match) == before


def test_a_proposal_outlives_a_later_one_that_is_refused_or_crashes():
    match = turnfold.new(Tiles, 2, options={"buggy": True})
    step = match.propose(0, Add())
    with pytest.raises(IllegalAction):
        match.propose(1, Add())
    with pytest.raises(ZeroDivisionError):
        match.propose(0, Crash("apply"))
    match.commit(step)
    assert (match.state.total, match.state.moves) == (1, [1, 0])


def test_copies_go_their_own_ways(match):
    match.play(0, Add())
    copies = [match, match.copy(), match.copy()]
    for each, action in zip(copies, [Add(1), Add(2), Draw()], strict=True):
        each.view(1)
        each.play(1, action)
    assert [each.view(1).total for each in copies] == [2, 3, 1]
    assert [each.revision for each in copies] == [2, 2, 2]


@pytest.mark.parametrize("format", ["binary", "json"])
def test_an_early_end_may_have_scores_which_are_saved_and_verified(match, format):
    assert match.to_act_after(match.propose_end("time is up")) == ()
    step = match.end("Bo resigned", [0], scores=iter([3, -1.5]))
    assert step.result == turnfold.Result((3, -1.5), (0,), "Bo resigned")
    assert "3 for Ann, -1.5 for Bo" in match.narrate(step)[0]
    loaded = turnfold.loads(turnfold.dumps(match, format), game=Tiles)
    turnfold.verify(loaded)
    assert loaded.result == step.result


@pytest.mark.parametrize(
    "scores", [[1], [1, 2, 3], "12", 3, {0: 1, 1: 2}, [True, 0], [float("nan"), 0], [2**60, 0]]
)
def test_scores_that_do_not_fit_end_nothing(match, scores):
    with pytest.raises(IllegalAction, match="scores"):
        match.end("time is up", scores=scores)
    assert match.result is None


def test_undoing_to_an_index_is_one_change_that_can_be_redone_step_by_step(match):
    heard, steps = [], [match.play(seat, Add()) for seat in (0, 1, 0, 1)]
    match.subscribe(heard.append, HOST)
    assert [match.last_decision(seat) for seat in (0, 1)] == [2, 3]
    match.undo(to=0)
    assert (heard, match.can_undo, match.last_decision(0)) == ([Change(5, 1, ())], False, None)
    while match.can_redo:
        match.redo()
    assert match.steps[1:] == steps


@pytest.mark.parametrize(
    ("to", "error"), [(1, IllegalAction), *((to, NotFound) for to in (2, -1, None, False, "0"))]
)
def test_an_undo_to_no_earlier_step_changes_nothing(match, to, error):
    match.play(0, Add())
    with pytest.raises(error):
        match.undo(to=to)
    assert match.revision == 1


def test_one_viewers_copy_can_neither_propose_nor_undo(match):
    match.play(0, Add())
    replay = turnfold.loads(turnfold.dumps(match, seat=1), game=Tiles)
    assert (replay.viewer, replay.can_undo, replay.can_redo) == (1, False, False)
    for call in (lambda: replay.propose(1, Add()), lambda: replay.propose_end("time is up")):
        with pytest.raises(IllegalAction, match="read-only"):
            call()
    with pytest.raises(SaveError):
        turnfold.verify(replay)


def test_a_client_at_any_revision_is_told_just_what_it_lacks(match):
    logs = [list(match.log(1))]
    for change in [0, 1, 0, "undo", "undo", "redo", 0, 1, "undo", 1]:
        getattr(match, change)() if isinstance(change, str) else match.play(change, Draw())
        logs.append(list(match.log(1)))
        for revision, log in enumerate(logs):
            latest, keep, steps = match.change_since(revision, 1)
            assert (latest, keep) == (match.revision, min(map(len, logs[revision:])))
            assert [*log[:keep], *steps] == logs[-1]
    assert match.change_since(None, 1) == (10, 0, tuple(logs[-1]))
    with pytest.raises(Conflict):
        match.change_since(11, 1)


def folded(match, viewer, steps):
    events = [event for step in steps for event in step.events]
    return reduce(partial(turnfold.reduce, viewer=viewer), events, match.initial_state)


@pytest.mark.parametrize("game", [*turnfold.list_games(), *EXAMPLES])
def test_a_log_reduces_to_its_viewers_view(game):
    players = 3 if game == "ill-tempered-squirrel" else max(getattr(game, "players", [2]))
    whole = play_out(turnfold.new(game, players, seed=1))
    match = whole.at(len(whole.steps) // 2)
    for viewer in (0, SPECTATOR):
        assert folded(match, viewer, match.log(viewer)) == match.view(viewer)
        assert folded(match, viewer, match.steps) == match.view(viewer)


def test_reducing_without_a_viewer_leaves_what_is_remembered_face_up(match):
    match.play(0, Lay(Tile("r1")))
    match.play(1, Peek())
    for seat in (0, 1):
        assert folded(match, seat, match.log(seat)) == match.view(seat)
        assert folded(match, HOST, match.log(seat)) != match.view(seat)
    with pytest.raises(NotFound):
        folded(match, True, match.steps)


def test_lines_that_part_and_copies_that_only_look_fold_each_step_a_few_times(monkeypatch):
    work = []
    monkeypatch.setattr(Added, "apply", lambda event, table: work.append(event))
    monkeypatch.setattr(folds, "redact_step", lambda step, viewer: work.append(step) or step)
    match = turnfold.new(Tiles, 2, options={"rounds": 200})
    lines = [match, match.at(0)]
    for _ in range(300):
        for amount, line in enumerate(lines, 1):
            line.play(line.to_act[0], Add(amount))
            line.copy().observe(0)
    assert len(work) < 5 * 600
