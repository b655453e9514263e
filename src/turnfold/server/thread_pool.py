"""Threads for all that may be slow: the database, a game's rules and the bots."""

import threading
from collections import deque
from collections.abc import Callable, Hashable
from contextlib import nullcontext
from queue import SimpleQueue

from turnfold.server.problems import log_fault
from turnfold.server.switching import long_work


class ThreadPool:
    """Jobs with the same key run one at a time, so one busy match can hold only one thread.

    If it is `single`, only the thread that was woken last takes further jobs. If it is `long`,
    its jobs give way to other threads.
    """

    def __init__(
        self, name: str, threads: int, *, single: bool = False, long: bool = False
    ) -> None:
        self.is_single = single
        self.jobs_done = 0
        self._manner = long_work if long else nullcontext
        self._name = name
        self._threads = threads
        self._lock = threading.Lock()
        self._queues: dict[Hashable, deque[Callable[[], object]]] = {}
        self._ready: deque[Hashable] = deque()
        self._awake: list[object] = []
        self._calls: SimpleQueue[bool] = SimpleQueue()
        self._is_closed = False
        for _ in range(threads):
            threading.Thread(target=self._work, name=f"turnfold {name}", daemon=True).start()

    def submit(self, key: Hashable, job: Callable[[], object], *, wake: bool = True) -> bool:
        """Whether the job was taken. Once the pool is closed, none is."""
        with self._lock:
            if self._is_closed:
                return False
            jobs = self._queues.setdefault(key, deque())
            jobs.append(job)
            if len(jobs) == 1:
                self._ready.append(key)
        if wake:
            self.wake()
        return True

    def wake(self) -> None:
        """A thread that is woken works until no job is ready."""
        if self._ready and self._calls.qsize() < self._threads:
            self._calls.put(True)

    def close(self) -> None:
        """The threads end when the jobs that were taken are done."""
        with self._lock:
            self._is_closed = True
        for call in [True] + [False] * self._threads:
            self._calls.put(call)

    def _work(self) -> None:
        me = object()
        while self._calls.get():
            with self._lock:
                self._awake.append(me)
                key = self._next_key(me)
            while key is not None:
                jobs = self._queues[key]
                try:
                    with self._manner():
                        jobs[0]()
                except Exception as error:
                    log_fault(error, f"a {self._name}")
                with self._lock:
                    self.jobs_done += 1
                    jobs.popleft()
                    if jobs:
                        self._ready.append(key)
                    else:
                        del self._queues[key]
                    key = self._next_key(me)

    def _next_key(self, me: object) -> Hashable:
        """None if this thread is to sleep."""
        is_replaced = self.is_single and self._awake[-1] is not me
        if self._ready and not is_replaced:
            return self._ready.popleft()
        self._awake.remove(me)
        return None
