"""What runs behind the routes. It lives in threads, so it needs no event loop and blocks none."""

import asyncio
import threading
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

from turnfold.core.errors import SaveError, SetupError, StoreError
from turnfold.server.auth import bot_to_act, fill_seats, viewer_with
from turnfold.server.bots import BotRunner
from turnfold.server.catalog import Catalog
from turnfold.server.executor import Executor
from turnfold.server.hub import Hub, Subscriber
from turnfold.server.limits import RateLimit
from turnfold.server.problems import log_fault
from turnfold.server.thread_pool import ThreadPool
from turnfold.start import new
from turnfold.stores import Store, open_store
from turnfold.stores.following import POLL_SECONDS
from turnfold.stores.stored import StoredMatch

T = TypeVar("T")

SWEEP_SECONDS = 10.0
_RETRY_SECONDS = 1.0


class Service:
    def __init__(self, store: str | Store, offer: Catalog, rate_limit: RateLimit) -> None:
        self._store = store if isinstance(store, Store) else open_store(store)
        self._owns_store = self._store is not store
        self._store._games.update(offer.games)
        self._is_in_memory = self._store._queries.database.is_in_memory
        self.offer = offer
        self.rate_limit = rate_limit
        self._workers = ThreadPool("request", 32, relay=self._is_in_memory)
        self._local = threading.local()
        self._bots = BotRunner(self._store)
        self._hub = Hub()
        self._store._watchers.append(self._hub.publish)
        self._closing = threading.Event()
        threading.Thread(target=self._keep_house, name="turnfold housekeeper", daemon=True).start()

    @property
    def is_closed(self) -> bool:
        return self._closing.is_set()

    @property
    def executor(self) -> Executor:
        """That of the running loop. One app may be called from many, as test clients do."""
        executor: Executor | None = getattr(self._local, "executor", None)
        if executor is None or executor.loop is not asyncio.get_running_loop():
            executor = self._local.executor = Executor(self._workers)
        return executor

    def create(self, read_form: Callable[[], dict[str, Any]]) -> Awaitable[dict[str, Any]]:
        return self.executor.run(object(), lambda: self._create(**read_form()))

    def read(self, id: str, work: Callable[[StoredMatch], T]) -> Awaitable[T]:
        return self.executor.run(id, partial(self._store._use, id, work))

    def change(self, id: str, work: Callable[[StoredMatch], T]) -> Awaitable[T]:
        """The process that takes a change is the one whose bots answer it."""

        def work_and_wake(match: StoredMatch) -> T:
            outcome = work(match)
            if bot_to_act(match):
                self._bots.wake(id)
            return outcome

        return self.executor.run(id, partial(self._store._use, id, work_and_wake, is_write=True))

    async def subscribe(self, id: str, token: str | None, subscriber: Subscriber) -> None:
        def join(match: StoredMatch) -> None:
            subscriber.viewer = viewer_with(token, match)
            self._hub.join(match, subscriber)

        try:
            await self.read(id, join)
        except Exception as error:
            log_fault(error, "a subscription")
            raise

    def unsubscribe(self, id: str, subscriber: Subscriber) -> None:
        self._hub.leave(id, subscriber)

    def close(self) -> None:
        if self.is_closed:
            return
        self._closing.set()
        self._bots.close()
        self._workers.close()
        self._store._watchers.remove(self._hub.publish)
        for id in self._hub.watched():
            self._hub.dismiss(id, StoreError("the server is closed"))
        if self._owns_store:
            self._store.close()

    def _create(self, game: str, players: Any, options: Any, bots: Any) -> dict[str, Any]:
        match = new(self.offer.game(game), players, options=options)
        tokens, occupants = fill_seats(len(match.players), bots)
        try:
            id = self._store._add(match, occupants)
        except SaveError as error:  # Such as a deal of cards that are too large for one step.
            raise SetupError(f"a match with these options cannot be stored: {error}") from None
        if None in tokens:
            self._bots.wake(id)
        return {"id": id, "tokens": tokens}

    def _keep_house(self) -> None:
        pause, next_sweep = 0.0, 0.0
        # No other process writes to a store in memory, so there it finds only what was deleted.
        least = POLL_SECONDS * (10 if self._is_in_memory else 1)
        while not self._closing.wait(pause):
            start = time.monotonic()
            try:
                self._relay()
                if start >= next_sweep:
                    self._store._cache.trim()
                    self._bots.sweep()
                    next_sweep = start + SWEEP_SECONDS
                # However many matches are watched, this takes a twentieth of the time at most.
                pause = min(max(least, 20 * (time.monotonic() - start)), _RETRY_SECONDS)
            except Exception as error:
                if not self.is_closed:
                    log_fault(error, "looking for changes")
                pause = _RETRY_SECONDS

    def _relay(self) -> None:
        """Push what other processes have written."""
        watched = self._hub.watched()
        latest = self._store._queries.revisions(watched)
        for id in watched:
            if self._hub.is_behind(id, latest.get(id)):
                self._workers.submit(id, partial(self._refresh, id, latest.get(id)))

    def _refresh(self, id: str, revision: int | None) -> None:
        try:
            if self._hub.is_behind(id, revision):  # The change may have been this process's own.
                self._store._use(id, self._hub.publish)
        except Exception as error:
            log_fault(error, "a push")
            self._hub.dismiss(id, error)
