"""Ctrl-C at any moment leaves a match wholly before or wholly after a change."""

import itertools

import pytest

import turnfold
from tests.core.games import Add, Draw, Roll, Tiles
from tests.core.interrupting import interrupt
from turnfold import HOST

CALLS = {
    "play": lambda match: match.play(1, Draw()),
    "play a stacked roll": lambda match: match.play(1, Roll(), revision=match.revision),
    "end": lambda match: match.end("time is up"),
    "undo": lambda match: match.undo(to=0),
    "redo": lambda match: match.redo(),
    "take back": lambda match: match.take_back(0),
    "look": lambda match: (match.observe(1), match.at(0).view(1), match.state),
}


def start():
    """With a step to take back, one to redo, a listener, and caches that are behind."""
    match, heard = turnfold.new(Tiles, 2, seed=1, outcomes={"die": [6, 5]}), []

    def hear(revision, keep, steps):
        assert keep <= len(heard)
        heard[keep:] = steps

    heard += match.log(1)
    match.subscribe(hear, 1)
    match.view(1)
    match.play(0, Add())
    match.play(1, Add())
    match.log(1)
    match.undo()
    return match, heard


def facts(match):
    seen = [match.view(HOST), match.view(1), [*match.log(1)], match.to_act, match.legal(1)]
    return match.revision, [*match.steps], match.redo_steps, seen


def play_on(match):
    if match.result:
        match.undo()
    match.play(match.to_act[0], Roll())
    return facts(match)


@pytest.mark.parametrize("name", CALLS)
def test_a_match_is_never_torn(name):
    (before, _), (after, _), call = start(), start(), CALLS[name]
    call(after)
    sound = [(facts(each), play_on(each)) for each in (before, after)]
    met = set()
    for nth in itertools.count(1):
        match, heard = start()
        if not interrupt(lambda: call(match), nth):  # noqa: B023
            break
        met.add(sound.index((facts(match), play_on(match))))
        assert heard == match.log(1)
    assert met == ({0} if name == "look" else {0, 1})


def test_a_commit_that_did_not_happen_can_be_made_again():
    for nth in itertools.count(1):
        match, _ = start()
        step = match.propose(1, Draw())
        if not interrupt(lambda: match.commit(step), nth):  # noqa: B023
            break
        if match.steps[-1] is not step:
            match.commit(step)
        assert (match.revision, len(match.state.hands[1])) == (4, 2)
    assert nth > 10


def test_a_listener_that_is_interrupted_holds_up_neither_itself_nor_the_others(match):
    first, second = [], []

    def interrupted_once(change):
        first.append((change.revision, change.keep))
        if change.revision == 1:
            raise KeyboardInterrupt

    match.subscribe(interrupted_once, 0)
    match.subscribe(lambda change: second.append(change.revision), 1)
    with pytest.raises(KeyboardInterrupt):
        match.play(0, Add())
    match.play(1, Add())
    assert (first, second) == ([(1, 1), (2, 1)], [1, 2])
