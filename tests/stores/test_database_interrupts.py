"""An interrupt at any moment leaves a write whole or absent, and leaves nothing held."""

import gc
import itertools
import linecache
import random
import signal
import sqlite3
import sys
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from pathlib import Path

import pytest

import turnfold
from turnfold import stores

OURS = str(Path(stores.__file__).parent)
ROUNDS = 100

on_each = pytest.mark.parametrize("url", ["sqlite", "memory", "postgresql"], indirect=True)


def is_ours(frame):
    return frame.f_code.co_filename.startswith(OURS)


def at_calls(point):
    """Where CPython runs handlers: as a function starts or resumes, and as one in C returns."""

    def profile(frame, event, _):
        if event == "call" and (is_ours(frame) or is_ours(frame.f_back)):
            point(frame)
        if event == "c_return" and is_ours(frame):
            point(frame)

    sys.setprofile(profile)


def at_lines(point):
    """Before each of our lines, but for the one that leaves a `with`, which nothing can guard."""

    def trace(frame, event, _):
        if not is_ours(frame):
            return None
        entered = set()

        def on_line(frame, event, _):
            if event == "line" and frame.f_lineno not in entered:
                text = linecache.getline(frame.f_code.co_filename, frame.f_lineno)
                if text.lstrip().startswith("with "):
                    entered.add(frame.f_lineno)
                point(frame)
            return on_line

        return on_line

    sys.settrace(trace)


def is_finalizing(frame):
    """Python discards what a finalizer raises."""
    while frame and not frame.f_code.co_filename.endswith("weakref.py"):
        if frame.f_code.co_name == "__del__":
            return True
        frame = frame.f_back
    return bool(frame) and frame.f_code.co_name == "__call__"


def interrupts(install, call, meanwhile=lambda: None):
    """Interrupts `call` at one point after another, and yields while the traceback is alive."""
    seen = set()

    def point(frame):
        place = frame.f_code, frame.f_lasti, frame.f_back.f_code
        if place not in seen and not is_finalizing(frame):
            seen.add(place)
            meanwhile()
            raise KeyboardInterrupt

    while True:
        hooks = sys.gettrace(), sys.getprofile()
        try:
            try:
                gc.disable()  # It would run other tests' finalizers here.
                install(point)
                call()
            finally:
                sys.settrace(hooks[0])
                sys.setprofile(hooks[1])
                gc.enable()
        except KeyboardInterrupt:
            yield
        else:
            assert len(seen) > 5
            return


class Pairs:
    """Each write stores a number twice."""

    def __init__(self, database):
        self.database, self._numbers = database, itertools.count()
        database.read("CREATE TABLE pairs (number INTEGER)")

    def write(self, statements=2):
        number, insert = next(self._numbers), "INSERT INTO pairs VALUES (?)"
        if statements == 1:
            assert self.database.write((f"{insert}, (?)", [number, number]))
        else:
            assert self.database.write((insert, [number]), (insert, [number]))
        return number

    def stored(self):
        counts = dict(self.database.read("SELECT number, COUNT(*) FROM pairs GROUP BY number"))
        assert set(counts.values()) <= {2}
        return counts.keys()


def assert_nothing_is_held(url, database):
    for slot in database.pool._slots:
        assert not slot.holders.tickets()
        if isinstance(slot.connection, sqlite3.Connection):
            assert not slot.connection.in_transaction
        elif slot.connection:
            assert slot.connection.info.transaction_status.name == "IDLE"
    if url.endswith(".db"):  # This fails while anyone is still reading.
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"), timeout=0)) as other:
            other.execute("PRAGMA synchronous = OFF")
            assert other.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0] == 0


@on_each
@pytest.mark.parametrize("install", [at_calls, at_lines])
def test_a_call_interrupted_at_any_point_holds_up_no_other_thread(install, url, database):
    pairs, waiting = Pairs(database), []

    def write_and_read():
        pairs.stored()
        pairs.write(statements=1)
        pairs.write(statements=2)

    def let_another_thread_queue():
        waiting.append(thread.submit(pairs.write))
        wait(waiting[-1:], timeout=0.001)

    with ThreadPoolExecutor(1) as thread:
        for _ in interrupts(install, write_and_read, let_another_thread_queue):
            waiting[-1].result()
            assert_nothing_is_held(url, database)
    assert pairs.stored() >= {write.result() for write in waiting}


@pytest.mark.parametrize("install", [at_calls, at_lines])
def test_an_interrupted_opening_leaves_a_file_that_is_closed_and_opens(install, tmp_path):
    url, opened = f"sqlite:///{tmp_path}/matches.db", []
    turnfold.open_store("sqlite:///:memory:").close()  # It imports what it needs.
    for _ in interrupts(install, lambda: opened.append(turnfold.open_store(url))):
        while opened:
            opened.pop().close()
        assert not list(tmp_path.glob("*-wal"))  # The last connection to close removes the log.
    with opened.pop() as store:
        assert store.list() == []


@on_each
@pytest.mark.parametrize("install", [at_calls, at_lines])
def test_an_interrupted_close_closes_everything_or_nothing(install, reopen):
    databases = [reopen()._queries.database]
    for _ in interrupts(install, lambda: databases[-1].close()):
        if databases[-1].is_closed:
            assert not databases[-1].pool.is_connected
            databases.append(reopen()._queries.database)
        assert databases[-1].read("SELECT version FROM turnfold_schema") == [(2,)]


@on_each
def test_real_signals_give_no_other_thread_an_error_or_a_wrong_outcome(url, reopen):
    database = reopen(timeout=60)._queries.database
    pairs, is_over, dice, written = Pairs(database), threading.Event(), random.Random(0), set()
    is_armed = False

    def interrupt(_, frame):
        if is_armed and not is_finalizing(frame):
            raise KeyboardInterrupt

    def keep_writing():
        while not is_over.wait(0.002):
            written.add(pairs.write())

    previous = signal.signal(signal.SIGALRM, interrupt)
    with ThreadPoolExecutor(3) as threads:
        others = [threads.submit(keep_writing) for _ in range(3)]
        try:
            for _ in range(ROUNDS):
                try:
                    is_armed = True
                    signal.setitimer(signal.ITIMER_REAL, dice.uniform(1e-5, 1e-3))
                    for statements in (1, 2, 1, 2):
                        written.add(pairs.write(statements))
                    is_armed = False
                except KeyboardInterrupt:
                    is_armed = False
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            is_over.set()
            wait(others)
            signal.signal(signal.SIGALRM, previous)
    assert [other.exception() for other in others] == [None] * 3
    assert_nothing_is_held(url, database)
    assert pairs.stored() >= written
