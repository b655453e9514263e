import os
import random
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import turnfold
from tests.stores.tally import Add, Tally
from tests.stores.writers import MOVES, RACERS

pytestmark = pytest.mark.slow


def writers(*arguments):
    command = [sys.executable, "-m", "tests.stores.writers", *arguments]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen(command, cwd=Path(__file__).parents[2], text=True, bufsize=1, **pipes)


def at_once(count, work):
    line = threading.Barrier(count)

    def when_all_are_ready(number):
        line.wait()
        return work(number)

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(when_all_are_ready, range(count)))


def test_eight_racing_processes_lose_and_double_nothing(url, store, id):
    with writers("race", url, id) as process:
        assert [process.stdout.readline() for _ in range(RACERS)] == ["ready\n"] * RACERS
        process.stdin.close()
        told = [line.split() for line in process.stdout]
    assert process.returncode == 0
    assert [index for _, index, kind in told if kind == "shared"] == ["1"] * RACERS
    assert sum(kind == "blind" for *_, kind in told) == RACERS * MOVES
    assert all(int(index) == int(kind) + 1 for _, index, kind in told if kind.isdigit())
    moves = sorted((int(index), int(racer)) for racer, index, kind in told if kind != "shared")
    assert [(step.index, step.action.amount) for step in store.get(id).steps[2:]] == moves


@pytest.mark.parametrize("url", ["sqlite", "postgresql"], indirect=True)
def test_a_writer_killed_fifty_times_loses_no_acknowledged_move(url, store, reopen, id):
    dice, acknowledged = random.Random(0), 0
    with writers("toil", url, id) as process:
        for _ in range(50):
            print(acknowledged + 1, file=process.stdin)  # It retries the move that was under way.
            writer = int(process.stdout.readline())
            told = [process.stdout.readline() for _ in range(dice.randrange(3))]
            time.sleep(dice.uniform(0, 0.005))
            os.kill(writer, signal.SIGKILL)
            for line in [*told, *iter(process.stdout.readline, "dead\n")]:
                acknowledged += 1
                assert int(line) == acknowledged
            assert store.get(id).revision in (acknowledged, acknowledged + 1)
    amounts = [step.action.amount for step in reopen().get(id).steps[1:]]
    assert amounts == [move % 10 for move in range(1, len(amounts) + 1)]
    assert len(amounts) >= acknowledged >= 30


def test_of_racing_writers_at_one_revision_exactly_one_wins(reopen, id):
    stores = [reopen(timeout=60) for _ in range(3)]

    def has_won(number, revision):
        try:
            return bool(stores[number % 3].play(id, 0, Add(number), revision=revision))
        except turnfold.Conflict:
            return False

    for revision in range(5):
        wins = at_once(6, lambda number, revision=revision: has_won(number, revision))
        assert sum(wins) == 1
        assert stores[0].get(id).steps[-1].action == Add(wins.index(True))


def test_threads_share_a_store(reopen, id):
    store = reopen(timeout=60, cache=2)

    def work(number):
        own = store.add(turnfold.new(Tally, 2))
        for _ in range(5):
            store.play(own, 0, Add(number % 10))
            store.play(id, 0, Add(1))
        return own

    ids, fresh = at_once(12, work), reopen()
    assert [fresh.get(own).state.total for own in ids] == [n % 10 * 5 for n in range(12)]
    assert fresh.get(id).state.total == 60


def test_many_may_open_a_new_database_at_once(reopen):
    stores = at_once(6, lambda _: reopen(timeout=60))
    id = stores[0].add(turnfold.new(Tally, 2))
    assert all(store.get(id).revision == 0 for store in stores)


def test_a_delete_that_races_a_move_is_no_deadlock(store, reopen):
    other = reopen()
    with ThreadPoolExecutor() as pool:
        for _ in range(25):
            store.get(id := store.add(turnfold.new(Tally, 2)))
            move = pool.submit(store.play, id, 0, Add(1))
            other.delete(id)
            assert isinstance(move.exception(), turnfold.NotFound | None)
