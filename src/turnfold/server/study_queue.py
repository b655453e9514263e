"""The work on studies. A stranger's file runs in a child process, behind the live bots."""

import asyncio
import os
import threading
from collections import Counter
from concurrent.futures import Future
from functools import partial

from turnfold.api import studies
from turnfold.api.catalog import Catalog
from turnfold.api.problems import RateLimited, TooLarge
from turnfold.core.errors import StoreError
from turnfold.server.processes import ChildEnded, Processes
from turnfold.server.thread_pool import ThreadPool

JOB_SECONDS = 60.0
MAX_WAITING, MAX_ALL_WAITING = 4, 32
"""For one caller, and for all."""


class StudyQueue:
    """Callers take turns. A caller's graph holds up none of their moves and notes."""

    def __init__(self, catalog: Catalog) -> None:
        self._games = [*catalog.games.values()]
        self._pool = ThreadPool("study", max(2, (os.cpu_count() or 1) // 2), long=True)
        self._processes = Processes(niceness=19)
        self._lock = threading.Lock()
        self._waiting = Counter[str]()

    async def answer(self, caller: str, operation: str, body: bytes) -> tuple[int, str]:
        with self._lock:
            if self._waiting[caller] >= MAX_WAITING or self._waiting.total() >= MAX_ALL_WAITING:
                raise RateLimited("too much analysis is waiting: try again later")
            self._waiting[caller] += 1
        done = Future[tuple[int, str]]()
        job = partial(self._work, caller, operation, body, done)
        if not self._pool.submit((caller, operation == "chances"), job):
            raise StoreError("the server is closed")
        return await asyncio.wrap_future(done)

    def close(self) -> None:
        self._pool.close()
        self._processes.close()

    def _work(
        self, caller: str, operation: str, body: bytes, done: Future[tuple[int, str]]
    ) -> None:
        try:
            if done.set_running_or_notify_cancel():
                arguments = operation, body, self._games
                done.set_result(self._processes.call(JOB_SECONDS, studies.answer, *arguments))
        except ChildEnded:
            done.set_exception(TooLarge(f"this file takes more than {JOB_SECONDS:g} s of work"))
        except Exception as error:
            done.set_exception(error)
        finally:
            with self._lock:
                self._waiting -= Counter([caller])
