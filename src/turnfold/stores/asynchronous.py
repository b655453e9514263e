"""A store for an event loop. Each call runs in a thread, so the loop never waits for the database.

A call that is cancelled before its thread takes it up is never made. Otherwise it runs to its end,
and later calls wait for that. So what is read after a cancellation is final.
"""

import asyncio
import inspect
import logging
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from turnfold.core.errors import StoreError
from turnfold.core.listeners import Change, Listener, OnError, taking_a_change
from turnfold.core.seats import SPECTATOR, Seat, Viewer
from turnfold.stores.database import CONNECTIONS
from turnfold.stores.opening import open_store
from turnfold.stores.seating import Occupant
from turnfold.stores.store import Store

P = ParamSpec("P")
T = TypeVar("T")


def open_async_store(
    url: str, *, games: Iterable[object] = (), timeout: float = 5.0, cache: int = 1000
) -> "AsyncStore":
    """Return a store for asyncio. The arguments are those of `open_store`.

    It connects at `await`, at `async with`, or else at its first call, so it may be created at the
    top of a module.
    """
    return AsyncStore(partial(open_store, url, games=[*games], timeout=timeout, cache=cache))


def _awaitable(
    method: Callable[Concatenate[Store, P], T],
) -> Callable[Concatenate["AsyncStore", P], Coroutine[Any, Any, T]]:
    @wraps(method)
    async def call(self: "AsyncStore", /, *arguments: P.args, **keywords: P.kwargs) -> T:
        return await self.run(lambda store: method(store, *arguments, **keywords))

    return call


def _threads() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(4 * CONNECTIONS, "turnfold")


