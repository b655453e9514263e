"""Waiting for a match's changes, whichever process makes them."""

import math
import threading
import time
from collections.abc import Callable, Iterator

from turnfold.core.errors import StoreError
from turnfold.core.listeners import Change
from turnfold.core.records import Step
from turnfold.core.seats import Viewer
from turnfold.core.secrecy.redaction import redact_step
from turnfold.stores.queries import Queries, Row, no_such_match
from turnfold.stores.stored import StoredMatch

POLL_SECONDS = 0.05


class Followers:
    """They read the rows themselves, so one that is slow costs nobody else memory or time."""

    def __init__(self, tables: Queries) -> None:
        self._queries = tables
        self._bells: dict[threading.Event, str] = {}

    def wake(self, id: str) -> None:
        """Spare the followers in this process their wait for the next poll."""
        for bell, followed in self._bells.copy().items():
            if followed == id:
                bell.set()

    def start(
        self, match: StoredMatch, viewer: Viewer, since: int, timeout: float | None
    ) -> Iterator[Change]:
        """Call this with the match locked. What it returns needs no lock."""
        match._viewer(viewer)
        keep = match.kept_since(since)
        first = []
        if not since or since < match.added_at_revision:
            keep = keep if since else 0
            first = [Change(match.revision, keep, tuple(match.log(viewer, keep)))]
            since = match.revision
        patience = math.inf if timeout is None else timeout
        return self._changes(match.id, match.decode, viewer, first, since, patience)

    def _changes(
        self,
        id: str,
        decode: Callable[[str], Step],
        viewer: Viewer,
        first: list[Change],
        revision: int,
        patience: float,
    ) -> Iterator[Change]:
        yield from first
        while rows := self._wait(id, revision, patience):
            for row in rows:
                steps = () if row.step is None else (redact_step(decode(row.step), viewer),)
                yield Change(row.revision, row.keep, steps)
            revision = rows[-1].revision

    def _wait(self, id: str, revision: int, patience: float) -> list[Row]:
        """The rows after this revision, or none if none is to come."""
        deadline, bell = time.monotonic() + patience, threading.Event()
        self._bells[bell] = id
        try:
            while rows := self._queries.rows_from(id, revision):
                left = deadline - time.monotonic()
                if len(rows) > 1 or not rows[0].to_act.strip() or left <= 0:
                    return rows[1:]
                bell.wait(min(left, POLL_SECONDS))
                bell.clear()
        except StoreError:
            if self._queries.database.is_closed:
                return []
            raise
        finally:
            del self._bells[bell]
        raise no_such_match(id)
