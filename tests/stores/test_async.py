"""The store for an event loop."""

import asyncio
import inspect
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import turnfold
from tests.stores.sql import connect
from tests.stores.tally import Add, Tally
from turnfold import AsyncStore, IllegalAction, NotFound, Store, StoreError

on_both = pytest.mark.parametrize("url", ["sqlite", "postgresql"], indirect=True)


@pytest.fixture
def run(url):
    """Runs a coroutine function on an open store. Playwright may hold this thread's loop."""

    async def main(test):
        async with asyncio.timeout(60), turnfold.open_async_store(url, games=[Tally]) as store:
            await test(store, await store.add(turnfold.new(Tally, 2)))

    with ThreadPoolExecutor(1) as thread:
        yield lambda test: thread.submit(lambda: asyncio.run(main(test))).result()


def test_it_has_every_call_of_a_store_with_the_same_parameters():
    def calls(cls):
        found = inspect.getmembers(cls, inspect.isfunction)
        return {name: [*inspect.signature(it).parameters] for name, it in found if name[0] != "_"}

    assert calls(AsyncStore) == {**calls(Store), "run": ["self", "work"]}


def test_it_plays_and_raises_as_a_store_does(run, url):
    async def test(store, id):
        steps = await asyncio.gather(*(store.play(id, 0, Add(1)) for _ in range(5)))
        assert sorted(step.index for step in steps) == [1, 2, 3, 4, 5]
        with pytest.raises(IllegalAction):
            await store.play(id, 0, Add(99))
        other = await turnfold.open_async_store(url)
        assert [each.revision for each in await other.changes()] == [*range(6)]
        await other.close()
        with pytest.raises(StoreError, match="closed"):
            await other.list()
        async with other:
            assert (await other.summary(id)).revision == 5
        with pytest.raises(StoreError, match="sqlite:///"):
            await turnfold.open_async_store("matches.db")

    run(test)


@on_both
def test_the_loop_runs_while_a_call_waits_and_a_cancelled_move_is_final_once_read(run, url):
    async def test(store, id):
        lock = ["BEGIN IMMEDIATE"] if "sqlite" in url else ["BEGIN", "LOCK turnfold_log"]
        await store.get(id)
        with connect(url) as other:
            for statement in lock:
                other.execute(statement)
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(store.play(id, 0, Add(1), key="k"), 0.1)
            look = asyncio.ensure_future(store.get(id))
            await asyncio.sleep(0.05)
            other.rollback()
        made = (await look).revision
        await asyncio.sleep(0.05)
        assert (await store.get(id)).revision == made
        assert (await store.submit(id, 0, Add(1), key="k")).revision == 1

    run(test)


@on_both
def test_a_listener_is_told_in_order_on_the_loop_and_may_be_async(run, reopen):
    async def test(store, id):
        heard, errors = [], asyncio.Queue()

        async def listener(revision, keep, steps):
            await asyncio.sleep(0.02 / revision)
            heard.append((revision, threading.get_ident()))

        await store.subscribe(id, listener, 0, on_error=errors.put)
        (await store.subscribe(id, heard.append, 1))()
        for _ in range(3):
            await store.play(id, 0, Add(1))
        await asyncio.to_thread(reopen().delete, id)
        assert isinstance(await errors.get(), NotFound)
        assert heard == [(revision, threading.get_ident()) for revision in (1, 2, 3)]

    run(test)


@on_both
def test_following_gives_what_a_store_does(run, store):
    async def test(ours, id):
        async def collect(**settings):
            return [change async for change in ours.follow(id, 1, **settings)]

        assert await collect(timeout=0.01) == [*store.follow(id, 1, timeout=0)]
        changes = ours.follow(id, 1)
        first = await anext(changes)
        store.play(id, 0, Add(1))
        store.undo(id)
        store.end(id, "closed")
        rest = [change async for change in changes]
        assert [(it.revision, it.keep) for it in (first, *rest)] == [(0, 0), (1, 1), (2, 1), (3, 1)]
        assert (await collect(since=1), await collect(since=3)) == (rest[1:], [])

    run(test)


@pytest.mark.parametrize("url", ["sqlite"], indirect=True)
def test_closing_ends_a_follower_and_a_cancelled_start_leaves_nothing(run, monkeypatch):
    async def test(store, id):
        started, gate, mark = threading.Event(), threading.Event(), Store.mark_connected

        def mark_slowly(*arguments):
            started.set()
            gate.wait(60)
            return mark(*arguments)

        monkeypatch.setattr(Store, "mark_connected", mark_slowly)
        marking = asyncio.ensure_future(store.mark_connected(id, 0))
        await asyncio.to_thread(started.wait, 60)
        marking.cancel()
        await asyncio.wait([marking])
        gate.set()
        while await store.connected(id):
            await asyncio.sleep(0.01)

        await anext(changes := store.follow(id))
        await store.close()
        assert [change async for change in changes] == []

    run(test)