class AsyncStore:
    """The methods of `Store`, each to be awaited. Get one from `open_async_store`.

    Each call runs in a thread, so none blocks the event loop. A call that is cancelled is either
    never made or completed. Later calls wait for it, so what you then read is final.
    """

    def __init__(self, open: Callable[[], Store]) -> None:
        self._open = open
        self._store: Store | None = None
        self._is_closed = False
        self._opening = threading.Lock()
        self._threads = _threads()
        self._cancelled: set[Future[Any]] = set()
        self._tasks: set[asyncio.Future[None]] = set()

    add = _awaitable(Store.add)
    add_game = _awaitable(Store.add_game)
    answer_undo = _awaitable(Store.answer_undo)
    ask_undo = _awaitable(Store.ask_undo)
    changes = _awaitable(Store.changes)
    connected = _awaitable(Store.connected)
    delete = _awaitable(Store.delete)
    end = _awaitable(Store.end)
    get = _awaitable(Store.get)
    invite = _awaitable(Store.invite)
    issue_token = _awaitable(Store.issue_token)
    join = _awaitable(Store.join)
    list = _awaitable(Store.list)
    overdue = _awaitable(Store.overdue)
    play = _awaitable(Store.play)
    rematch = _awaitable(Store.rematch)
    resign = _awaitable(Store.resign)
    room = _awaitable(Store.room)
    set_seat = _awaitable(Store.set_seat)
    submit = _awaitable(Store.submit)
    summary = _awaitable(Store.summary)
    take_back = _awaitable(Store.take_back)
    time_out = _awaitable(Store.time_out)
    undo = _awaitable(Store.undo)
    waiting_for_bots = _awaitable(Store.waiting_for_bots)

    async def run(self, work: Callable[[Store], T]) -> T:
        """Call `work` in a thread with the blocking `Store`, and return its result."""
        return await self._call(lambda: work(self._opened()))

    async def mark_connected(self, id: str, seat: Seat) -> Callable[[], None]:
        """As `Store.mark_connected`."""
        return await self._begin(lambda store: store.mark_connected(id, seat))

    async def subscribe(
        self,
        id: str,
        listener: Listener,
        seat: Viewer,
        *,
        since: int | None = None,
        on_error: OnError | None = None,
        occupant: Occupant | None = None,
        on_room: Callable[[], object] | None = None,
    ) -> Callable[[], None]:
        """As `Store.subscribe`. The callbacks run in order on this loop, and may be async."""
        loop, tell = asyncio.get_running_loop(), taking_a_change(listener)
        turn, is_wanted = asyncio.Lock(), True

        async def deliver(function: Callable[[Any], object] | None, news: object) -> None:
            async with turn:  # It is fair, so they are told in order.
                try:
                    if is_wanted and function and inspect.isawaitable(outcome := function(news)):
                        await outcome
                except Exception:
                    logging.getLogger("turnfold").exception("a listener failed; the change stands")

        def post(function: Callable[[Any], object] | None, news: object) -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(lambda: self._keep(deliver(function, news)))

        def unsubscribe() -> None:
            nonlocal is_wanted
            is_wanted = False
            stop()

        hear, fail = partial(post, tell), partial(post, on_error)
        notice = on_room and partial(post, lambda _: on_room(), None)
        try:
            stop = await self._begin(
                lambda it: it.subscribe(
                    id, hear, seat, since=since, on_error=fail, occupant=occupant, on_room=notice
                )
            )
        except BaseException:
            is_wanted = False
            raise
        return unsubscribe

    async def follow(
        self, id: str, seat: Viewer = SPECTATOR, *, since: int = 0, timeout: float | None = None
    ) -> AsyncIterator[Change]:
        """As `Store.follow`, with `async for`. It holds no thread while it waits."""
        news = asyncio.Queue[Change | Exception]()

        def so_far(store: Store) -> tuple[tuple[Change, ...], bool]:
            store.follow(id, seat, since=since, timeout=timeout)  # For its checks.
            is_over = store.get(id).result is not None
            return tuple(store.follow(id, seat, since=since, timeout=0)), is_over

        unsubscribe = await self.subscribe(id, news.put_nowait, seat, on_error=news.put_nowait)
        try:
            changes, is_over = await self.run(so_far)
            revision = since or -1
            while True:
                for change in (each for each in changes if each.revision > revision):
                    revision = change.revision
                    is_over = bool(change.steps and change.steps[-1].result)
                    yield change
                if is_over:
                    return
                try:
                    item = await asyncio.wait_for(news.get(), timeout)
                except TimeoutError:
                    return
                if isinstance(item, Exception):
                    raise item
                changes = (item,)
        except StoreError:
            if not self._is_closed:
                raise
        finally:
            unsubscribe()

    async def close(self) -> None:
        """Close the store. This completes even if the call is cancelled."""
        if not self._is_closed:
            self._is_closed = True
            closing = self._threads.submit(self._close, self._cancelled.copy())
            self._threads.shutdown(wait=False)
            await asyncio.shield(asyncio.wrap_future(closing))

    def __await__(self) -> Generator[Any, None, Self]:
        return self.__aenter__().__await__()

    async def __aenter__(self) -> Self:
        if self._is_closed:  # One app may be run again, as test clients do.
            self._threads, self._store, self._is_closed = _threads(), None, False
        await self.run(lambda _: None)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _begin(self, start: Callable[[Store], Callable[[], None]]) -> Callable[[], None]:
        """Start something that returns its own way to stop, and stop it if this is cancelled."""
        return await self._call(lambda: start(self._opened()), lambda stop: stop())

    async def _call(self, job: Callable[[], T], discard: Callable[[T], object] | None = None) -> T:
        if self._is_closed:
            raise StoreError("the store is closed")
        earlier = self._cancelled.copy()

        def after_the_cancelled() -> T:
            wait(earlier)
            return job()

        future = self._threads.submit(after_the_cancelled)
        try:
            return await asyncio.wrap_future(future)
        except asyncio.CancelledError:
            if not future.cancel():
                self._cancelled.add(future)
                future.add_done_callback(self._cancelled.discard)
                if discard:
                    future.add_done_callback(lambda it: it.exception() or discard(it.result()))
            raise

    def _keep(self, delivery: Awaitable[None]) -> None:
        self._tasks.add(task := asyncio.ensure_future(delivery))
        task.add_done_callback(self._tasks.discard)

    def _opened(self) -> Store:
        with self._opening:
            if self._store is None:
                if self._is_closed:
                    raise StoreError("the store is closed")
                self._store = self._open()
            return self._store

    def _close(self, cancelled: Iterable[Future[Any]]) -> None:
        wait(cancelled)
        with self._opening:
            if self._store:
                self._store.close()
