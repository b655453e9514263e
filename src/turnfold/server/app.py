"""The ASGI app: its routes, and the life of the service behind them."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from functools import partial

from starlette.applications import Starlette
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from turnfold.core.errors import SetupError, brief
from turnfold.server import pages, routes, sockets
from turnfold.server.catalog import Catalog
from turnfold.server.limits import RateLimit
from turnfold.server.problems import refusal
from turnfold.server.service import Service
from turnfold.stores import Store

DEFAULT_STORE = "sqlite:///turnfold.db"
DEFAULT_RATE_LIMIT = 120
DEFAULT_OPTIONAL_LIMIT = 30


class _Endpoint:
    """A handler as a bare ASGI app. Starlette would wrap a function, at a cost to every move."""

    def __init__(self, handler: Callable[[Request], Awaitable[Response]]) -> None:
        self._handler = handler

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        response = await self._handler(Request(scope, receive))
        await response(scope, receive, send)


_MATCH = "/api/matches/{id}"
_ROUTES = [
    Route(path, _Endpoint(handler), methods=[method], name=handler.__name__)
    for method, path, handler in [
        ("POST", f"{_MATCH}/actions", routes.play),
        ("GET", _MATCH, routes.look),
        ("GET", f"{_MATCH}/log", routes.log),
        ("POST", f"{_MATCH}/take-back", routes.take_back),
        ("GET", f"{_MATCH}/save", routes.save),
        ("POST", "/api/matches", routes.create),
        ("GET", "/api/games", pages.games),
        ("GET", "/api/games/{name}/renderer.js", pages.renderer),
        ("GET", "/openapi.json", pages.openapi),
        ("GET", "/static/{name}", pages.static),
        ("GET", "/", pages.static),
    ]
]


class Server(Starlette):
    """Get one from `create_app`."""

    def __init__(self, start: Callable[[], Service], origins: list[str]) -> None:
        live = WebSocketRoute(f"{_MATCH}/live", sockets.live)
        super().__init__(routes=[*_ROUTES, live], lifespan=self._lifespan)
        self.router.redirect_slashes = False
        self._origins = origins
        self._start = start
        # Started now, since no lifespan event reaches an app that is mounted in another.
        self.service = start()

    def build_middleware_stack(self) -> ASGIApp:
        """One layer turns errors into problems. CORS is outside it, so a page can read them."""
        app: ASGIApp = self._answer
        for kind, arguments, settings in reversed(self.user_middleware):
            app = kind(app, *arguments, **settings)
        if not self._origins:
            return app
        return CORSMiddleware(
            app,
            allow_origins=self._origins,
            allow_methods=["GET", "POST"],
            allow_headers=["Authorization", "Content-Type"],
            expose_headers=["Content-Disposition", "Location", "Retry-After"],
        )

    def close(self) -> None:
        """Stop the bots, and close the store unless it was passed in open."""
        self.service.close()

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self.router.app(scope, receive, send)
        except Exception as error:
            if scope["type"] != "http":
                raise
            await refusal(error)(scope, receive, send)

    @asynccontextmanager
    async def _lifespan(self, _: Starlette) -> AsyncIterator[None]:
        if self.service.is_closed:  # One app may be run again, as test clients do.
            self.service = await asyncio.to_thread(self._start)
        try:
            yield
        finally:
            await asyncio.to_thread(self.close)


def create_app(
    store: str | Store = DEFAULT_STORE,
    *,
    games: Iterable[object] = (),
    allow_origins: Iterable[str] = (),
    rate_limit: int = DEFAULT_RATE_LIMIT,
    optional_limit: int = DEFAULT_OPTIONAL_LIMIT,
) -> Server:
    """An ASGI app that serves the matches in a store, given by its URL or already open.

    `games` are offered beside the installed ones. `allow_origins` are the other origins whose
    pages may call the API. `rate_limit` is how many matches one address may create in a minute,
    and `optional_limit` how many optional actions one seat may take. 0 lifts either limit.
    """
    origins = [allow_origins] if isinstance(allow_origins, str) else allow_origins
    matches = RateLimit(rate_limit, "one address may create {} matches")
    optional = RateLimit(optional_limit, "one seat may take {} optional actions")
    start = partial(Service, store, Catalog(games), matches, optional)
    return Server(start, [_origin(text) for text in origins])


def _origin(text: str) -> str:
    """As a browser sends it. Any other spelling would never match, and nobody would be told."""
    origin = text.lower().removesuffix("/")
    if not re.fullmatch(r"\*|[a-z][a-z0-9+.-]*://[^\s/?#@*]+", origin):
        raise SetupError(f"an origin is written like http://localhost:5173, not {brief(text)}")
    return re.sub(r"^(http://.*):80$|^(https://.*):443$", r"\1\2", origin)
