"""One socket's subscription to a match, and the frames that wait for it."""

import asyncio
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, cast

from turnfold.api.responses import change_json, log_json, viewer_in
from turnfold.core.listeners import Change
from turnfold.core.match import Match
from turnfold.core.seats import Seat
from turnfold.server.service import Service
from turnfold.server.shared_pushes import Push
from turnfold.stores import Room
from turnfold.web.wire import Views, step_data

MAX_BACKLOG = 4 << 20


class Subscriber:
    """Any thread may hand it a frame, and none ever waits for it."""

    def __init__(
        self, service: Service, room: Room, seat: Seat | None, revision: int | None, views: Views
    ) -> None:
        self._executor = service.executor
        self.overflow: asyncio.Future[None] = self._executor.loop.create_future()
        """Done once too much waits for the client."""
        self._store, self._shared = service.store, service.shared_pushes
        self._id = room.id
        self._viewer = viewer_in(seat)
        self._occupant = None if seat is None else room.seats[seat]
        self._audience = room.id, seat, self._occupant, views
        """With the occupant, since a push may be built after the seat has changed hands."""
        self._data_of = partial(step_data, room.match.game, room.match.names, self._viewer)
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
            self._revision, text, _ = self._render_log(room.match)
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
        basis = self._revision, change.revision
        try:
            push = self._shared.get(self._audience, basis, partial(self._render, change))
        except Exception as error:
            self.fail(error)
            return
        self._revision = push.revision
        self._executor.post(self._queue, push.frame)

    def _render(self, change: Change) -> Push:
        revision, count, view = self._folded
        if self._views and (revision, count) != (self._revision, change.keep):
            room, held = self._store.room(self._id), self._occupant
            # It may be further on than the change, and the seat may be another's by then.
            if held:
                room.check_held(cast(Seat, self._viewer), held)
            return self._render_log(room.match)
        self._folded = change.revision, change.keep + len(change.steps), view
        steps = (self._data_of(step, view, self._views == "patch") for step in change.steps)
        return Push(change.revision, change_json(change, steps, bool(self._views)))

    def _render_log(self, match: Match[Any]) -> Push:
        text = log_json(match, self._viewer, self._revision, self._views)
        if self._views:
            self._folded = match.revision, len(match.steps), match.view(self._viewer)
        return Push(match.revision, text)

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
