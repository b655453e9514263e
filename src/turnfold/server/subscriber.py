"""One socket's subscription to a match, and the frames that wait for it."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from turnfold.core.listeners import Change
from turnfold.core.records import Step
from turnfold.core.seats import Viewer
from turnfold.server.auth import viewer_with
from turnfold.server.executor import Executor
from turnfold.server.responses import change_json, log_json
from turnfold.stores import Store
from turnfold.web.wire import step_data

MAX_BACKLOG = 4 << 20
_MAX_SHARED = 1 << 18


class _Frame(NamedTuple):
    change: Change
    since: int | None
    revision: int
    text: str


class _LatestFrames(threading.local):
    """Sockets with one viewer get the same change in the same thread, and so share its frame."""

    def __init__(self) -> None:
        self.by_kind: dict[tuple[Viewer, bool], _Frame] = {}


_latest = _LatestFrames()


class Subscriber:
    """Any thread may hand it a frame, and none ever waits for it."""

    def __init__(
        self, store: Store, id: str, executor: Executor, revision: int | None, views: bool
    ) -> None:
        self.overflow: asyncio.Future[None] = executor.loop.create_future()
        """Done once too much waits for the client."""
        self._store = store
        self._id = id
        self._executor = executor
        self._revision = revision
        self._views = views
        self._folded: tuple[int, int, Any] = -1, 0, None
        """A revision, its count of steps, and the view after them if the client wants views."""
        self._unsubscribe: Callable[[], None] = lambda: None
        self._has_left = False
        self._waiting: deque[str | Exception] = deque()
        self._arrival: asyncio.Future[None] | None = None
        self._backlog = 0

    def join(self, token: str | None) -> None:
        """This blocks, and so is for a worker thread."""
        store, id, since = self._store, self._id, self._revision or 0
        match, viewer = store.get(id), viewer_with(token, store, id)
        hear = partial(self._hear, viewer, partial(step_data, match.game, match.names, viewer))
        self._unsubscribe = store.subscribe(id, hear, viewer, since=since, on_error=self.fail)
        if self._has_left:  # While this waited for a thread.
            self._unsubscribe()

    def leave(self) -> None:
        self._has_left = True
        self._unsubscribe()

    def fail(self, error: Exception) -> None:
        """The client is told after the frames that wait for it."""
        self.leave()
        self._executor.post(self._queue, error)

    async def next_frame(self) -> str:
        while not self._waiting:
            self._arrival = self._executor.loop.create_future()
            await self._arrival
        frame = self._waiting.popleft()
        if isinstance(frame, Exception):
            raise frame
        self._backlog -= len(frame)
        return frame

    def _hear(self, viewer: Viewer, data_of: Callable[[Step, Any], Any], change: Change) -> None:
        if self._revision is not None and change.revision <= self._revision:
            return
        frame = _latest.by_kind.get(kind := (viewer, self._views))
        if not (frame and frame.change is change and frame.since == self._revision):
            try:
                frame = _Frame(change, self._revision, *self._render(viewer, data_of, change))
            except Exception as error:
                self.fail(error)
                return
            if len(frame.text) < _MAX_SHARED:
                _latest.by_kind[kind] = frame
        self._revision = frame.revision
        self._executor.post(self._queue, frame.text)

    def _render(
        self, viewer: Viewer, data_of: Callable[[Step, Any], Any], change: Change
    ) -> tuple[int, str]:
        revision, count, view = self._folded
        if self._views and (revision, count) != (self._revision, change.keep):
            match = self._store.get(self._id)  # It may be further on than the change.
            self._folded = match.revision, len(match.steps), match.view(viewer)
            return match.revision, log_json(match, viewer, self._revision, True)
        self._folded = change.revision, change.keep + len(change.steps), view
        steps = (data_of(step, view) for step in change.steps)
        return change.revision, change_json(change, steps, self._views)

    def _queue(self, frame: str | Exception) -> None:
        if self.overflow.done():
            return
        if self._backlog > MAX_BACKLOG:
            self.overflow.set_result(None)
            return
        self._backlog += len(frame) if isinstance(frame, str) else 0
        self._waiting.append(frame)
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)
