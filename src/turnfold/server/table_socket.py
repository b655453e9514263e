"""A WebSocket that holds a whole table: a push has all that it takes to draw, and a frame moves.

Nothing is queued for it. It is woken, and then builds one push from the room as it stands. So a
client that reads slowly gets fewer and larger pushes. Spectators of a match share a push.
"""

import asyncio
import json
import math
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any, NamedTuple

from starlette.websockets import WebSocket

from turnfold.api import responses
from turnfold.api.problems import BadRequest, to_json
from turnfold.api.requests import MOVE_FRAME
from turnfold.core.seats import Seat
from turnfold.server.auth import Caller
from turnfold.server.frames import next_frame, send_frame
from turnfold.server.problems import log_fault, problem_of
from turnfold.server.routes import change_for_seat, submit
from turnfold.server.service import Service, is_short_log
from turnfold.server.shared_pushes import Push
from turnfold.stores import Occupant, Room
from turnfold.web.wire import Views

PRESENCE_SECONDS = 2.0
"""How often it asks who is connected, since other processes do not announce that."""
HEARTBEAT_SECONDS = 15.0


class Wanted(NamedTuple):
    revision: int | None
    views: Views
    drawing: bool


class TableSocket:
    def __init__(
        self,
        socket: WebSocket,
        service: Service,
        caller: Caller,
        room: Room,
        seat: Seat | None,
        wanted: Wanted,
    ) -> None:
        self._socket, self._service, self._id = socket, service, room.id
        self._caller = caller._replace(is_seated=seat is not None)
        self._seat, self._wanted = seat, wanted
        self._occupant: Occupant | None = None if seat is None else room.seats[seat]
        self._executor = service.executor
        self._woken = asyncio.Event()
        self._error: Exception | None = None
        self._table = self._heartbeat = ""
        self._connected: tuple[Seat, ...] = ()
        self._asked_at = -math.inf
        self._endings = ExitStack()
        self._has_left = False

    async def run(self) -> None:
        """Until the client leaves, or something fails."""
        tasks: list[asyncio.Task[None]] = []
        try:
            await self._service.read(self._caller, self._id, self._join)
            tasks += map(asyncio.create_task, (self._push(), self._take_moves()))
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for error in [task.exception() for task in done]:
                raise error or RuntimeError
        finally:
            self._has_left = True
            self._endings.close()
            for task in tasks:
                task.cancel()

    def fail(self, error: Exception) -> None:
        """Any thread may call this."""
        self._error = error
        self._wake()

    def _wake(self, _: object = None) -> None:
        self._executor.post(self._woken.set)

    def _join(self) -> None:
        store, viewer = self._service.store, responses.viewer_in(self._seat)
        hooks: dict[str, Any] = {"on_error": self.fail, "on_room": self._wake}
        self._keep(store.subscribe(self._id, self._wake, viewer, occupant=self._occupant, **hooks))
        if self._seat is not None:
            self._keep(store.mark_connected(self._id, self._seat))

    def _keep(self, end: Callable[[], None]) -> None:
        self._endings.callback(end)
        if self._has_left:  # While this waited for a thread.
            end()

    async def _push(self) -> None:
        service, caller = self._service, self._caller
        while True:
            self._woken.clear()
            if self._error:
                raise self._error
            frame = await service.read(caller, self._id, self._frame_if_short)
            if isinstance(frame, Room):
                since, views, _ = self._wanted
                frame = await service.read_log(
                    caller, frame, since, views, partial(self._frame, frame)
                )
            if frame:
                await send_frame(self._socket, frame)
            await self._await_news()

    def _frame_if_short(self) -> str | Room | None:
        """The room, if the frame is long work. What woke the socket is in memory already."""
        room, (since, views, _) = self._service.load(self._id, fresh=not self._table), self._wanted
        return self._frame(room) if is_short_log(room, since, views) else room

    def _ask_who_is_connected(self) -> bool:
        """Whether that has changed."""
        before, self._connected = self._connected, self._service.store.connected(self._id)
        self._asked_at = time.monotonic()
        return self._connected != before

    async def _await_news(self) -> None:
        """It loads no match, so an idle one may leave memory."""
        quiet = 0.0
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(PRESENCE_SECONDS):
                    await self._woken.wait()
                    return
            if await self._service.read(self._caller, self._id, self._ask_who_is_connected):
                return
            if (quiet := quiet + PRESENCE_SECONDS) > HEARTBEAT_SECONDS:
                quiet = 0.0
                await send_frame(self._socket, f'{self._heartbeat},"table":{self._table}}}')

    def _frame(self, room: Room) -> str | None:
        """None if the client has all of it."""
        seat, held = self._seat, self._occupant
        if held and seat is not None:
            room.check_held(seat, held)
        if len(self._connected) < sum(not each.bot for each in room.seats) or (
            time.monotonic() - self._asked_at > PRESENCE_SECONDS
        ):
            self._ask_who_is_connected()
        push = self._built(room) if held else self._shared(room)
        if push.table == self._table:
            return None
        self._table, self._wanted = push.table, self._wanted._replace(revision=push.revision)
        self._heartbeat = f'{{"revision":{push.revision},"keep":{len(room.match.steps)},"steps":[]'
        return push.frame

    def _shared(self, room: Room) -> Push:
        audience = self._id, self._wanted
        basis = room.match.revision, room.seats, room.undo_request, self._connected
        return self._service.shared_pushes.get(audience, basis, partial(self._built, room))

    def _built(self, room: Room) -> Push:
        since, views, drawing = self._wanted
        table = to_json(responses.table_data(room, self._seat, self._connected, drawing))
        change = responses.log_json(room.match, responses.viewer_in(self._seat), since, views)
        return Push(room.match.revision, f'{change[:-1]},"table":{table}}}', table)

    async def _take_moves(self) -> None:
        while True:
            raw = await next_frame(self._socket)
            job = partial(self._move, raw)
            answer = await self._service.change(self._caller, self._id, raw, job)
            await send_frame(self._socket, to_json(answer))

    def _move(self, raw: bytes) -> dict[str, Any]:
        """A frame with no key to answer to ends the socket."""
        try:
            move = MOVE_FRAME.read(raw)
        except BadRequest as error:
            with suppress(ValueError, RecursionError, LookupError, TypeError):
                if isinstance(key := json.loads(raw)["key"], str):
                    return {"key": key, **problem_of(error)}
            raise
        try:
            revision = change_for_seat(self._service, self._caller, self._id, move.copy, submit)
        except Exception as error:
            log_fault(error, "a move")
            return {"key": move["key"], **problem_of(error)}
        return {"key": move["key"], "revision": revision}
