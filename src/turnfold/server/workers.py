"""Threads for all that may be slow: the database, a game's rules and the bots."""

import threading
from collections import deque
from collections.abc import Callable, Hashable
from queue import SimpleQueue

from turnfold.server.problems import log_fault


class Workers:
    """The jobs of one lane run one at a time, so one busy match can hold only one thread."""

    def __init__(self, name: str, threads: int) -> None:
        self._name = name
        self._threads = threads
        self._lock = threading.Lock()
        self._lanes: dict[Hashable, deque[Callable[[], object]]] = {}
        self._ready: deque[Hashable] = deque()
        self._calls: SimpleQueue[bool] = SimpleQueue()
        self._is_closed = False
        for _ in range(threads):
            threading.Thread(target=self._work, name=f"turnfold {name}", daemon=True).start()

    def submit(self, lane: Hashable, job: Callable[[], object], *, wake: bool = True) -> bool:
        """Whether the job was taken. Once the workers are closed, none is."""
        with self._lock:
            if self._is_closed:
                return False
            jobs = self._lanes.setdefault(lane, deque())
            jobs.append(job)
            if len(jobs) == 1:
                self._ready.append(lane)
        if wake:
            self.wake(1)
        return True

    def wake(self, threads: int) -> None:
        """A thread that is woken works until no job is ready."""
        for _ in range(min(threads, len(self._ready), self._threads - self._calls.qsize())):
            self._calls.put(True)

    def close(self) -> None:
        """The threads end when the jobs that were taken are done."""
        with self._lock:
            self._is_closed = True
        for call in [True] + [False] * self._threads:
            self._calls.put(call)

    def _work(self) -> None:
        while self._calls.get():
            while (lane := self._next_lane()) is not None:
                jobs = self._lanes[lane]
                try:
                    jobs[0]()
                except Exception as error:
                    log_fault(error, f"a {self._name}")
                with self._lock:
                    jobs.popleft()
                    if jobs:
                        self._ready.append(lane)
                    else:
                        del self._lanes[lane]

    def _next_lane(self) -> Hashable:
        try:
            return self._ready.popleft()
        except IndexError:
            return None
