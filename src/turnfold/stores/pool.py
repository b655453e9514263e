"""A semaphore that serves in order of arrival. Python's own lets busy threads starve another."""

import threading
from collections import deque


class Vacancies:
    def __init__(self, count: int) -> None:
        self._count = count
        self._lock = threading.Lock()
        self._queue: deque[threading.Event] = deque()

    def take(self, timeout: float) -> bool:
        with self._lock:
            if self._count:
                self._count -= 1
                return True
            self._queue.append(turn := threading.Event())
        try:
            return turn.wait(timeout) or not self._withdraw(turn)
        except BaseException:
            if not self._withdraw(turn):
                self.give_back()
            raise

    def give_back(self) -> None:
        with self._lock:
            if self._queue:
                self._queue.popleft().set()
            else:
                self._count += 1

    def _withdraw(self, turn: threading.Event) -> bool:
        """Leave the queue, unless the turn has just come."""
        with self._lock:
            if turn.is_set():
                return False
            self._queue.remove(turn)
        return True
