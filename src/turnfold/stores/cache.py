"""The matches that are in memory, each behind a lock of its own.

The database decides every race, so it does no harm if a match is dropped while a thread uses it,
or is loaded twice. Hence nothing is counted or given back, and an interrupt has nothing to leak.
"""

import time
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from turnfold.core.errors import Conflict, IllegalAction
from turnfold.core.listeners import Listeners
from turnfold.stores.database import Database, WriteConflict
from turnfold.stores.pool import INHERITED
from turnfold.stores.stored_match import StoredMatch
from turnfold.stores.tickets import Mutex

T = TypeVar("T")

IDLE_SECONDS = 300.0


class _Entry:
    __slots__ = ("last_used", "lock", "stored")

    def __init__(self) -> None:
        self.lock = Mutex()
        self.stored: StoredMatch | None = None
        self.last_used = 0.0


class Cache:
    """Holds at most `size` matches, and drops the longest idle first."""

    def __init__(self, size: int, database: Database, load: Callable[[str], StoredMatch]) -> None:
        self.listeners: dict[str, Listeners] = {}
        """By id. A change is queued for them under its match's lock, and told after it."""
        self._size = size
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
            return entry.lock.call(self._use_locked, id, entry, work, is_fresh)
        finally:
            now = time.monotonic()
            if entry.stored and now - entry.last_used > 1:  # A busy match seldom pays for this.
                entry.last_used = now
                self._entries[id] = self._entries.pop(id, entry)
                self.trim()
            if (listeners := self.listeners.get(id)) is not None:
                listeners.deliver()

    def peek(self, id: str) -> StoredMatch | None:
        """The match if it is in memory, however stale, and with no lock."""
        return entry.stored if (entry := self._entries.get(id)) else None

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

    def _use_locked(
        self, id: str, entry: _Entry, work: Callable[[StoredMatch], T], is_fresh: bool
    ) -> T:
        if entry.stored and not is_fresh:
            try:
                return self._run(entry.stored, work)
            except (Conflict, IllegalAction, WriteConflict):
                pass  # Only the latest match may refuse.
        refused_at = None
        while (stored := self._refresh(id, entry)).match.revision != refused_at:
            try:
                return self._run(stored, work)
            except WriteConflict:
                refused_at = stored.match.revision
        raise self._database.fault("a constraint refuses the change")

    def _run(self, stored: StoredMatch, work: Callable[[StoredMatch], T]) -> T:
        before = stored.match.steps
        outcome = work(stored)
        if stored.match.steps is not before:
            self._queue(stored)
        return outcome

    def _refresh(self, id: str, entry: _Entry) -> StoredMatch:
        if entry.stored is None or not entry.stored.catch_up(self._queue):
            entry.stored = None
            entry.stored = self._load(id)
        return entry.stored

    def _queue(self, stored: StoredMatch) -> None:
        if (listeners := self.listeners.get(stored.id)) is not None:
            listeners.queue(stored.match.steps)
