"""The WebSocket: one frame in, then a frame out for each change."""

import asyncio
import contextlib
import time
from collections.abc import Iterator
from functools import partial

from starlette.websockets import WebSocket, WebSocketDisconnect

from turnfold.api.problems import TooSlow, to_json
from turnfold.api.requests import FIRST_FRAME, LARGE_BYTES, views_in
from turnfold.server.auth import Caller
from turnfold.server.frames import SEND_SECONDS, STOPPED_READING, next_frame
from turnfold.server.limits import address_of
from turnfold.server.problems import log_fault, problem_of
from turnfold.server.service import Failable, Service
from turnfold.server.subscriber import Subscriber
from turnfold.server.table_socket import TableSocket, Wanted

FIRST_FRAME_SECONDS = 10.0
_CLOSE_SECONDS = 1.0


async def live(socket: WebSocket) -> None:
    service: Service = socket.app.service
    with contextlib.suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            await _serve(socket, service, socket.path_params["id"])
        except WebSocketDisconnect:
            raise
        except Exception as error:
            if not service.is_closed:
                log_fault(error, "a subscription")
            await _end_with(socket, error)


async def _serve(socket: WebSocket, service: Service, id: str) -> None:
    raw = await _first_frame(socket)
    read = partial(FIRST_FRAME.read, raw)
    if len(raw) > LARGE_BYTES:
        stranger = Caller(address_of(socket))
        asked = await service.run_long(stranger, "large", read, len(raw))
    else:
        asked = await service.executor.run(socket, read)
    del raw, read
    views = views_in(socket.query_params.get("views")) or views_in(asked["views"])
    caller, since = await service.caller(socket, asked["token"]), asked["revision"] or None
    room, seat = await service.watched(caller, id)
    if asked["table"]:
        wanted = Wanted(since, views, bool(asked["drawing"]))
        table = TableSocket(socket, service, caller, room, seat, wanted)
        del room  # A socket that stays open keeps no match in memory.
        with _registered(service, table):
            return await table.run()
    subscriber = Subscriber(service, room, seat, since, views)
    with _registered(service, subscriber):
        try:
            await service.read_log(caller, room, since, views, partial(subscriber.join, room))
            del room
            await _Pusher(socket, subscriber).run()
        finally:
            subscriber.leave()


@contextlib.contextmanager
def _registered(service: Service, subscriber: Failable) -> Iterator[None]:
    service.subscribers.add(subscriber)
    try:
        yield
    finally:
        service.subscribers.discard(subscriber)


class _Pusher:
    """Sends frames until the client leaves or falls behind. A timer for each would cost more."""

    def __init__(self, socket: WebSocket, subscriber: Subscriber) -> None:
        self._socket = socket
        self._subscriber = subscriber
        self._sending_since: float | None = None

    async def run(self) -> None:
        tasks = [asyncio.create_task(self._push()), asyncio.create_task(self._notice_leaving())]
        ends = [*tasks, self._subscriber.overflow]
        try:
            while not any(end.done() for end in ends) and (time_left := self._time_left()) > 0:
                await asyncio.wait(ends, timeout=time_left, return_when=asyncio.FIRST_COMPLETED)
            for error in [task.exception() for task in tasks if task.done()]:
                raise error or WebSocketDisconnect
            raise TooSlow(STOPPED_READING)
        finally:
            for task in tasks:
                task.cancel()

    def _time_left(self) -> float:
        since = self._sending_since
        return SEND_SECONDS if since is None else since + SEND_SECONDS - time.monotonic()

    async def _push(self) -> None:
        while True:
            frame = await self._subscriber.next_frame()
            self._sending_since = time.monotonic()
            await self._socket.send({"type": "websocket.send", "text": frame})
            self._sending_since = None

    async def _notice_leaving(self) -> None:
        while (await self._socket.receive())["type"] != "websocket.disconnect":
            pass


async def _first_frame(socket: WebSocket) -> bytes:
    try:
        async with asyncio.timeout(FIRST_FRAME_SECONDS):
            return await next_frame(socket)
    except TimeoutError:
        raise TooSlow("send a first frame, which is {} for a spectator") from None


async def _end_with(socket: WebSocket, error: Exception) -> None:
    problem = problem_of(error)
    # A client that has stopped reading, or has just left, cannot be told.
    with contextlib.suppress(TimeoutError, RuntimeError):
        async with asyncio.timeout(_CLOSE_SECONDS):
            await socket.send_text(to_json(problem))
            await socket.close(4000 + problem["status"], problem["code"])
