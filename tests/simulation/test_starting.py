"""Workers start from any program, or else the matches are played in the calling process."""

import errno
import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing.connection import wait
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.bots.toys import Picking
from tests.simulation.toys import Killing
from turnfold.simulation import processes, simulate

SCRIPT = """
import multiprocessing, os, sys, threading
from turnfold.games.kuhn_poker import KuhnPoker
from turnfold.simulation import simulate

print("top level")
multiprocessing.set_start_method(os.environ.get("METHOD"), force=True)
threading.Thread(target=threading.Event().wait, daemon=True).start()
here = os.getpid()

class Mine(KuhnPoker):
    def groups(self, table):
        return {"where": ["here" if os.getpid() == here else "worker"] * 2}

class Bot:
    def choose(self, observation):
        return observation.legal[-1]

def local():
    class Local(Mine): ...
    return Local

def run(game, workers, bots="random"):
    report, alone = (simulate(game, 8, seed=1, bots=bots, workers=n) for n in (workers, 1))
    assert report.finished == 8 and report.seats == alone.seats
    print(*report.groups.get("where", ["-"]))

run(Mine, None)
run(local(), 2)
run("kuhn-poker", 2, "__main__:Bot" if __name__ == "__main__" else "random")
run("kuhn-poker", 2)
assert multiprocessing.active_children() == []
"""


def python(*arguments, **environment):
    Path("script.py").write_text(SCRIPT)
    # With "error", some Pythons drop the warning of a fork. 3.11 warns of its own repr of a module.
    command = [sys.executable, "-W", "always", "-W", "ignore:BuiltinImporter", *arguments]
    done = subprocess.run(
        command, env=os.environ | environment, capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines(), done.stderr.splitlines()


def run(game=Picking, games=12, **settings):
    return simulate(game, games, players=2, seed=1, failures=None, **settings)


@pytest.mark.parametrize("arguments", [["script.py"], ["-c", SCRIPT]], ids=["file", "command"])
def test_a_script_with_threads_and_no_guard_plays_its_own_game_in_workers(arguments):
    assert python(*arguments) == (["top level", "worker", "worker", "-", "-"], [])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "warnings"), [(["script.py"], 2), (["-c", "import script"], 1)]
)
def test_without_fork_a_script_runs_once_and_what_it_defines_is_played_here(arguments, warnings):
    out, err = python(*arguments, METHOD="spawn")
    assert out == ["top level", "here", "here", "-", "-"]
    assert [line.partition(",")[0] for line in err] == ["playing in this process"] * warnings


def test_workers_that_are_spawned_give_the_same_report_and_are_replaced(monkeypatch):
    forked, spec = run(Killing, 6, workers=2), sys.modules["__main__"].__spec__
    monkeypatch.setattr("turnfold.simulation.starting._start_method", lambda: "spawn")
    assert forked.failed and run(Killing, 6, workers=2) == forked
    assert sys.modules["__main__"].__spec__ is spec


@pytest.mark.slow
def test_it_works_in_the_worker_of_any_pool():
    expected, spawn = run(Killing, workers=2), multiprocessing.get_context("spawn")
    settings = {"game": Killing, "games": 12, "players": 2, "seed": 1, "failures": None}
    with spawn.Pool(1) as pool:
        assert pool.apply(simulate, kwds=settings | {"game": Picking}) == run(workers=1)
        pool.apply(multiprocessing.set_start_method, ["fork", True])
        assert pool.apply(simulate, kwds=settings | {"workers": 4}) == expected
    with ProcessPoolExecutor(1, spawn) as executor:
        assert executor.submit(simulate, **settings | {"game": Picking}).result() == run(workers=1)
    with ThreadPoolExecutor(4) as threads:
        runs = [threads.submit(simulate, **settings, workers=2) for _ in range(4)]
    assert expected.failed and [each.result() for each in runs] == [expected] * 4


def no_more_processes():
    raise OSError(errno.EAGAIN, "Resource temporarily unavailable")


@pytest.mark.parametrize(
    ("target", "fault", "cause"),
    [
        ("turnfold.simulation.processes._work", lambda *_: os._exit(1), "it died"),
        ("os.fork", no_more_processes, "temporarily unavailable"),
    ],
)
def test_if_workers_cannot_start_it_plays_here(target, fault, cause, monkeypatch, caplog):
    monkeypatch.setattr(target, fault)
    assert run() == run(workers=1) and caplog.messages == []
    assert run(workers=2) == run(workers=1)
    [warning] = caplog.messages
    assert cause in warning


@pytest.mark.slow
def test_on_windows_no_wait_has_more_handles_than_it_can_take(monkeypatch):
    def limited(pipes):
        assert len(pipes) < 64
        return wait(pipes)

    monkeypatch.setattr(processes, "wait", limited)
    monkeypatch.setattr(processes, "sys", SimpleNamespace(platform="win32", modules=sys.modules))
    assert run(games=70, workers=70) == run(games=70, workers=1)
