"""Listening to stored matches. While anyone does, a thread looks for other processes' changes."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from turnfold.core.listeners import Listener, Listeners, OnError
from turnfold.core.match import Match, read_revision, stale_revision
from turnfold.core.seats import Viewer, read_viewer
from turnfold.stores.cache import Cache
from turnfold.stores.queries import Queries
from turnfold.stores.seating import Occupant
from turnfold.stores.stored_match import StoredMatch
from turnfold.stores.tickets import Mutex

POLL_SECONDS = 0.05
_LONGEST_PAUSE = 1.0


class Subscriptions:
    def __init__(self, queries: Queries, cache: Cache) -> None:
        self._queries = queries
        self._cache = cache
        self._lock = Mutex()  # Over which matches have listeners, and whether the thread runs.
        self._poller: threading.Thread | None = None

    def add(
        self,
        id: str,
        listener: Listener,
        seat: Viewer,
        since: int | None,
        on_error: OnError | None,
        occupant: Occupant | None = None,
        on_room: Callable[[], object] | None = None,
    ) -> Callable[[], None]:
        def look(stored: StoredMatch) -> Match[Any]:
            if occupant is not None:
                stored.seat(seat, occupant)
            return stored.match.copy()

        match = self._cache.use(id, look, is_fresh=True)
        held = match.revision if since is None else read_revision(match, since) or None
        viewer = read_viewer(seat, len(match.players))

        def join() -> tuple[Listeners, Callable[[], None]]:
            listeners = self._cache.listeners.setdefault(id, Listeners())
            if self._poller is None or not self._poller.is_alive():
                self._poller = threading.Thread(target=self._poll, name="turnfold", daemon=True)
                self._poller.start()
            return listeners, listeners.add(listener, viewer, held, on_error, occupant, on_room)

        listeners, stop = self._lock.call(join)
        self._cache.stamps.pop(id, None)  # So the thread finds any change that came in between.
        listeners.announce(match.steps)
        return stop

    def end(self, id: str, error: Exception) -> None:
        if (listeners := self._cache.listeners.get(id)) is not None:
            listeners.announce(error)

    def close(self) -> None:
        for id in self._cache.listeners.copy():
            self.end(id, self._queries.database.fault("the store is closed"))

    def _poll(self) -> None:
        pause = POLL_SECONDS
        while self._lock.call(self._is_needed):
            time.sleep(pause)
            watched, start = self._cache.listeners.copy(), time.monotonic()
            heard = {id: listeners.revisions() for id, listeners in watched.items()}
            try:
                latest = self._queries.latest([*watched])
            except Exception as error:
                if self._queries.database.is_closed:
                    self.close()  # For a listener that joined as it closed.
                else:
                    logging.getLogger("turnfold").error("looking for changes: %s", error)
                pause = _LONGEST_PAUSE
                continue
            # However many matches are watched, asking takes a twentieth of the time at most.
            pause = min(max(POLL_SECONDS, 20 * (time.monotonic() - start)), _LONGEST_PAUSE)
            for id, listeners in watched.items():
                revision, stamp = latest.get(id, (-1, -1))
                is_behind = heard[id] - {revision} or self._cache.stamps.get(id) != stamp
                if heard[id] and is_behind and not self._cache.is_busy(id):
                    self._update(id, listeners, max(each or 0 for each in heard[id]))

    def _is_needed(self) -> bool:
        watched = self._cache.listeners
        for id in [id for id, listeners in watched.items() if not listeners]:
            del watched[id]
            self._cache.stamps.pop(id, None)
        if not watched:
            self._poller = None
        return bool(watched)

    def _update(self, id: str, listeners: Listeners, heard: int) -> None:
        try:
            self._cache.stamps.pop(id, None)  # So its listeners are told how it stands.
            revision = self._cache.use(id, lambda stored: stored.match.revision, is_fresh=True)
            if revision < heard:  # The database has been put back to a backup.
                raise stale_revision(revision, heard)
        except Exception as error:
            listeners.announce(error)
        except BaseException as error:  # Such as a listener's `sys.exit()`.
            listeners.queue(RuntimeError(f"a listener raised {error!r}"))
            while True:  # It may do so again, for each change that was queued.
                with suppress(BaseException):
                    return listeners.deliver()
