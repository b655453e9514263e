"""The ASGI app: its routes, and the life of the service behind them."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping
from contextlib import asynccontextmanager
from functools import partial

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from turnfold.api.catalog import Catalog
from turnfold.api.problems import Forbidden
from turnfold.api.studies import OPERATIONS
from turnfold.core.errors import SetupError, brief
from turnfold.server import lobby, pages, routes, sockets, studies
from turnfold.server.auth import Authenticate, Login, MayCreate, MayWatch
from turnfold.server.limits import RateLimit
from turnfold.server.origins import Origins
from turnfold.server.problems import refusal
from turnfold.server.service import Service, Settings
from turnfold.stores import Store

DEFAULT_STORE = "sqlite:///turnfold.db"
DEFAULT_RATE_LIMIT = 120
DEFAULT_OPTIONAL_LIMIT = 30


class _Endpoint:
    """A handler as a bare ASGI app. Starlette would wrap a function, at a cost to every move."""

    def __init__(self, handler: Callable[[Request], Awaitable[Response]]) -> None:
        self._handler = handler

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        if request.method == "POST" and not request.app.origins.is_allowed(request):
            raise Forbidden("pages of this origin may not call the API: see --allow-origin")
        response = await self._handler(request)
        await response(scope, receive, send)


def _route(method: str, path: str, handler: Callable[[Request], Awaitable[Response]]) -> Route:
    return Route(path, _Endpoint(handler), methods=[method], name=handler.__name__)


_MATCH = "/api/matches/{id}"
_ROUTES = [
    _route(*each)
    for each in [
        ("POST", f"{_MATCH}/actions", routes.play),
        ("GET", _MATCH, routes.look),
        ("GET", f"{_MATCH}/log", routes.log),
        ("GET", f"{_MATCH}/rules", routes.rules),
        ("GET", f"{_MATCH}/why-not", routes.why_not),
        ("POST", f"{_MATCH}/take-back", routes.take_back),
        ("GET", f"{_MATCH}/save", routes.save),
        ("POST", f"{_MATCH}/undo", routes.undo),
        ("POST", f"{_MATCH}/resign", routes.resign),
        ("POST", f"{_MATCH}/rematch", lobby.rematch),
        ("POST", f"{_MATCH}/join", lobby.join),
        ("POST", "/api/matches", lobby.create),
        ("GET", "/api/matches", lobby.mine),
        *(("POST", f"/api/studies/{name}", studies.work) for name in OPERATIONS),
        ("GET", "/api/games", pages.games),
        ("GET", "/api/games/{name}/renderer.js", pages.renderer),
        ("GET", "/openapi.json", pages.openapi),
        ("GET", "/static/{name}", pages.static),
        ("GET", "/", pages.static),
    ]
]


class Server(Starlette):
    """The ASGI app that `create_app` returns."""

    def __init__(self, start: Callable[[], Service], origins: Origins) -> None:
        live = WebSocketRoute(f"{_MATCH}/live", sockets.live)
        super().__init__(routes=[*_ROUTES, live], lifespan=self._lifespan)
        self.router.redirect_slashes = False
        self.origins = origins
        self._start = start
        # Started now, since no lifespan event reaches an app that is mounted in another.
        self.service = start()

    def build_middleware_stack(self) -> ASGIApp:
        """One layer turns errors into problems. CORS is outside it, so a page can read them."""
        app: ASGIApp = self._answer
        for kind, arguments, settings in reversed(self.user_middleware):
            app = kind(app, *arguments, **settings)
        return self.origins.with_cors(app)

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
    authenticate: Authenticate | None = None,
    may_create: MayCreate | None = None,
    may_watch: MayWatch | None = None,
    bots: Mapping[str, object] | None = None,
    public_metadata: bool = False,
) -> Server:
    """Return an ASGI app that serves the matches in `store`, which is a URL or an open store.

    The app starts its threads at once and needs no lifespan events, so create it in each worker
    process, after any fork. Its `close()` stops them, and so does a lifespan shutdown.

    `games` are offered beside the installed ones. `bots` adds bots, by the name that clients use.
    Each value is a name such as "ismcts@200", which searches in a child process, or a bot or its
    class, which runs in a thread.

    `allow_origins` are the other origins whose pages may call the API, or "*" for all. `rate_limit`
    is how many matches one address may create in a minute, and separately, how many requests about
    studies it may make. `optional_limit` is how many optional actions one seat may take in a
    minute. 0 lifts either limit.

    `authenticate(request)` returns the user who is logged in, or None. It gets Starlette's
    `Request` or `WebSocket`, and may raise `HTTPException`. It is not called for a request that has
    a token of the match.

    `may_create(user)` says whether the caller may create a match or a rematch, or work on a study.
    `may_watch(user, summary)` says whether a caller with no seat may look at a match; a socket is
    tested when it opens. By default, anyone may do both. A refusal is a 401 without a user, and a
    403 with one. These three functions may be async. One that is not runs in a thread.

    With `public_metadata`, the save that is downloaded from a finished match keeps its metadata.
    """
    if not isinstance(store, (str, Store)):
        raise SetupError(f"store is a URL, or a store from open_store, not {brief(store)}")
    if not isinstance(public_metadata, bool):
        raise SetupError(f"public_metadata is True or False, not {brief(public_metadata)}")
    origins = Origins(allow_origins)
    settings = Settings(
        Catalog(games, {} if bots is None else bots),
        Login(origins, authenticate, may_create, may_watch),
        RateLimit(rate_limit, "one address may create {} matches"),
        RateLimit(optional_limit, "one seat may take {} optional actions"),
        RateLimit(rate_limit, "one address may make {} requests about studies"),
        public_metadata,
    )
    return Server(partial(Service, store, settings), origins)
