"""The WebSocket: one frame in, then a frame out for each change."""

import asyncio
import contextlib

from starlette.websockets import WebSocket, WebSocketDisconnect

from turnfold.server.bodies import GREETING, switch_in
from turnfold.server.hub import Subscriber, fell_behind
from turnfold.server.problems import TooSlow, problem_of, to_json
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
    greeting = await service.workers.run(socket, lambda: GREETING.read(raw))
    views = switch_in("views", socket.query_params.get("views")) or bool(greeting["views"])
    subscriber = Subscriber(greeting["revision"] or None, views)
    listening = asyncio.create_task(_notice_leaving(socket, subscriber))
    try:
        await service.subscribe(id, greeting["token"], subscriber)
        while True:
            frame = await subscriber.next_frame()
            try:
                async with asyncio.timeout(SEND_SECONDS):
                    await socket.send_text(frame)
            except TimeoutError:
                raise fell_behind() from None
    finally:
        listening.cancel()
        service.unsubscribe(id, subscriber)


async def _greeting(socket: WebSocket) -> bytes:
    try:
        async with asyncio.timeout(GREETING_SECONDS):
            message = await socket.receive()
    except TimeoutError:
        raise TooSlow("send a first frame, which is {} for a spectator") from None
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("bytes") or (message.get("text") or "").encode()


async def _notice_leaving(socket: WebSocket, subscriber: Subscriber) -> None:
    while (await socket.receive())["type"] != "websocket.disconnect":
        pass
    subscriber.send(WebSocketDisconnect())


async def _end_with(socket: WebSocket, error: Exception) -> None:
    problem = problem_of(error)
    # A client that has stopped reading, or has just left, cannot be told.
    with contextlib.suppress(TimeoutError, RuntimeError):
        async with asyncio.timeout(_FAREWELL_SECONDS):
            await socket.send_text(to_json(problem))
            await socket.close(4000 + problem["status"], problem["code"])
