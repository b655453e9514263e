"""The WebSocket: one frame in, then a frame out for each change."""

import asyncio
import contextlib
import time

from starlette.websockets import WebSocket, WebSocketDisconnect

from turnfold.server.hub import Subscriber
from turnfold.server.problems import TooSlow, problem_of, to_json
from turnfold.server.requests import GREETING, switch_in
from turnfold.server.service import Service

GREETING_SECONDS = 10.0
SEND_SECONDS = 20.0
_FAREWELL_SECONDS = 1.0


async def live(socket: WebSocket) -> None:
    with contextlib.suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            await _serve(socket, socket.app.service, socket.path_params["id"])
        except WebSocketDisconnect:
            raise
        except Exception as error:
            await _end_with(socket, error)


async def _serve(socket: WebSocket, service: Service, id: str) -> None:
    raw = await _greeting(socket)
    greeting = await service.executor.run(socket, lambda: GREETING.read(raw))
    views = switch_in("views", socket.query_params.get("views")) or bool(greeting["views"])
    subscriber = Subscriber(service.executor, greeting["revision"] or None, views)
    try:
        await service.subscribe(id, greeting["token"], subscriber)
        await _Pusher(socket, subscriber).run()
    finally:
        service.unsubscribe(id, subscriber)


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
            while not any(end.done() for end in ends) and (patience := self._patience()) > 0:
                await asyncio.wait(ends, timeout=patience, return_when=asyncio.FIRST_COMPLETED)
            for error in [task.exception() for task in tasks if task.done()]:
                raise error or WebSocketDisconnect
            raise TooSlow("this client stopped reading: connect again, with your revision")
        finally:
            for task in tasks:
                task.cancel()

    def _patience(self) -> float:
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


async def _greeting(socket: WebSocket) -> bytes:
    try:
        async with asyncio.timeout(GREETING_SECONDS):
            message = await socket.receive()
    except TimeoutError:
        raise TooSlow("send a first frame, which is {} for a spectator") from None
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("bytes") or (message.get("text") or "").encode()


async def _end_with(socket: WebSocket, error: Exception) -> None:
    problem = problem_of(error)
    # A client that has stopped reading, or has just left, cannot be told.
    with contextlib.suppress(TimeoutError, RuntimeError):
        async with asyncio.timeout(_FAREWELL_SECONDS):
            await socket.send_text(to_json(problem))
            await socket.close(4000 + problem["status"], problem["code"])
