"""From schema 1. tests/release holds the upgraded matches against what the release read."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import turnfold
from tests.stores.sql import connect, sql
from turnfold import Result, StoreError

GOLDEN = Path(__file__).with_name("schema-1.sql")
on_both = pytest.mark.parametrize("url", ["sqlite", "postgresql"], indirect=True)


@pytest.fixture(autouse=True)
def _schema_1(url):
    sql(url, *GOLDEN.read_text("utf-8").strip().removesuffix(";").split(";\n"))


def assert_whole(store):
    finished, active, resigned = store.list()
    assert finished.result == store.get(finished.id).result
    assert resigned.result == Result([0, 0], [0], "Zoë resigned")
    assert store.room(active.id).seat_of("the token of seat 0") == 0
    assert [each.bot for each in store.room(active.id).seats] == [None, "random"]
    assert store.waiting_for_bots() == {active.id: 1}
    assert store.submit(active.id, 0, {"type": "bet"}, key="first").revision == 1


@on_both
def test_metadata_is_listed_and_the_header_is_unchanged(url, reopen):
    given = """replace(header, '"metadata":{}', '"metadata":{"metadata":{},"club":"\\u00e9"}')"""
    sql(url, f"UPDATE turnfold_matches SET header = {given} WHERE status = 'active'")
    store = reopen()
    listed = [each.metadata for each in store.list()]
    assert listed == [{}, {"metadata": {}, "club": "é"}, {}]
    assert listed == [store.get(each.id).header.metadata for each in store.list()]


def test_an_old_match_has_no_times_and_is_idle_from_the_upgrade(reopen, clock):
    assert_whole(store := reopen())
    old = store.list(status="active")[0]
    assert (old.created_at, old.updated_at, old.users) == (None, None, (None, None))
    assert (store.list(idle_since=clock.after(-1)), store.changes()) == ([], [])
    assert len(store.list(idle_since=clock.now)) == 3
    store.set_seat(old.id, 1, user="bo")
    [new] = store.list(waiting_for="bo")
    assert (new.created_at, new.updated_at, len(store.changes())) == (None, clock.now, 1)


@on_both
def test_it_gives_the_tables_of_a_new_store(url, reopen, request, tmp_path):
    reopen()
    if url.startswith("sqlite"):
        fresh = f"sqlite:///{tmp_path}/new.db"
        query = """SELECT m.name, c.name, c.type FROM sqlite_master m
            LEFT JOIN pragma_table_info(m.name) c WHERE m.sql IS NOT NULL ORDER BY 1, 2"""
    else:
        fresh = request.getfixturevalue("postgres").new_url()
        query = """SELECT table_name, column_name, data_type FROM information_schema.columns
            WHERE table_schema = current_schema() ORDER BY 1, 2"""
    turnfold.open_store(fresh).close()
    assert sql(url, query) == sql(fresh, query) != []


@pytest.mark.slow
@on_both
def test_a_kill_at_any_statement_leaves_schema_1_as_it_was(url, reopen):
    command = [sys.executable, "-m", "tests.stores.upgrading", url]
    done = subprocess.run(command, capture_output=True, text=True, cwd=GOLDEN.parents[2])
    assert done.stderr == "" and int(done.stdout) > 15
    assert_whole(reopen())


@pytest.mark.slow
def test_stores_that_open_at_once_wait_beyond_their_timeout_for_one_upgrade(url, reopen):
    lock = ["BEGIN IMMEDIATE"] if "sqlite" in url else ["BEGIN", "LOCK turnfold_changes"]
    with ThreadPoolExecutor() as pool, connect(url) as other:
        for statement in lock:
            other.execute(statement)
        opening = [pool.submit(reopen, timeout=0.2) for _ in range(3)]
        with pytest.raises(TimeoutError):
            opening[0].result(0.5)
        other.rollback()
    for each in opening:
        assert_whole(each.result())


@on_both
def test_a_damaged_match_does_not_stop_the_others(url, reopen):
    sql(
        url,
        "INSERT INTO turnfold_matches VALUES ('0', 'x', 'finished', '[\"A\"]', 0, 0, '?')",
        "INSERT INTO turnfold_matches VALUES ('1', 'x', 'active', '?', 0, 0, '?')",
    )
    store = reopen()
    assert [each.result for each in store.list(game="x", status="finished")] == [None]
    sql(url, "DELETE FROM turnfold_matches WHERE game = 'x'")
    assert_whole(store)


@on_both
def test_the_statements_of_the_old_release_fail_afterwards(url, reopen):
    with connect(url) as old:
        old.execute("SELECT * FROM turnfold_changes").fetchall()
        reopen()
        with pytest.raises(Exception, match="turnfold_changes"):
            old.execute("SELECT * FROM turnfold_changes")


@on_both
def test_one_that_has_lost_a_table_is_left_alone(url, reopen):
    sql(url, "DROP TABLE turnfold_seats")
    with pytest.raises(StoreError, match="lost a table"):
        reopen()
    assert sql(url, "SELECT * FROM turnfold_schema") == [(1,)]
