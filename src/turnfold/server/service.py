"""What runs behind the routes. It lives in threads, so it needs no event loop and blocks none."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from turnfold.core.errors import SaveError, SetupError, StoreError
from turnfold.server.auth import new_token
from turnfold.server.bots import BotRunner, bots_by_seat
from turnfold.server.catalog import Catalog
from turnfold.server.executor import Executor
from turnfold.server.limits import RateLimit
from turnfold.server.subscriber import Subscriber
from turnfold.server.thread_pool import ThreadPool
from turnfold.start import new
from turnfold.stores import Store, open_store

T = TypeVar("T")


class Service:
    def __init__(
        self, store: str | Store, catalog: Catalog, rate_limit: RateLimit, optional_limit: RateLimit
    ) -> None:
        self.store = store if isinstance(store, Store) else open_store(store)
        self.catalog = catalog
        self.rate_limit = rate_limit
        self.optional_limit = optional_limit
        self.subscribers: set[Subscriber] = set()
        self.is_closed = False
        self._owns_store = self.store is not store
        for game in catalog.games.values():
            self.store.add_game(game)
        self._pool = ThreadPool("request", 32, single=self.store.is_in_memory)
        self._local = threading.local()
        self._bots = BotRunner(self.store)

    @property
    def executor(self) -> Executor:
        """That of the running loop. One app may be called from many, as test clients do."""
        executor: Executor | None = getattr(self._local, "executor", None)
        if executor is None or executor.loop is not asyncio.get_running_loop():
            executor = self._local.executor = Executor(self._pool)
        return executor

    def create(self, read_form: Callable[[], dict[str, Any]]) -> Awaitable[dict[str, Any]]:
        return self.executor.run(object(), lambda: self._create(**read_form()))

    def read(self, id: str, work: Callable[[Store], T]) -> Awaitable[T]:
        return self.executor.run(id, lambda: work(self.store))

    def change(self, id: str, work: Callable[[Store], T]) -> Awaitable[T]:
        """The process that takes a change is the one whose bots answer it."""

        def work_and_wake() -> T:
            has_bots = self.store.bots(id)  # Asked first: nothing may fail once a move is stored.
            outcome = work(self.store)
            if has_bots:
                self._bots.wake(id)
            return outcome

        return self.executor.run(id, work_and_wake)

    def close(self) -> None:
        if self.is_closed:
            return
        self.is_closed = True
        self._bots.close()
        self._pool.close()
        for subscriber in self.subscribers.copy():
            subscriber.fail(StoreError("the server is closed"))
        if self._owns_store:
            self.store.close()

    def _create(self, game: str, players: Any, options: Any, bots: Any) -> dict[str, Any]:
        match = new(self.catalog.game(game), players, options=options)
        seats = range(len(match.players))
        names = bots_by_seat(len(seats), bots or [])
        tokens = {seat: new_token() for seat in seats if seat not in names}
        try:
            id = self.store.add(match, bots=names, tokens=tokens)
        except SaveError as error:  # Such as a deal of cards that are too large for one step.
            raise SetupError(f"a match with these options cannot be stored: {error}") from None
        if names:
            self._bots.wake(id)
        return {"id": id, "tokens": [tokens.get(seat) for seat in seats]}
