import gc
import pickle
import tracemalloc

import pytest

import turnfold
from tests.studies.studying import outline, play_on, played, tree
from turnfold import NotFound, SetupError, Study


def test_a_line_shares_the_steps_up_to_its_start_and_changes_no_other():
    match = played()
    study = Study(match)
    line = study.main.branch(4)
    assert line.match.steps == match.steps[:5]
    play_on(line.match, seed=9)
    assert study.lines == (study.main, line)
    assert (line.parent, line.start, line.sampled) == (study.main, 4, False)
    assert (study.main.parent, study.main.start) == (None, 0)
    assert study.main.match.steps == match.steps != line.match.steps
    turnfold.verify(turnfold.loads(turnfold.dumps(line.match)))


def test_the_same_move_has_the_same_outcome():
    match = played()
    line = Study(match).main.branch(0)
    for step in match.steps[1:]:
        assert line.match.play(step.seat, step.action) == step


def test_lines_that_are_played_by_turns_are_as_if_each_were_alone():
    match = played("twisted-cryptids", 3, moves=60)
    study = Study(match)
    pairs = [(study.main.branch(at).match, match.at(at)) for at in (5, 40, 40, 60)]
    for turn in range(12):
        for number, (line, alone) in enumerate(pairs):
            play_on(line, 1, seed=turn + number), play_on(alone, 1, seed=turn + number)
            assert (line.view(1), line.log(2), line.state) == (
                alone.view(1),
                alone.log(2),
                alone.state,
            )


def test_an_undo_past_the_start_of_a_line_moves_its_start():
    study = tree()
    main, first, nested, _ = study.lines
    kept = list(nested.match.steps)
    first.match.undo(to=2)
    play_on(first.match, 2, seed=8)
    assert (first.start, nested.start, nested.match.steps) == (2, 2, kept)
    main.match.undo(to=1)
    assert outline(turnfold.loads_study(turnfold.dumps(study))) == outline(study)


def test_a_note_stays_with_its_step():
    line = Study(played(moves=5)).main
    line.notes.update({5: "Bold.", 2: "Fine."})
    line.match.undo()
    assert [*line.notes.items()] == [(2, "Fine."), (5, "Bold.")]
    play_on(line.match, 1)
    assert line.notes == {2: "Fine."}
    del line.notes[2]
    assert not line.notes
    with pytest.raises(KeyError):
        del line.notes[5]


@pytest.mark.parametrize(
    ("index", "text", "error", "cause"),
    [
        (6, "x", NotFound, "no step 6: the steps are 0 to 5"),
        (-1, "x", NotFound, "no step -1"),
        (True, "x", NotFound, "no step True"),
        (1, None, SetupError, "a note is text"),
        (1, "x" * 100_001, SetupError, "up to 100,000"),
        (1, "\ud800", SetupError, "not valid Unicode"),
    ],
    ids=range(6),
)
def test_a_bad_note_is_refused(index, text, error, cause):
    notes = Study(played(moves=5)).main.notes
    with pytest.raises(error, match=cause):
        notes[index] = text
    assert not notes


def test_a_line_is_removed_with_those_that_branch_from_it():
    study = tree()
    main, first, nested, last = study.lines
    study.remove(first)
    assert study.lines == (main, last)
    for line in main, nested:
        with pytest.raises(NotFound, match="what-if lines"):
            study.remove(line)
    with pytest.raises(NotFound, match="has been removed"):
        nested.branch(1)


def test_lines_nest_to_any_depth():
    from turnfold.examples.pig import Pig

    study = Study(turnfold.new(Pig, 2, seed=1, options={"goal": 100_000}))
    line = study.main
    for index in range(1100):
        line = line.branch(index)
        play_on(line.match, 1, seed=index)
    again = turnfold.loads_study(turnfold.dumps(study), game=Pig)
    assert again.lines[-1].match.steps == line.match.steps


def test_a_study_is_pickled_whole():
    assert outline(pickle.loads(pickle.dumps(tree()))) == outline(tree())


@pytest.mark.slow
def test_a_hundred_short_lines_add_only_their_own_steps():
    match = played("twisted-cryptids", 4)
    study, starts = Study(match), [len(match.steps) - 110 + at for at in range(100)]
    play_on(study.main.branch(starts[-1]).match, 2).view(0)  # This fills the shared cache.

    def growth(work):
        gc.collect()
        before = tracemalloc.get_traced_memory()[0]
        kept = work()
        gc.collect()
        return tracemalloc.get_traced_memory()[0] - before, kept

    empty = len(turnfold.dumps(study))
    tracemalloc.start()
    try:
        steps, _ = growth(lambda: [play_on(match.at(at), 2).steps.between(at + 1) for at in starts])
        lines, _ = growth(lambda: [play_on(study.main.branch(at).match, 2) for at in starts])
        data = turnfold.dumps(study)
        main, _ = growth(lambda: turnfold.loads(turnfold.dumps(match)))
        loaded, _ = growth(lambda: turnfold.loads_study(data))
    finally:
        tracemalloc.stop()
    assert lines < steps + 100 * 1500
    assert loaded < 2 * main + 2 * steps + 100 * 1500
    assert len(data) - empty < 2 * 200 * empty / len(match.steps)
