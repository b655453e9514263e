"""One socket's subscription to a match, and the frames that wait for it."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable

from turnfold.core.listeners import Change
from turnfold.core.seats import HOST, SPECTATOR, Viewer
from turnfold.server.auth import viewer_with
from turnfold.server.executor import Executor
from turnfold.server.responses import change_json
from turnfold.stores import Store

MAX_BACKLOG = 4 << 20


class _SharedFrames(threading.local):
    """Those of the change that this thread is announcing, so that equal viewers share one."""

    change: Change | None = None
    frames: dict[tuple[Viewer, int | None, bool], str]


_shared = _SharedFrames()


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
        self._viewer: Viewer = SPECTATOR
        self._revision = revision
        self._views = views
        self._unsubscribe: Callable[[], None] = lambda: None
        self._has_left = False
        self._waiting: deque[str | Exception] = deque()
        self._arrival: asyncio.Future[None] | None = None
        self._backlog = 0

    def join(self, token: str | None) -> None:
        """This blocks, and so is for a worker thread."""
        store, id, since = self._store, self._id, self._revision or 0
        self._viewer = viewer_with(token, store, id)
        self._unsubscribe = store.subscribe(id, self._hear, HOST, since=since, on_error=self.fail)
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

    def _hear(self, change: Change) -> None:
        """A frame also has words and views, so it is made from the match and not the change."""
        try:
            match = self._store.get(self._id)
            if match.revision == self._revision:
                return
            frames = {}
            if match.revision == change.revision and len(change.steps) <= 1:
                if _shared.change is not change:
                    _shared.change, _shared.frames = change, {}
                frames = _shared.frames
            if (need := (self._viewer, self._revision, self._views)) not in frames:
                frames[need] = change_json(match, *need)
        except Exception as error:
            self.fail(error)
        else:
            self._revision = match.revision
            self._executor.post(self._queue, frames[need])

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
