"""When the database fails, the error is clear, nothing is half done, and the store carries on."""

import os
import resource
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

import turnfold
from tests.stores.sql import backup, connect, sql
from tests.stores.tally import Add, Tally
from tests.waiting import until
from turnfold import StoreError

on_sqlite = pytest.mark.parametrize("url", ["sqlite"], indirect=True)
on_postgresql = pytest.mark.parametrize("url", ["postgresql", "pgbouncer"], indirect=True)

LOCK = "LOCK turnfold_log IN EXCLUSIVE MODE"


def assert_carries_on(store, id, revision):
    assert (store.get(id).revision, store.get(id).state.total) == (revision, revision)
    assert store.play(id, 0, Add(1), revision=revision).index == revision + 1


def test_a_lock_is_waited_for_and_then_named(url, reopen, id):
    store = reopen(timeout=0.1)
    with connect(url) as other:
        for statement in ["BEGIN IMMEDIATE"] if "sqlite:" in url else ["BEGIN", LOCK]:
            other.execute(statement)
        with pytest.raises(StoreError, match=r"locked by another writer for 0\.1 s"):
            store.play(id, 0, Add(5), key="k")
        assert store.get(id).revision == 0
        other.rollback()
    assert store.play(id, 0, Add(1), key="k").index == 1
    assert_carries_on(store, id, 1)


@on_postgresql
def test_a_read_waits_for_a_lock_no_longer_than_a_write(url, reopen, id):
    store = reopen(timeout=0.05)
    with connect(url) as other, other.transaction():
        other.execute("LOCK turnfold_log")
        with pytest.raises(StoreError, match=r"locked by another writer for 0\.05 s"):
            store.get(id)
    assert_carries_on(store, id, 0)


@on_sqlite
def test_a_full_file_loses_nothing(store, reopen, id):
    store._queries.database.read("PRAGMA max_page_count = 1")  # No more than it has.
    played = 0
    with pytest.raises(StoreError, match=r"matches\.db.*the disk is full"):
        while played < 1000:
            played = store.play(id, 0, Add(1)).index
    with pytest.raises(StoreError, match="the disk is full"):
        store.add(turnfold.new(Tally, 2, metadata={"notes": "long " * 9000}))
    assert [summary.revision for summary in reopen().list()] == [played]
    store._queries.database.read("PRAGMA max_page_count = 100000")
    assert_carries_on(store, id, played)


@on_sqlite
def test_a_write_that_the_system_refuses_loses_nothing(store, id):
    store.play(id, 0, Add(1))
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(StoreError, match="full"):
        try:
            resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
            store.play(id, 0, Add(5))
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert_carries_on(store, id, 1)


@on_postgresql
def test_an_end_that_is_refused_half_way_stores_neither_half(url, store, id):
    sql(
        url,
        "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
        "RAISE disk_full USING MESSAGE = 'No space left on device', DETAIL = NEW.header; END $$",
        "CREATE TRIGGER refuse BEFORE UPDATE ON turnfold_matches "
        "FOR EACH ROW EXECUTE FUNCTION refuse()",
    )
    with pytest.raises(StoreError, match=r"No space left on device$"):  # The header has the seed.
        store.end(id, "time is up")
    assert_carries_on(store, id, 0)


@on_postgresql
def test_a_connection_lost_during_a_write_says_so(url, reopen, id):
    store = reopen(timeout=60)
    waiting = "SELECT pid FROM pg_locks WHERE NOT granted"
    with ThreadPoolExecutor() as pool, connect(url) as other, other.transaction():
        other.execute(LOCK)
        move = pool.submit(store.play, id, 0, Add(5))
        [(backend,)] = until(lambda: other.execute(waiting).fetchall())
        other.execute("SELECT pg_terminate_backend(%s)", [backend])
        with pytest.raises(StoreError, match=r"connection was lost.*may or may not be stored"):
            move.result()
    assert_carries_on(store, id, 0)


def test_a_write_whose_answer_was_lost_is_not_doubled_by_its_retry(store, id, monkeypatch):
    write = store._queries.database.write

    def write_and_lose_the_answer(*statements):
        write(*statements)
        raise StoreError("the connection was lost")

    with monkeypatch.context() as patch, pytest.raises(StoreError):
        patch.setattr(store._queries.database, "write", write_and_lose_the_answer)
        store.play(id, 0, Add(1), key="k")
    assert store.play(id, 0, Add(1), key="k").index == 1
    assert_carries_on(store, id, 1)


@pytest.mark.parametrize("url", ["postgresql"], indirect=True)
def test_the_store_carries_on_after_the_database_restarts(postgres, store, reopen, id):
    idle = reopen()
    store.play(id, 0, Add(1))
    postgres.crash()
    try:
        with pytest.raises(StoreError, match="cannot connect"):
            store.play(id, 0, Add(5))
    finally:
        postgres.start()
    assert_carries_on(store, id, 1)
    assert_carries_on(idle, id, 2)  # It never saw the database away, and gets no error.


@pytest.mark.parametrize("url", ["postgresql"], indirect=True)
def test_the_timeout_holds_for_every_call_when_the_database_stops_answering(url, reopen):
    store = reopen(timeout=0.1)
    id = store.add(turnfold.new(Tally, 2))
    store.get(id)
    [(backend,)] = store._queries.database.read("SELECT pg_backend_pid()")
    os.kill(backend, signal.SIGSTOP)
    try:
        with ThreadPoolExecutor(3) as pool:
            moves = [pool.submit(store.play, id, 0, Add(1), key="k") for _ in range(3)]
            errors = [str(move.exception(60)) for move in moves]
    finally:
        os.kill(backend, signal.SIGCONT)
    assert all("did not answer within 0.1 s" in error for error in errors), errors
    assert reopen().play(id, 0, Add(1), key="k").index == 1
    assert_carries_on(store, id, 1)


@pytest.mark.parametrize("replayed", [0, 1])
def test_a_database_put_back_to_a_backup_is_believed(replayed, url, store, reopen, id):
    restore = backup(url)
    store.play(id, 0, Add(5))
    restore()
    if replayed:
        reopen().play(id, 0, Add(1))
    store.play(id, 0, Add(1))
    assert_carries_on(store, id, replayed + 1)


def test_a_damaged_row_affects_only_its_match(url, store, reopen, id):
    sound = store.add(turnfold.new(Tally, 2))
    store.play(id, 0, Add(1))
    sql(url, "UPDATE turnfold_log SET step = replace(step, 'added', 'odd') WHERE revision = 1")
    with pytest.raises(StoreError, match=f"cannot read match {id}: step 1: events"):
        reopen().get(id)
    assert_carries_on(reopen(), sound, 0)
