import inspect
import multiprocessing
import sys
import threading
import time
from pathlib import Path

import attrs
import pytest

import turnfold
from tests.bots.toys import Endless, Pick, Picking
from tests.simulation.toys import Killing, KillingOnce, Looping, Raising
from turnfold.simulation import simulate


def run(game, games=30, **settings):
    return simulate(game, games, **{"players": 2, "seed": 1, "workers": 1, **settings})


def test_the_result_depends_on_the_seed_alone():
    settings = {"game": "kuhn-poker", "games": 120, "bots": ["ismcts@20", "random"]}
    reports = [run(**settings, workers=count, csv=f"{count}.csv") for count in (1, 3, None)]
    assert reports[0] == reports[1] == reports[2] != run(**settings, seed=2)
    assert len({path.read_bytes() for path in Path().glob("*.csv")}) == 1
    assert multiprocessing.active_children() == []


def test_a_match_that_crashes_is_reported_and_saved_and_the_run_goes_on():
    report = run(Raising, workers=2)
    assert report.finished + report.failed == 30
    assert 0 < report.failed == len(report.failures) < 30
    for failure in report.failures:
        assert (failure.kind, failure.steps) == ("crashed", 1)
        assert "ZeroDivisionError: oops (toys.py:" in failure.error
        assert "seat 1 played Pick(number=4)" in failure.error
        match = turnfold.load(failure.path, game=Raising)
        assert match.seed == failure.seed
        with pytest.raises(ZeroDivisionError):
            match.play(1, Pick(4))


def test_a_match_that_loops_is_capped_and_reported_with_its_seed():
    report = run(Endless, 2, max_steps=50)
    assert [(each.kind, each.seed) for each in report.failures] == [
        ("capped", "1#0"),
        ("capped", "1#1"),
    ]
    assert len(turnfold.load(report.failures[0].path, game=Endless).steps) == 51
    assert "Seed 1#1: capped after step 50" in str(report)
    assert run(Picking, max_steps=2).failed == 0


@pytest.mark.parametrize("workers", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_a_rule_that_loops_is_reported_with_its_line_and_ends_the_run(workers):
    first = run(Raising).failures[0]
    report = run(Looping, rule_seconds=0.2, workers=workers)
    (failure,) = report.failures
    assert (failure.kind, failure.seed, report.finished) == ("looped", first.seed, first.index)
    line = inspect.getsourcelines(Looping.fail)[1] + 2
    assert f"at toys.py:{line}, when seat 1 played Pick(number=4)" in failure.error
    assert len(turnfold.load(failure.path, game=Looping).steps) == 2
    assert not report.interrupted
    assert f"Stopped after {first.index + 1} of 30, since a rule did not end." in str(report)
    assert not [each for each in threading.enumerate() if "watchdog" in each.name]


def test_a_bot_that_thinks_for_long_is_no_rule_that_loops(monkeypatch):
    def think(_, observation):
        until = time.thread_time() + 0.3
        while time.thread_time() < until:
            pass
        return observation.legal[0]

    monkeypatch.setattr("tests.simulation.toys.Highest.choose", think)
    bots = ["tests.simulation.toys:Highest", "random"]
    assert run(Picking, 1, bots=bots, rule_seconds=0.1).finished == 1


@pytest.mark.parametrize("seconds", [0, -1, float("nan"), True, "1"])
def test_rule_seconds_is_above_0(seconds):
    with pytest.raises(turnfold.SetupError, match="rule_seconds is a number above 0"):
        run(Picking, rule_seconds=seconds)


def test_a_bot_that_plays_an_illegal_action_fails_its_match():
    failure = run(Picking, 1, bots="tests.simulation.toys:Cheat").failures[0]
    assert failure.error.startswith("IllegalAction: seat 0 cannot play")


@pytest.mark.parametrize(
    ("method", "code", "message"),
    [
        ("setup", lambda *_: sys.exit(3), "SystemExit: 3"),
        ("groups", lambda *_: {"side": ["only one"]}, "one group for each seat"),
        ("result", lambda *_: turnfold.Result([1], [0]), "scores each seat"),
        ("result", lambda *_: turnfold.Result([1, 0], [2]), "does not fit 2 seats"),
        ("legal", lambda *_: [], "has no legal action"),
    ],
)
def test_a_fault_anywhere_in_a_game_fails_only_its_match(method, code, message):
    report = run(type("Faulty", (Picking,), {method: code}), 2)
    assert report.failed == 2
    assert message in report.failures[0].error


def test_the_report_lists_a_hundred_failures_and_counts_the_rest():
    report = run(Endless, 150, max_steps=1, failures=None)
    assert (report.failed, len(report.failures)) == (150, 100)
    assert list(Path().iterdir()) == []


def test_the_saves_of_two_runs_do_not_collide():
    paths = {run(Endless, 1, seed=seed, max_steps=1).failures[0].path for seed in ("../a", "../b")}
    assert paths == {str(path) for path in Path("turnfold-failures").iterdir()}
    assert len(paths) == 2


def test_a_save_that_cannot_be_written_does_not_stop_the_run():
    Path("taken").write_text("mine")
    report = run(Endless, 2, max_steps=1, failures="taken")
    assert [each.path for each in report.failures] == [None, None]
    assert "was not saved" in report.failures[0].error
    assert Path("taken").read_text() == "mine"


def test_a_worker_that_dies_once_costs_nothing(monkeypatch):
    monkeypatch.setenv("DIED_MARKER", "died")
    assert run(KillingOnce, workers=2) == run(Picking)
    assert Path("died").exists()


def test_a_match_that_always_kills_its_worker_is_reported_and_saved():
    expected = run(Raising, 15, failures=None)
    report = run(Killing, 15, workers=2)
    assert attrs.evolve(report, failures=()) == attrs.evolve(expected, failures=())
    assert {failure.kind for failure in report.failures} == {"died"}
    assert "exit code -9" in report.failures[0].error
    match = turnfold.load(report.failures[0].path, game=Picking)
    assert (match.seed, match.to_act) == (expected.failures[0].seed, (1,))
