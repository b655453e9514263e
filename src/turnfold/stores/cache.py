"""The matches that are in memory, each behind a lock of its own.

The database decides every race, so it does no harm if a match is dropped while a thread uses it,
or is loaded twice. Hence nothing is counted or given back, and an interrupt has nothing to leak.
"""

import time
from collections import OrderedDict
from collections.abc import Callable
from typing import TypeVar

from turnfold.core.errors import Conflict, IllegalAction
from turnfold.core.listeners import Listeners
from turnfold.core.match import stale_revision
from turnfold.stores.database import Database, WriteConflict
from turnfold.stores.pool import INHERITED
from turnfold.stores.stored_match import StoredMatch
from turnfold.stores.tickets import Mutex

T = TypeVar("T")

IDLE_SECONDS = 300.0


class Entry:
    __slots__ = ("id", "last_used", "listeners", "lock", "revision", "stored")

    def __init__(self, id: str) -> None:
        self.id = id
        self.lock = Mutex()
        self.stored: StoredMatch | None = None
        self.listeners = Listeners()
        self.revision = -1
        """The latest that the listeners have been told of."""
        self.last_used = 0.0

    def announce(self, stored: StoredMatch) -> None:
        timeline = stored.match.steps
        if self.listeners:
            self.listeners.announce(timeline)
        self.revision = max(self.revision, timeline.revision)


class Cache:
    """Holds at most `size` matches, and drops the longest idle first."""

    def __init__(self, size: int, database: Database, load: Callable[[str], StoredMatch]) -> None:
        self.watched: dict[str, Entry] = {}
        """The entries that have listeners. Their matches are dropped like any others."""
        self._size = size
        self._database = database
        self._load = load
        self._recent: OrderedDict[str, Entry] = OrderedDict()

    def entry(self, id: str) -> Entry:
        if self._database.pool.is_inherited:  # Its lock may belong to a thread that is not here.
            raise self._database.fault(INHERITED)
        return self.watched.get(id) or self._recent.get(id) or Entry(id)

    def use(self, entry: Entry, work: Callable[[StoredMatch], T], *, is_fresh: bool) -> T:
        """Do something with the match, announce any change, and start again after a lost race.

        Work that ends in a write need not begin with a fresh match, since a stale one cannot write.
        """
        try:
            return entry.lock.call(self._use_locked, entry, work, is_fresh)
        finally:
            if entry.stored:
                self._touch(entry)
            self.trim()

    def drop(self, id: str) -> None:
        self.entry(id).stored = None
        self._recent.pop(id, None)

    def trim(self) -> None:
        recent, stale = self._recent, time.monotonic() - IDLE_SECONDS
        try:
            while recent:
                oldest = next(iter(recent.values()))
                if len(recent) <= self._size and oldest.last_used >= stale:
                    break
                oldest.stored = None
                recent.pop(oldest.id, None)
        except (RuntimeError, StopIteration):  # Another thread is changing it, and trims next.
            pass

    def clear(self) -> None:
        self._recent = OrderedDict()

    def _touch(self, entry: Entry) -> None:
        entry.last_used = time.monotonic()
        try:
            self._recent[entry.id] = entry
            self._recent.move_to_end(entry.id)
        except KeyError:  # Another thread has just dropped it.
            pass

    def _use_locked(self, entry: Entry, work: Callable[[StoredMatch], T], is_fresh: bool) -> T:
        stored = entry.stored
        if stored and (not is_fresh or entry.listeners.is_announcing):
            try:
                return self._run(entry, stored, work)
            except (Conflict, IllegalAction, WriteConflict):
                pass  # Only the latest match may refuse.
        refused_at = None
        while (stored := self._refresh(entry)).match.revision != refused_at:
            try:
                return self._run(entry, stored, work)
            except WriteConflict:
                refused_at = stored.match.revision
        raise self._database.fault("a constraint refuses the change")

    def _run(self, entry: Entry, stored: StoredMatch, work: Callable[[StoredMatch], T]) -> T:
        before = stored.match.revision
        outcome = work(stored)
        if stored.match.revision != before:
            entry.announce(stored)
        return outcome

    def _refresh(self, entry: Entry) -> StoredMatch:
        stored = entry.stored
        if stored is None or not stored.catch_up(entry.announce):
            entry.stored = None
            entry.stored = stored = self._load(entry.id)
        revision = stored.match.revision
        if revision < entry.revision:  # The database has been put back to a backup.
            entry.listeners.end(stale_revision(revision, entry.revision))
            entry.revision = revision
        elif revision > entry.revision:
            entry.announce(stored)
        return stored
