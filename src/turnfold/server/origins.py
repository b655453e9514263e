"""Which pages may call the API, and which of those may act as the user who is logged in."""

import re
from collections.abc import Iterable

from starlette.middleware.cors import CORSMiddleware
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from turnfold.core.errors import SetupError, brief


class Origins:
    def __init__(self, allowed: Iterable[str]) -> None:
        given = {*map(_read, [allowed] if isinstance(allowed, str) else allowed)}
        self._allows_any = "*" in given
        self._named = given - {"*"}

    def is_trusted(self, connection: HTTPConnection) -> bool:
        """Whether it comes from our own page, from a named origin, or from no page at all."""
        headers = connection.headers
        if (origin := headers.get("origin")) is None or origin in self._named:
            return True
        # No page can set this header, and it holds behind a proxy that rewrites Host.
        if site := headers.get("sec-fetch-site"):
            return site == "same-origin"
        is_secure = connection.scope.get("scheme") in ("https", "wss")
        schemes = ["https"] if is_secure else ["http", "https"]  # A proxy may have ended TLS.
        hosts = headers.get("host"), headers.get("x-forwarded-host", "").partition(",")[0].strip()
        return any(origin == _usual(f"{it}://{host}") for it in schemes for host in hosts if host)

    def is_allowed(self, connection: HTTPConnection) -> bool:
        return self._allows_any or self.is_trusted(connection)

    def with_cors(self, app: ASGIApp) -> ASGIApp:
        """Only a named origin may send cookies."""
        if not (self._named or self._allows_any):
            return app
        named = _cors(app, sorted(self._named), credentials=True)
        others = _cors(app, ["*"] * self._allows_any, credentials=False)

        async def by_origin(scope: Scope, receive: Receive, send: Send) -> None:
            origin = scope["type"] == "http" and HTTPConnection(scope).headers.get("origin")
            await (named if origin in self._named else others)(scope, receive, send)

        return by_origin


def _cors(app: ASGIApp, origins: list[str], credentials: bool) -> ASGIApp:
    return CORSMiddleware(
        app,
        allow_origins=origins,
        allow_credentials=credentials,
        allow_methods=["GET", "POST"],
        allow_headers=["Authorization", "Content-Type"],
        expose_headers=["Content-Disposition", "Location", "Retry-After"],
    )


def _read(text: str) -> str:
    """Any other spelling than a browser's would never match, and nobody would be told."""
    origin = _usual(text.removesuffix("/"))
    if not re.fullmatch(r"\*|[a-z][a-z0-9+.-]*://[^\s/?#@*]+", origin):
        raise SetupError(f"an origin is written like http://localhost:5173, not {brief(text)}")
    return origin


def _usual(origin: str) -> str:
    return re.sub(r"^(http://.*):80$|^(https://.*):443$", r"\1\2", origin.lower())
