"""One socket's subscription to a match, and the frames that wait for it."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, cast

from turnfold.api.problems import Unauthorized
from turnfold.api.responses import change_json, log_json, viewer_in
from turnfold.core.listeners import Change
from turnfold.core.match import Match
from turnfold.core.seats import Seat, Viewer
from turnfold.server.executor import Executor
from turnfold.stores import Room, Store
from turnfold.web.wire import Views, step_data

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
        self.by_kind: dict[tuple[Viewer, Views], _Frame] = {}


_latest = _LatestFrames()


class Subscriber:
    """Any thread may hand it a frame, and none ever waits for it."""

    def __init__(
        self,
        store: Store,
        room: Room,
        seat: Seat | None,
        executor: Executor,
        revision: int | None,
        views: Views,
    ) -> None:
        self.overflow: asyncio.Future[None] = executor.loop.create_future()
        """Done once too much waits for the client."""
        self._store = store
        self._id = room.id
        self._viewer = viewer_in(seat)
        self._occupant = None if seat is None else room.seats[seat]
        self._data_of = partial(step_data, room.match.game, room.match.names, self._viewer)
        self._executor = executor
        self._revision = revision
        self._views = views
        self._folded: tuple[int, int, Any] = -1, 0, None
        """A revision, its count of steps, and the view after them if the client wants views."""
        self._endings: list[Callable[[], None]] = []
        self._has_left = False
        self._waiting: deque[str | Exception] = deque()
        self._arrival: asyncio.Future[None] | None = None
        self._backlog = 0

    def join(self, room: Room) -> None:
        """This blocks, and so is for a worker thread, which also builds what the client lacks."""
        store, id, viewer, since = self._store, self._id, self._viewer, self._revision
        if since != room.match.revision:
            self._revision, text = self._render_log(room.match)
            self._executor.post(self._queue, text)
        self._endings.append(
            store.subscribe(
                id,
                self._hear,
                viewer,
                since=self._revision,
                on_error=self.fail,
                occupant=self._occupant,
            )
        )
        if isinstance(viewer, int):
            self._endings.append(store.mark_connected(id, viewer))
        if self._has_left:  # While this waited for a thread.
            self.leave()

    def leave(self) -> None:
        self._has_left = True
        for end in self._endings:
            end()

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
        if self._revision is not None and change.revision <= self._revision:
            return
        if self._revision == 0 and change.keep == 0:  # To a store, 0 also means no log at all.
            change = Change(change.revision, 1, change.steps[1:])
        frame = _latest.by_kind.get(kind := (self._viewer, self._views))
        if not (frame and frame.change is change and frame.since == self._revision):
            try:
                frame = _Frame(change, self._revision, *self._render(change))
            except Exception as error:
                self.fail(error)
                return
            if len(frame.text) < _MAX_SHARED:
                _latest.by_kind[kind] = frame
        self._revision = frame.revision
        self._executor.post(self._queue, frame.text)

    def _render(self, change: Change) -> tuple[int, str]:
        revision, count, view = self._folded
        if self._views and (revision, count) != (self._revision, change.keep):
            room, held = self._store.room(self._id), self._occupant
            # It may be further on than the change, and the seat may be another's by then.
            if held and room.seats[cast(Seat, self._viewer)].number != held.number:
                raise Unauthorized(f"seat {self._viewer} has changed hands")
            return self._render_log(room.match)
        self._folded = change.revision, change.keep + len(change.steps), view
        steps = (self._data_of(step, view, self._views == "patch") for step in change.steps)
        return change.revision, change_json(change, steps, bool(self._views))

    def _render_log(self, match: Match[Any]) -> tuple[int, str]:
        text = log_json(match, self._viewer, self._revision, self._views)
        if self._views:
            self._folded = match.revision, len(match.steps), match.view(self._viewer)
        return match.revision, text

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
