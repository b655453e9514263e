"""The HTTP API and the web table, as an ASGI app. docs/reference/http.md is the reference."""

from typing import TYPE_CHECKING, Any

from turnfold.server.app import create_app

__all__ = ["HttpProtocol", "create_app"]

if TYPE_CHECKING:
    from turnfold.server.protocol import HttpProtocol
else:

    def __getattr__(name: str) -> Any:
        """An app may be served by something other than uvicorn."""
        if name != "HttpProtocol":
            raise AttributeError(f"module 'turnfold.server' has no attribute {name!r}")
        from turnfold.server.protocol import HttpProtocol

        return HttpProtocol
