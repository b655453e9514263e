"""The matches that are in memory, each behind a lock of its own.

The database decides every race, so it does no harm if a match is dropped while a thread uses it,
or is loaded twice. Hence nothing is counted or given back, and an interrupt has nothing to leak.
"""

import math
import time
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from turnfold.core.errors import Conflict, IllegalAction
from turnfold.core.listeners import Listeners
from turnfold.stores.database import Database, Unreachable, WriteConflict
from turnfold.stores.pool import INHERITED
from turnfold.stores.stored_match import StoredMatch
from turnfold.stores.tickets import Mutex

T = TypeVar("T")

IDLE_SECONDS = 300.0
LARGE_CHARACTERS = 16 << 20
"""For the headers of all the large matches. In memory, each takes about ten times as much."""


class _Entry:
    __slots__ = ("failure", "last_used", "lock", "stored")

    def __init__(self) -> None:
        self.lock = Mutex()
        self.stored: StoredMatch | None = None
        self.last_used = 0.0
        self.failure: tuple[float, str] = -math.inf, ""
        """When a call last found that the database does not answer, and in what words."""


class Cache:
    """Holds at most `size` matches, and drops the longest idle first."""

    def __init__(self, size: int, database: Database, load: Callable[[str], StoredMatch]) -> None:
        self.listeners: dict[str, Listeners] = {}
        """By id. A change is queued for them under its match's lock, and told after it."""
        self.stamps: dict[str, int] = {}
        """For a match that has listeners, that of the state which was last queued for them."""
        self._size = size
        self._large: dict[str, int] = {}
        self._database = database
        self._load = load
        self._entries: OrderedDict[str, _Entry] = OrderedDict()

    def use(self, id: str, work: Callable[[StoredMatch], T], is_fresh: bool) -> T:
        """Do something with the match, announce any change, and start again after a lost race.

        Work that ends in a write need not begin with a fresh match, since a stale one cannot write.
        """
        if self._database.pool.is_inherited:  # Its lock may belong to a thread that is not here.
            raise self._database.fault(INHERITED)
        entry = self._entries.get(id) or _Entry()
        try:
            return entry.lock.call(self._use_in_time, time.monotonic(), id, entry, work, is_fresh)
        finally:
            now = time.monotonic()
            if entry.stored and now - entry.last_used > 1:  # A busy match seldom pays for this.
                entry.last_used = now
                self._entries[id] = self._entries.pop(id, entry)
                self.trim()
            if (listeners := self.listeners.get(id)) is not None:
                listeners.deliver()

    def is_busy(self, id: str) -> bool:
        return bool((entry := self._entries.get(id)) and entry.lock.tickets())

    def drop(self, id: str) -> None:
        self._entries.pop(id, None)

    def trim(self) -> None:
        entries, stale = self._entries, time.monotonic() - IDLE_SECONDS
        with suppress(RuntimeError, StopIteration):  # It is empty, or another thread is at it.
            while True:
                id, oldest = next(iter(entries.items()))
                if len(entries) <= self._size and oldest.last_used >= stale:
                    break
                self.drop(id)

    def clear(self) -> None:
        self._entries.clear()

    def _use_in_time(
        self, start: float, id: str, entry: _Entry, work: Callable[[StoredMatch], T], is_fresh: bool
    ) -> T:
        """Calls that queue behind one that gets no answer do not each wait for the timeout too."""
        if entry.failure[0] > start:
            raise Unreachable(entry.failure[1])
        try:
            return self._use_locked(id, entry, work, is_fresh)
        except Unreachable as error:
            entry.failure = time.monotonic(), str(error)
            raise

    def _use_locked(
        self, id: str, entry: _Entry, work: Callable[[StoredMatch], T], is_fresh: bool
    ) -> T:
        if entry.stored and not is_fresh:
            try:
                return self._run(entry.stored, work)
            except (Conflict, IllegalAction, WriteConflict):
                pass  # Only the latest match may refuse.
        refused_at = None
        while (stored := self._refresh(id, entry)).state.stamp != refused_at:
            try:
                return self._run(stored, work)
            except WriteConflict:
                refused_at = stored.state.stamp
        raise self._database.fault("a constraint refuses the change")

    def _run(self, stored: StoredMatch, work: Callable[[StoredMatch], T]) -> T:
        before = stored.state
        outcome = work(stored)
        if stored.state is not before:
            self._queue(stored)
        return outcome

    def _refresh(self, id: str, entry: _Entry) -> StoredMatch:
        if entry.stored is None or not entry.stored.catch_up(self._queue):
            entry.stored = None
            entry.stored = self._load(id)
            if entry.stored.head.is_large:
                self._make_room_for(id, len(entry.stored.head.header))
        if id in self.listeners and self.stamps.get(id) != entry.stored.state.stamp:
            self._queue(entry.stored)
        return entry.stored

    def _make_room_for(self, id: str, size: int) -> None:
        large = {it: each for it, each in self._large.items() if it in self._entries and it != id}
        while large and sum(large.values()) + size > LARGE_CHARACTERS:
            self.drop(oldest := next(iter(large)))
            del large[oldest]
        self._large = {**large, id: size}

    def _queue(self, stored: StoredMatch) -> None:
        if (listeners := self.listeners.get(stored.id)) is not None:
            listeners.queue(stored.match.steps, stored.why_not_held)
            self.stamps[stored.id] = stored.state.stamp
