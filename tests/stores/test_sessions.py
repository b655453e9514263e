"""On PostgreSQL the store relies on nothing that outlives a transaction, as a pooler requires."""

import pytest

import turnfold
from tests.stores.sql import connect, sql
from tests.stores.tally import Add, Tally

SETTINGS = """SELECT current_setting('synchronous_commit'), current_setting('lock_timeout'),
    current_setting('transaction_isolation')"""

pooled = pytest.mark.parametrize("url", ["pgbouncer"], indirect=True)


@pytest.mark.parametrize(("given", "used"), [("off", "on"), ("remote_apply", "remote_apply")])
def test_every_transaction_has_our_settings_whatever_the_defaults(given, used, postgres):
    url = postgres.new_url() + f"%20-csynchronous_commit%3D{given}"
    url += "%20-cdefault_transaction_isolation%3Dserializable"
    sql(url, f"CREATE TABLE seen (sync, lock, isolation) AS {SETTINGS} LIMIT 0")
    record = (f"INSERT INTO seen {SETTINGS}", ())
    with turnfold.open_store(url, timeout=7) as store:
        database = store._queries.database
        database.write(record)
        database.write(record, record)
        seen = database.read(SETTINGS) + database.read("SELECT * FROM seen")
    assert seen == [(used, "7s", "read committed")] * 4


@pooled
def test_a_session_that_the_store_never_used_has_its_settings(url, database):
    with connect(url) as other, other.transaction():
        other.execute("SELECT 1")
        for _ in range(4):
            assert database.read(SETTINGS) == [("on", "5s", "read committed")]


@pooled
def test_nothing_is_left_in_a_session_for_another_client(url, store):
    for _ in range(8):
        id = store.add(turnfold.new(Tally, 2))
        store.play(id, 0, Add(1))
        store.delete(id)
    left = """SELECT name FROM pg_prepared_statements UNION SELECT name FROM pg_settings
        WHERE source = 'session' AND name NOT IN ('application_name', 'client_encoding')"""
    for _ in range(20):  # As many sessions as the pooler may have.
        assert sql(url, left) == []


@pytest.mark.parametrize("url", ["postgresql"], indirect=True)
def test_no_value_is_part_of_the_sql_that_the_server_shows(database):
    [(query, value)] = database.read("SELECT current_query(), ?", "the seed")
    assert value == "the seed" and value not in query
