"""Listening to stored matches. While anyone does, a thread looks for other processes' changes."""

import logging
import threading
import time
from collections.abc import Callable
from functools import partial

from turnfold.core.listeners import Listener, OnError
from turnfold.core.match import read_revision
from turnfold.core.seats import Viewer, read_viewer
from turnfold.stores.cache import Cache, Entry
from turnfold.stores.queries import Queries
from turnfold.stores.stored_match import StoredMatch

POLL_SECONDS = 0.05
_LONGEST_PAUSE = 1.0


class Subscriptions:
    def __init__(self, queries: Queries, cache: Cache) -> None:
        self._queries = queries
        self._cache = cache
        self._lock = threading.Lock()
        self._poller: threading.Thread | None = None

    def add(
        self, id: str, listener: Listener, seat: Viewer, since: int | None, on_error: OnError | None
    ) -> Callable[[], None]:
        def join(entry: Entry, stored: StoredMatch) -> Callable[[], None]:
            match = stored.match
            held = match.revision if since is None else read_revision(match, since) or None
            stop = entry.listeners.add(
                listener, read_viewer(seat, len(match.players)), held, on_error
            )
            entry.announce(stored)
            return stop

        while True:  # Every listener of a match must be in the one entry that is watched.
            entry = self._cache.entry(id)
            with entry.lock:
                if self._cache.watched.setdefault(id, entry) is entry:
                    self._start_polling()
                    return self._cache.use(entry, partial(join, entry), is_fresh=True)

    def end(self, id: str, error: Exception) -> None:
        if entry := self._cache.watched.get(id):
            entry.listeners.end(error)

    def end_all(self, error: Exception) -> None:
        for id in list(self._cache.watched):
            self.end(id, error)

    def _start_polling(self) -> None:
        with self._lock:
            if self._poller is None or not self._poller.is_alive():
                self._poller = threading.Thread(
                    target=self._poll, name="turnfold poll", daemon=True
                )
                self._poller.start()

    def _poll(self) -> None:
        pause = POLL_SECONDS
        while self._is_needed():
            time.sleep(pause)
            start = time.monotonic()
            try:
                self._look()
                # However many matches are watched, this takes a twentieth of the time at most.
                pause = min(max(POLL_SECONDS, 20 * (time.monotonic() - start)), _LONGEST_PAUSE)
            except Exception as error:
                if not self._queries.database.is_closed:
                    logging.getLogger("turnfold").error("looking for changes: %s", error)
                pause = _LONGEST_PAUSE

    def _is_needed(self) -> bool:
        with self._lock:
            if self._queries.database.is_closed or not self._cache.watched:
                self._poller = None
            return self._poller is not None

    def _look(self) -> None:
        watched = self._cache.watched.copy()
        latest = self._queries.revisions([id for id, entry in watched.items() if entry.listeners])
        for id, entry in watched.items():
            is_due = not entry.listeners or latest.get(id) != entry.revision
            if is_due and entry.lock.acquire(blocking=False):  # A busy match holds up no other.
                try:
                    if entry.listeners:
                        self._cache.use(entry, lambda _: None, is_fresh=True)
                    else:
                        del self._cache.watched[id]
                except Exception as error:
                    entry.listeners.end(error)
                finally:
                    entry.lock.release()
