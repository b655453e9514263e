"""Threads for all that may be slow: the database, a game's rules and the bots."""

import asyncio
import contextlib
import threading
from collections import deque
from collections.abc import Callable, Hashable
from queue import SimpleQueue
from typing import Any, TypeVar

from turnfold.core.errors import StoreError
from turnfold.server.problems import log_fault

T = TypeVar("T")


class Workers:
    """The jobs of one lane run one at a time, so one busy match can hold only one thread."""

    def __init__(self, name: str, threads: int) -> None:
        self._name = name
        self._threads = threads
        self._lock = threading.Lock()
        self._lanes: dict[Hashable, deque[Callable[[], object]]] = {}
        self._ready: SimpleQueue[Hashable] = SimpleQueue()
        self._is_closed = False
        for _ in range(threads):
            threading.Thread(target=self._work, name=f"turnfold {name}", daemon=True).start()

    def submit(self, lane: Hashable, job: Callable[[], object]) -> bool:
        """Whether the job was taken. Once the workers are closed, none is."""
        with self._lock:
            if self._is_closed:
                return False
            jobs = self._lanes.setdefault(lane, deque())
            jobs.append(job)
            if len(jobs) == 1:
                self._ready.put(lane)
        return True

    async def run(self, lane: Hashable, job: Callable[[], T]) -> T:
        loop = asyncio.get_running_loop()
        done: asyncio.Future[T] = loop.create_future()

        def settle(setter: Callable[[Any], None], outcome: object) -> None:
            if not done.cancelled():
                setter(outcome)

        def work() -> None:
            try:
                call_soon(loop, settle, done.set_result, job())
            except StopIteration as error:  # From a game's bare `next`. A future refuses it.
                call_soon(loop, settle, done.set_exception, RuntimeError(error))
            except Exception as error:
                call_soon(loop, settle, done.set_exception, error)

        if not self.submit(lane, work):
            raise StoreError("the server is closed")
        return await done

    def close(self) -> None:
        """The threads end when the jobs that were taken are done."""
        with self._lock:
            self._is_closed = True
            self._stop_if_done()

    def _work(self) -> None:
        while (lane := self._ready.get()) is not None:
            jobs = self._lanes[lane]
            try:
                jobs[0]()
            except Exception as error:
                log_fault(error, f"a {self._name}")
            with self._lock:
                jobs.popleft()
                if jobs:
                    self._ready.put(lane)
                else:
                    del self._lanes[lane]
                    self._stop_if_done()

    def _stop_if_done(self) -> None:
        if self._is_closed and not self._lanes:
            for _ in range(self._threads):
                self._ready.put(None)


def call_soon(loop: asyncio.AbstractEventLoop, call: Callable[..., object], *values: Any) -> None:
    """From any thread. If the loop has closed, nobody is left to tell."""
    with contextlib.suppress(RuntimeError):
        loop.call_soon_threadsafe(call, *values)
