"""Receiving and sending one frame of a WebSocket."""

import asyncio

from starlette.websockets import WebSocket, WebSocketDisconnect

from turnfold.api.problems import TooSlow

SEND_SECONDS = 20.0
STOPPED_READING = "this client stopped reading: connect again, with your revision"


async def next_frame(socket: WebSocket) -> bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("bytes") or (message.get("text") or "").encode()


async def send_frame(socket: WebSocket, text: str) -> None:
    try:
        async with asyncio.timeout(SEND_SECONDS):
            await socket.send_text(text)
    except TimeoutError:
        raise TooSlow(STOPPED_READING) from None
    except RuntimeError:  # The client has just left.
        raise WebSocketDisconnect from None
