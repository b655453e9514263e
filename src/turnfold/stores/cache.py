"""The matches that are in memory, each behind a lock of its own."""

import threading
import time
from collections import OrderedDict

from turnfold.stores.stored import StoredMatch

IDLE_SECONDS = 300.0


class Slot:
    __slots__ = ("last_used", "lock", "match", "users")

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.match: StoredMatch | None = None
        self.users = 0
        self.last_used = 0.0


class Cache:
    """Holds the slots that are in use, and at most `size` others, the longest idle first."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._lock = threading.Lock()
        self._busy: dict[str, Slot] = {}
        self._idle: OrderedDict[str, Slot] = OrderedDict()

    def take(self, id: str) -> Slot:
        """The one slot for this match, which stays until it is given back."""
        with self._lock:
            slot = self._busy[id] = self._busy.get(id) or self._idle.pop(id, None) or Slot()
            slot.users += 1
        return slot

    def give_back(self, id: str, slot: Slot) -> None:
        with self._lock:
            slot.users -= 1
            if not slot.users:
                del self._busy[id]
                if slot.match is not None:
                    slot.last_used = time.monotonic()
                    self._idle[id] = slot
        self.trim()

    def trim(self) -> None:
        idle, stale = self._idle, time.monotonic() - IDLE_SECONDS
        with self._lock:
            while idle and (len(idle) > self._size or next(iter(idle.values())).last_used < stale):
                idle.popitem(last=False)

    def clear(self) -> None:
        with self._lock:
            self._idle.clear()

    def __len__(self) -> int:
        return len(self._busy) + len(self._idle)
