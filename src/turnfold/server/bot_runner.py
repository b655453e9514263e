"""When bots move. All that they need is in the store, so any process can take up a turn.

A job is one move, so matches take turns. Those with no person in them have threads and processes
of their own, at the lowest priority. Among the rest, one caller never holds every thread.
Time-outs have their own threads too, and search only while they are not behind.
"""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial

from turnfold.api.catalog import Catalog
from turnfold.core.errors import Conflict, IllegalAction, NotFound
from turnfold.server.bot_moves import BotMoves
from turnfold.server.problems import log_fault
from turnfold.server.thread_pool import ThreadPool
from turnfold.stores import Store

SWEEP_SECONDS = 0.2
TAKE_UP_SECONDS = 1.0
"""A bot's turn that has waited so long may be nobody's."""
HURRY_SECONDS = 1.0
"""A time-out that has waited so long for a thread moves at random, so that the next is on time."""
_A_CLOCK, _NOBODY = "a clock", "nobody"
"""The callers for whom bots answer a time-out, and take up a turn."""
_RETRY_SECONDS = 1.0
_REST_SECONDS = 10.0
"""For a match in which a move has failed, so that the log does not fill."""


class BotRunner:
    def __init__(self, store: Store, catalog: Catalog) -> None:
        cores = os.cpu_count() or 1
        self._store = store
        self._threads = cores + 2
        self._closed = threading.Event()
        self._pool = ThreadPool("bot's move", self._threads, long=True)
        self._moves = BotMoves(store, catalog, self._closed, niceness=10)
        self._clock_pool = ThreadPool("time-out", 2, long=True)
        self._spare_pool = ThreadPool("bot's move", min(4, (cores + 1) // 2), long=True)
        self._spare_moves = BotMoves(store, catalog, self._closed, niceness=19)
        self._lock = threading.Lock()
        self._taken: dict[str, bool] = {}
        """The matches that are queued or under way, and whether each has been woken again."""
        self._overdue: set[str] = set()
        self._resting: dict[str, float] = {}
        threading.Thread(target=self._sweep, name="turnfold bot sweep", daemon=True).start()

    def wake(self, id: str, caller: str) -> None:
        """The process that takes a change is the one whose bots answer it."""
        with self._lock:
            is_taken = self._taken[id] = id in self._taken
        if not is_taken:
            self._queue(id, caller, has_people=True)

    def close(self) -> None:
        self._closed.set()
        for each in self._pool, self._clock_pool, self._spare_pool, self._moves, self._spare_moves:
            each.close()

    def _queue(self, id: str, caller: str, has_people: bool) -> None:
        job = partial(self._take_turn, id, caller, has_people)
        if has_people:
            self._pool.submit((caller, hash(id) % (self._threads - 1)), job)
        else:
            self._spare_pool.submit(caller, job)

    def _sweep(self) -> None:
        """Take up every bot's turn at the start, later those that have waited, and time-outs."""
        pause, since = 0.0, None
        while not self._closed.wait(pause):
            try:
                overdue = self._store.overdue()
                waiting = self._store.waiting_for_bots(idle_since=since)
            except Exception as error:
                if not self._closed.is_set():
                    log_fault(error, "looking for bots' turns")
                pause = _RETRY_SECONDS
                continue
            with self._lock:
                now = time.monotonic()
                self._resting = {id: until for id, until in self._resting.items() if until > now}
            for id in overdue:
                if id not in self._overdue and id not in self._resting:
                    self._overdue.add(id)
                    self._clock_pool.submit(id, partial(self._time_out, id, now + HURRY_SECONDS))
            for id in waiting:
                if id not in self._taken and id not in self._resting:
                    self.wake(id, _NOBODY)
            pause, since = SWEEP_SECONDS, datetime.now(UTC) - timedelta(seconds=TAKE_UP_SECONDS)

    def _take_turn(self, id: str, caller: str, had_people: bool) -> None:
        self._taken[id], has_people, goes_on = False, had_people, False
        with self._guarded(id):
            if not self._closed.is_set():
                room = self._store.room(id)
                has_people = not all(each.bot for each in room.seats)
                moves = self._moves if has_people else self._spare_moves
                goes_on = has_people != had_people or moves.take_turn(room)
        with self._lock:
            if not (goes_on := goes_on or self._taken[id]):
                del self._taken[id]
        if goes_on:
            self._queue(id, caller, has_people)

    def _time_out(self, id: str, hurry_at: float) -> None:
        with self._guarded(id):
            if not self._closed.is_set():
                self._moves.time_out(self._store.room(id), hurry=time.monotonic() > hurry_at)
                self.wake(id, _A_CLOCK)
        self._overdue.discard(id)

    @contextmanager
    def _guarded(self, id: str) -> Iterator[None]:
        try:
            yield
        except (Conflict, IllegalAction, NotFound):
            pass  # Somebody else changed the match, and it is for them or the sweep to carry on.
        except Exception as error:
            with self._lock:
                self._resting[id] = time.monotonic() + _REST_SECONDS
            if not self._closed.is_set():
                log_fault(error, "a bot's move")
