"""Which seats are connected, to any process. Nobody waits for it to be written.

Each store writes its own rows and renews them, so those of a process that dies lapse.
"""

import logging
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from turnfold.core.errors import StoreError
from turnfold.core.seats import Seat
from turnfold.stores.database import Database, inserts
from turnfold.stores.tickets import Mutex
from turnfold.stores.times import now

WRITE_SECONDS = 0.1
RENEW_SECONDS = 10.0
"""A row lasts three times as long."""

_REPLACE = "ON CONFLICT (match_id, seat, store) DO UPDATE SET expires_at = excluded.expires_at"
_OTHERS = "SELECT seat FROM turnfold_presence WHERE match_id = ? AND store <> ? AND expires_at > ?"


class Presence:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._name = secrets.token_hex(8)
        self._marks: dict[str, dict[object, Seat]] = {}
        self._written: set[tuple[str, Seat]] = set()
        self._is_changed = False
        self._lock = Mutex()  # Over the marks, and whether the thread runs.
        self._write_lock = Mutex()
        self._writer: threading.Thread | None = None

    def add(self, id: str, seat: Seat) -> Callable[[], None]:
        def mark() -> None:
            self._marks.setdefault(id, {})[mark] = seat
            self._is_changed = True
            if self._writer is None and not self._database.is_in_memory:
                self._writer = threading.Thread(target=self._run, name="turnfold", daemon=True)
                self._writer.start()

        def unmark() -> None:
            (marks := self._marks.get(id, {})).pop(mark, None)
            self._is_changed = True
            if not marks:
                self._marks.pop(id, None)

        self._lock.call(mark)
        return lambda: self._lock.call(unmark)

    def seats(self, id: str) -> tuple[Seat, ...]:
        seats = {*self._marks.get(id, {}).copy().values()}
        if not self._database.is_in_memory:
            seats.update(seat for (seat,) in self._database.read(_OTHERS, id, self._name, now()))
        return tuple(sorted(seats))

    def close(self) -> None:
        self._lock.call(self._marks.clear)
        if self._written:
            with suppress(StoreError):  # They will lapse.
                self._write_lock.call(self._write, False)

    def _run(self) -> None:
        renewed_at = time.monotonic()
        while self._lock.call(self._is_needed):
            time.sleep(WRITE_SECONDS)
            is_due = time.monotonic() - renewed_at > RENEW_SECONDS
            renewed_at = time.monotonic() if is_due else renewed_at
            try:
                if is_due or self._is_changed:
                    self._write_lock.call(self._write, is_due)
            except StoreError as error:
                if not self._database.is_closed:
                    logging.getLogger("turnfold").error("storing who is connected: %s", error)

    def _is_needed(self) -> bool:
        if self._database.is_closed or not (self._marks or self._written):
            self._writer = None
        return self._writer is not None

    def _write(self, renew: bool) -> None:
        self._is_changed, at = False, now()
        marks = self._marks.copy()
        present = {(id, seat) for id in marks for seat in marks[id].copy().values()}
        until = at + round(3e6 * RENEW_SECONDS)
        rows = [(*key, self._name, 0) for key in self._written - present]
        rows += [(*key, self._name, until) for key in present if renew or key not in self._written]
        statements = [*inserts("turnfold_presence", rows, _REPLACE)]
        if statements:
            lapsed = "DELETE FROM turnfold_presence WHERE expires_at < ?", [at]
            self._database.write(*statements, lapsed)
        self._written = present
