"""uvicorn's fast HTTP parser, with the limit that it lacks: it would keep headers without end."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from turnfold.core.codec.plain import MAX_ITEM_BYTES
from turnfold.server.problems import TooLarge, problem_of, to_json

_PROBLEM = to_json(problem_of(TooLarge("a request's headers may take 1 MiB at most")))
_REFUSAL = (
    "HTTP/1.1 413 Content Too Large\r\nconnection: close\r\n"
    f"content-type: application/problem+json\r\ncontent-length: {len(_PROBLEM)}\r\n\r\n{_PROBLEM}"
).encode()
_LINGER_SECONDS = 5.0


class Protocol(HttpToolsProtocol):
    _head_size: int | None = 0
    """How much of a request's line and headers has come. It is None during a body."""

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
        super().data_received(data)

    def on_headers_complete(self) -> None:
        self._head_size = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_size = 0
        super().on_message_complete()
