"""What runs behind the routes. It lives in threads, so it needs no event loop and blocks none.

Short work runs in many threads, since it mostly waits for the database. Work that grows with a
request or a match runs in two others, where callers take turns, and so it holds up no move.
"""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple, Protocol, TypeVar

from starlette.requests import HTTPConnection

from turnfold.api.catalog import Catalog
from turnfold.api.requests import LARGE_BYTES
from turnfold.core.errors import StoreError
from turnfold.core.seats import Seat
from turnfold.server.auth import Caller, Login
from turnfold.server.bot_runner import BotRunner
from turnfold.server.executor import Executor
from turnfold.server.limits import Backlog, RateLimit, address_of
from turnfold.server.shared_pushes import SharedPushes
from turnfold.server.study_queue import StudyQueue
from turnfold.server.switching import long_work
from turnfold.server.thread_pool import ThreadPool
from turnfold.stores import Room, Store, open_store
from turnfold.web.wire import Views

T = TypeVar("T")

_KNOWN_MATCHES = 50_000
_FEW_STEPS = 8


class Failable(Protocol):
    def fail(self, error: Exception, /) -> None: ...


class Settings(NamedTuple):
    catalog: Catalog
    login: Login
    rate_limit: RateLimit
    optional_limit: RateLimit
    study_limit: RateLimit
    public_metadata: bool


def is_short_log(room: Room, since: int | None, views: Views) -> bool:
    """Whether `read` will do for it. That takes every read of a large match for long work."""
    steps, few = room.match.steps, (2 if since else 0) if views else _FEW_STEPS
    return room.is_large or len(steps) - steps.kept_since(since) <= few


class Service:
    def __init__(self, store: str | Store, settings: Settings) -> None:
        self.store = store if isinstance(store, Store) else open_store(store)
        self.catalog, self.login, self.rate_limit, self.optional_limit = settings[:4]
        self.study_limit, self.public_metadata = settings[4:]
        self.subscribers: set[Failable] = set()
        self.shared_pushes = SharedPushes()
        self.is_closed = False
        self._owns_store = self.store is not store
        for game in self.catalog.games.values():
            self.store.add_game(game)
        self._pool = ThreadPool("request", 32, single=self.store.is_in_memory)
        self._long_pool = ThreadPool("long request", 2, long=True)
        self._is_large: dict[str, bool] = {}
        self._backlog = Backlog()
        self._local = threading.local()
        self.bots = BotRunner(self.store, self.catalog)
        self.studies = StudyQueue(self.catalog)

    @property
    def executor(self) -> Executor:
        return self._executors()[0]

    async def caller(self, connection: HTTPConnection, token: str | None) -> Caller:
        """A seat's token comes first. Any other may be the app's own way to log in."""
        caller = Caller(address_of(connection), token)
        if not self.login.exists:
            return caller
        if token is not None and (id := connection.path_params.get("id")):
            is_a_move = connection.scope.get("method") == "POST"
            load = partial(self.load, id)
            room = await (
                self.change(caller, id, b"", load) if is_a_move else self.room(caller, id)
            )
            if room.seat_of(token, forfeited=True) is not None:
                return caller
        user = await self.login.user_of(connection)
        return caller if user is None else Caller(caller.address, None, user)

    def load(self, id: str, fresh: bool = True) -> Room:
        """This blocks, and so is for a worker thread."""
        if id in self._is_large:
            return self.store.room(id, fresh=fresh)
        with long_work():  # For all that is known of it.
            room = self.store.room(id, fresh=fresh)
        if len(self._is_large) > _KNOWN_MATCHES:
            self._is_large.clear()
        self._is_large[id] = room.is_large
        return room

    def room(self, caller: Caller, id: str) -> Awaitable[Room]:
        return self.read(caller, id, lambda: self.load(id))

    async def watched(self, caller: Caller, id: str) -> tuple[Room, Seat | None]:
        """The room and the caller's seat, if they have one or may watch."""
        room = await self.room(caller, id)
        if (seat := caller.seat_in(room)) is None:
            await self.login.check_may_watch(caller, room)
        return room, seat

    def read(self, caller: Caller, id: str, work: Callable[[], T]) -> Awaitable[T]:
        """The readers of a match queue apart from its moves."""
        if self._is_large.get(id):
            return self.run_long(caller, "large", work)
        return self.executor.run((id, "read", caller.is_seated), work)

    def read_log(
        self, caller: Caller, room: Room, since: int | None, views: Views, work: Callable[[], T]
    ) -> Awaitable[T]:
        if is_short_log(room, since, views):
            return self.read(caller, room.id, work)
        return self.run_long(caller, "views" if views else "log", work)

    def change(self, caller: Caller, id: str, body: bytes, work: Callable[[], T]) -> Awaitable[T]:
        if self._is_large.get(id) or len(body) > LARGE_BYTES:
            return self.run_long(caller, "large", work, len(body))
        return self.executor.run(id, work)

    def run_long(
        self, caller: Caller, kind: str, work: Callable[[], T], body_size: int = 0
    ) -> Awaitable[T]:
        """One caller's jobs of one kind run one at a time, in turn with everyone else's."""
        key = caller.name, kind
        release = self._backlog.admit(key, body_size)

        def job() -> T:
            try:
                return work()
            finally:
                release()

        return self._executors()[1].run(key, job)

    def close(self) -> None:
        if self.is_closed:
            return
        self.is_closed = True
        self.bots.close()
        self.studies.close()
        self._pool.close()
        self._long_pool.close()
        for subscriber in self.subscribers.copy():
            subscriber.fail(StoreError("the server is closed"))
        if self._owns_store:
            self.store.close()

    def _executors(self) -> tuple[Executor, Executor]:
        """Those of the running loop. One app may be called from many, as test clients do."""
        both: tuple[Executor, Executor] | None = getattr(self._local, "executors", None)
        if both is None or both[0].loop is not asyncio.get_running_loop():
            both = self._local.executors = Executor(self._pool), Executor(self._long_pool)
        return both
