"""The ASGI app: its routes, and the life of the service behind them."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from functools import partial

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp

from turnfold.core.errors import SetupError, TurnfoldError, brief
from turnfold.server import pages, routes, sockets
from turnfold.server.limits import RateLimit
from turnfold.server.offer import Offer
from turnfold.server.problems import refuse
from turnfold.server.service import Service
from turnfold.stores import Store

DEFAULT_STORE = "sqlite:///turnfold.db"
DEFAULT_RATE_LIMIT = 120

_MATCH = "/api/matches/{id}"
_ROUTES = [
    Route(f"{_MATCH}/actions", routes.play, methods=["POST"]),
    Route(_MATCH, routes.look),
    Route(f"{_MATCH}/log", routes.log),
    Route(f"{_MATCH}/take-back", routes.take_back, methods=["POST"]),
    Route(f"{_MATCH}/save", routes.save),
    WebSocketRoute(f"{_MATCH}/live", sockets.live),
    Route("/api/matches", routes.create, methods=["POST"]),
    Route("/api/games", pages.games),
    Route("/api/games/{name}/renderer.js", pages.renderer),
    Route("/openapi.json", pages.openapi),
    Route("/static/{name}", pages.static),
    Route("/", pages.static),
]


class Server(Starlette):
    """Get one from `create_app`."""

    def __init__(self, start: Callable[[], Service], origins: list[str]) -> None:
        super().__init__(
            routes=_ROUTES,
            exception_handlers=dict.fromkeys((HTTPException, TurnfoldError, Exception), refuse),
            lifespan=self._lifespan,
        )
        self.router.redirect_slashes = False
        self._origins = origins
        self._start = start
        # Started now, since no lifespan event reaches an app that is mounted in another.
        self.service = start()

    def build_middleware_stack(self) -> ASGIApp:
        """CORS goes outside the handler of last resort, so that a page can read a 500 too."""
        app = super().build_middleware_stack()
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
) -> Server:
    """An ASGI app that serves the matches in a store, given by its URL or already open.

    `games` are offered beside the installed ones. `allow_origins` are the other origins whose
    pages may call the API. `rate_limit` is how many matches one address may create in a minute,
    or 0 for no limit.
    """
    origins = [allow_origins] if isinstance(allow_origins, str) else allow_origins
    start = partial(Service, store, Offer(games), RateLimit(rate_limit))
    return Server(start, [_origin(text) for text in origins])


def _origin(text: str) -> str:
    """As a browser sends it. Any other spelling would never match, and nobody would be told."""
    origin = text.lower().removesuffix("/")
    if not re.fullmatch(r"\*|[a-z][a-z0-9+.-]*://[^\s/?#@*]+", origin):
        raise SetupError(f"an origin is written like http://localhost:5173, not {brief(text)}")
    return re.sub(r"^(http://.*):80$|^(https://.*):443$", r"\1\2", origin)
