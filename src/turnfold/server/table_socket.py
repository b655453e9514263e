"""A WebSocket that holds a whole table: a push has all that it takes to draw, and a frame moves.

Nothing is queued for it. It is woken, and then builds one push from the room as it stands. So a
client that reads slowly gets fewer and larger pushes, and costs nobody else memory or time.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any, NamedTuple

from starlette.websockets import WebSocket

from turnfold.core.seats import Seat
from turnfold.server import responses
from turnfold.server.auth import Caller
from turnfold.server.frames import next_frame, send_frame
from turnfold.server.problems import Unauthorized, log_fault, problem_of, to_json
from turnfold.server.requests import MOVE_FRAME
from turnfold.server.routes import change_for_seat, submit
from turnfold.server.service import Service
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
        self._socket, self._service, self._caller, self._id = socket, service, caller, room.id
        self._seat, self._wanted = seat, wanted
        self._occupant: Occupant | None = None if seat is None else room.seats[seat]
        self._executor = service.executor
        self._woken = asyncio.Event()
        self._error: Exception | None = None
        self._table = ""
        self._connected: tuple[Seat, ...] = ()
        self._sent_at = 0.0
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
            room, (since, views, _) = await service.room(caller, self._id), self._wanted
            frame = await service.read_log(caller, room, since, views, partial(self._frame, room))
            del room  # A socket that stays open keeps no match in memory.
            if frame:
                await send_frame(self._socket, frame)
                self._sent_at = time.monotonic()
            await self._await_news()

    async def _await_news(self) -> None:
        ask = partial(self._service.store.connected, self._id)
        while not self._is_heartbeat_due():
            with suppress(TimeoutError):
                async with asyncio.timeout(PRESENCE_SECONDS):
                    await self._woken.wait()
                    return
            if await self._service.read(self._caller, self._id, ask) != self._connected:
                return

    def _is_heartbeat_due(self) -> bool:
        return time.monotonic() - self._sent_at > HEARTBEAT_SECONDS

    def _frame(self, room: Room) -> str | None:
        """None if the client has all of it."""
        seat, held, (since, views, drawing) = self._seat, self._occupant, self._wanted
        if held and seat is not None and room.seats[seat].number != held.number:
            raise Unauthorized(f"seat {seat} has changed hands")
        self._connected = self._service.store.connected(self._id)
        table = to_json(responses.table_data(room, seat, self._connected, drawing))
        if table == self._table and not self._is_heartbeat_due():
            return None
        change = responses.log_json(room.match, responses.viewer_in(seat), since, views)
        self._table, self._wanted = table, self._wanted._replace(revision=room.match.revision)
        return f'{change[:-1]},"table":{table}}}'

    async def _take_moves(self) -> None:
        while True:
            raw = await next_frame(self._socket)
            job = partial(self._move, raw)
            answer = await self._service.change(self._caller, self._id, raw, job)
            await send_frame(self._socket, to_json(answer))

    def _move(self, raw: bytes) -> dict[str, Any]:
        """A frame that cannot be read has no key to answer to, and so ends the socket."""
        move = MOVE_FRAME.read(raw)
        try:
            revision = change_for_seat(self._service, self._caller, self._id, move.copy, submit)
        except Exception as error:
            log_fault(error, "a move")
            return {"key": move["key"], **problem_of(error)}
        return {"key": move["key"], "revision": revision}
