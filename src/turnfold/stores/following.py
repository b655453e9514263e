"""A subscription as an iterator.

It reads the rows itself, and listens only to be woken. So it can start from any revision, and a
follower that is slow costs nobody else memory or time.
"""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue

from turnfold.core.errors import StoreError
from turnfold.core.listeners import Change
from turnfold.core.records import Step
from turnfold.core.seats import HOST, Viewer
from turnfold.core.secrecy.redaction import redact_step
from turnfold.stores.queries import Queries, no_such_match
from turnfold.stores.subscriptions import Subscriptions

_LONGEST_WAIT = 1.0
"""Then it looks for itself, so it outlives a subscription that has ended with an error."""


def changes_after(
    queries: Queries,
    subscriptions: Subscriptions,
    id: str,
    decode: Callable[[str], Step],
    viewer: Viewer,
    first: list[Change],
    revision: int,
    timeout: float | None,
) -> Iterator[Change]:
    yield from first
    signals = SimpleQueue[object]()

    def wake(cause: object) -> None:
        if signals.empty():
            signals.put(None)

    wait = math.inf if timeout is None else timeout
    deadline, stop = time.monotonic() + wait, None
    try:
        while rows := queries.rows_from(id, revision):
            for row in rows[1:]:
                steps = () if row.step is None else (redact_step(decode(row.step), viewer),)
                yield Change(row.revision, row.keep, steps)
            if len(rows) > 1:
                revision, deadline = rows[-1].revision, time.monotonic() + wait
            elif not rows[0].to_act.strip() or (left := deadline - time.monotonic()) <= 0:
                return
            elif stop is None:
                stop = subscriptions.add(id, wake, HOST, None, wake)
            else:
                with suppress(Empty):
                    signals.get(timeout=min(left, _LONGEST_WAIT))
        raise no_such_match(id)
    except StoreError:
        if not queries.database.is_closed:
            raise
    finally:
        if stop:
            stop()
