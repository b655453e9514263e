"""uvicorn's fast HTTP parser, with its faults mended.

It would keep headers without end, and wait for ever for a request to begin or its head to end. And
when a request offers an upgrade that is not taken, as Java's and curl's offer HTTP/2, it would drop
the body and whatever came with it.
"""

import asyncio
from contextlib import suppress

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from turnfold.api.problems import TooLarge, to_json
from turnfold.core.codec.plain import MAX_ITEM_BYTES
from turnfold.server.connections import make_room
from turnfold.server.problems import problem_of

_PROBLEM = to_json(problem_of(TooLarge("a request's headers may take 1 MiB at most")))
_REFUSAL = (
    "HTTP/1.1 413 Content Too Large\r\nconnection: close\r\n"
    f"content-type: application/problem+json\r\ncontent-length: {len(_PROBLEM)}\r\n\r\n{_PROBLEM}"
).encode()
HEAD_SECONDS = 20.0
"""For the first request's head. Later ones have the keep-alive timeout."""
_LINGER_SECONDS = 5.0
_INVALID = "Invalid HTTP request received."
_FRAMING = (b"content-length", b"transfer-encoding")


class HttpProtocol(HttpToolsProtocol):
    """An HTTP protocol for uvicorn, with the limits on connections that `turnfold serve` has.

    Pass it as `uvicorn.run(app, http=HttpProtocol)`. A request's headers may take 1 MiB. A
    connection has 20 seconds to send those of its first request, and uvicorn's keep-alive timeout
    for each later one. When connections use three quarters of the limit on open files, the address
    with the most loses some, the silent ones first.
    """

    _head_size: int | None = 0
    """How much of a request's line and headers has come. It is None during a body."""
    _is_declining = False
    """Whether the app has a request whose body the parser has skipped, expecting an upgrade."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.timeout_keep_alive_task = self.loop.call_later(HEAD_SECONDS, transport.close)
        make_room(self.connections, self)

    def data_received(self, data: bytes) -> None:
        if self._head_size is not None:
            was_refused = self._head_size > MAX_ITEM_BYTES
            self._head_size += len(data)
            if self._head_size > MAX_ITEM_BYTES:
                if not was_refused:
                    self.transport.write(_REFUSAL)
                    # To close while the client is still sending would lose it the answer.
                    self.loop.call_later(_LINGER_SECONDS, self.transport.close)
                return
        try:
            self._parse(data)
        except HttpParserError:
            self.logger.warning(_INVALID)
            self.send_400_response(_INVALID)

    def on_headers_complete(self) -> None:
        if self._is_declining:
            self._is_declining = False
            return
        if self.timeout_keep_alive_task:  # uvicorn would stop it at a request's first byte.
            self.timeout_keep_alive_task.cancel()
            self.timeout_keep_alive_task = None
        self._head_size, previous = None, self.cycle
        super().on_headers_complete()
        # uvicorn starts a cycle for every request but a WebSocket's.
        self._is_declining = self.parser.should_upgrade() and self.cycle is not previous

    def on_message_complete(self) -> None:
        if not self._is_declining:
            self._head_size = 0
            super().on_message_complete()

    def _parse(self, data: bytes | memoryview) -> None:
        """If uvicorn parsed, it would not say where an upgrade began."""
        while True:
            try:
                return self.parser.feed_data(data)
            except HttpParserUpgrade as upgrade:
                if not self._is_declining:
                    return self.handle_websocket_upgrade()
                data = memoryview(data)[upgrade.args[0] :]
            self._decline_upgrade()

    def _decline_upgrade(self) -> None:
        """Ignore the offer (RFC 9110, 7.8): a new parser gets a head that only frames the body."""
        self.headers[:] = [header for header in self.headers if header[0] != b"upgrade"]
        framing = [b"%s: %s\r\n" % header for header in self.headers if header[0] in _FRAMING]
        self.parser = HttpRequestParser(self)
        with suppress(AttributeError):  # As uvicorn sets it, from httptools 0.6.3.
            self.parser.set_dangerous_leniencies(lenient_data_after_close=True)
        self.parser.feed_data(b"POST / HTTP/1.1\r\n%s\r\n" % b"".join(framing))
