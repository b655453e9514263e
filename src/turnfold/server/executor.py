"""Running jobs in the thread pool for an event loop, and handing back their results.

Threads that wait for a database overlap well. With a database in memory nothing waits, and threads
only compete for the interpreter's lock, which doubles the cost of a move. So there the loop hands
a few jobs to one thread and waits for them, but for no longer than the 5 ms for which any busy
thread may keep that lock. Then it goes on, and if that thread is stuck, wakes another.
"""

import asyncio
import contextlib
import threading
from collections import deque
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar

from turnfold.core.errors import StoreError
from turnfold.server.thread_pool import ThreadPool

T = TypeVar("T")

_WAIT_SECONDS = 0.005
_JOBS_A_ROUND = 16


class Executor:
    """It belongs to the running loop. Only `post` is for other threads."""

    def __init__(self, pool: ThreadPool) -> None:
        self.loop = asyncio.get_running_loop()
        self._pool = pool
        self._unsettled = 0
        self._is_watching = False
        self._outgoing: deque[tuple[Hashable, Callable[[], Any], asyncio.Future[Any]]] = deque()
        self._callbacks: deque[tuple[Callable[..., object], tuple[Any, ...]]] = deque()
        self._will_deliver = False

    def run(self, key: Hashable, job: Callable[[], T]) -> "asyncio.Future[T]":
        """The job is run even if its caller stops waiting."""
        done: asyncio.Future[T] = self.loop.create_future()
        self._unsettled += 1
        if not self._pool.is_single:
            self._submit(key, job, done, wake=True)
            return done
        if not self._outgoing:
            self.loop.call_soon(self._hand_over)
        self._outgoing.append((key, job, done))
        return done

    def post(self, call: Callable[..., object], *values: Any) -> None:
        """Have the loop make a call. If it has closed, nobody is left to tell."""
        self._callbacks.append((call, values))
        if not self._will_deliver:
            self._will_deliver = True
            with contextlib.suppress(RuntimeError):
                self.loop.call_soon_threadsafe(self._deliver)

    def _hand_over(self) -> None:
        self._will_deliver = True
        jobs = min(len(self._outgoing), _JOBS_A_ROUND)
        for _ in range(jobs):
            self._submit(*self._outgoing.popleft(), wake=False)
        if self._outgoing:
            self.loop.call_soon(self._hand_over)
        finished = threading.Event()
        if self._pool.submit(finished, finished.set):
            finished.wait(_WAIT_SECONDS)
        self._deliver()
        if not self._is_watching:
            self._watch(None)

    def _watch(self, jobs_done: int | None) -> None:
        """While anyone waits, see to it that jobs keep getting done."""
        if self._pool.jobs_done == jobs_done:
            self._pool.wake()
        self._is_watching = self._unsettled > 0
        if self._is_watching:
            self.loop.call_later(_WAIT_SECONDS, self._watch, self._pool.jobs_done)

    def _submit(
        self, key: Hashable, job: Callable[[], T], done: "asyncio.Future[T]", wake: bool
    ) -> None:
        if not self._pool.submit(key, partial(self._work, job, done), wake=wake):
            self._settle(done, done.set_exception, StoreError("the server is closed"))

    def _work(self, job: Callable[[], T], done: "asyncio.Future[T]") -> None:
        try:
            self.post(self._settle, done, done.set_result, job())
        except StopIteration as error:  # From a game's bare `next`. A future refuses it.
            self.post(self._settle, done, done.set_exception, RuntimeError(error))
        except Exception as error:
            self.post(self._settle, done, done.set_exception, error)

    def _deliver(self) -> None:
        self._will_deliver = False
        while self._callbacks:
            call, values = self._callbacks.popleft()
            call(*values)

    def _settle(
        self, done: "asyncio.Future[Any]", setter: Callable[[Any], None], outcome: object
    ) -> None:
        self._unsettled -= 1
        if not done.cancelled():
            setter(outcome)
