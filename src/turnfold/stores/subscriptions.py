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

        def watch(entry: Entry) -> Callable[[], None] | None:
            if self._cache.watched.setdefault(id, entry) is not entry:
                return None  # Every listener of a match must be in the one entry that is watched.
            self._start_polling()
            return self._cache.use(entry, partial(join, entry), is_fresh=True)

        while True:
            entry = self._cache.entry(id)
            if stop := entry.lock.call(watch, entry):
                return stop

    def end(self, id: str, error: Exception) -> None:
        if entry := self._cache.watched.get(id):
            entry.listeners.end(error)

    def end_all(self, error: Exception) -> None:
        for id in list(self._cache.watched):
            self.end(id, error)

    def _start_polling(self) -> None:
        """If two threads both start one, the first ends by itself."""
        if self._poller is None or not self._poller.is_alive():
            self._poller = threading.Thread(target=self._poll, name="turnfold poll", daemon=True)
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
        if self._poller is not threading.current_thread() or self._queries.database.is_closed:
            return False
        if self._cache.watched:
            return True
        self._poller = None
        if self._cache.watched:  # By a thread that still saw this one running.
            self._start_polling()
        return False

    def _look(self) -> None:
        watched = self._cache.watched.copy()
        latest = self._queries.revisions([id for id, entry in watched.items() if entry.listeners])
        for id, entry in watched.items():
            is_due = not entry.listeners or latest.get(id) != entry.revision
            if is_due and not entry.lock.tickets():  # A busy match holds up no other.
                entry.lock.call(self._update, entry)

    def _update(self, entry: Entry) -> None:
        try:
            if entry.listeners:
                self._cache.use(entry, lambda _: None, is_fresh=True)
            elif self._cache.watched.get(entry.id) is entry:
                del self._cache.watched[entry.id]
        except Exception as error:
            entry.listeners.end(error)
