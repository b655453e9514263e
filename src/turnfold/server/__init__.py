"""The HTTP API and the web table, as an ASGI app. docs/http.md is the reference."""

from turnfold.server.app import create_app

__all__ = ["create_app"]
