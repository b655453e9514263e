import sys
from pathlib import Path

import pytest

import turnfold
from tests.stores.sql import sql
from turnfold import Conflict, StoreError

GOLDEN = Path(__file__).with_name("schema-1.sql")


def test_a_database_of_schema_1_opens_for_ever(url):
    """Never make the dump again: it stands for the databases that people have."""
    sql(url, *GOLDEN.read_text("utf-8").split(";\n")[:-1])
    with turnfold.open_store(url) as store:
        finished, active, resigned = store.list()
        assert finished[1:] == ("kuhn-poker", ("Ann", "Zoë"), "finished", 5, ())
        assert active[1:] == ("kuhn-poker", ("Ann", "Zoë"), "active", 1, (1,))
        match = store.get(finished.id)
        assert turnfold.to_data(match.state) == {
            "cards": ["K", "J"],
            "moves": ["check", "bet", "call"],
        }
        turnfold.verify(match)
        assert store.get(resigned.id).result.reason == "Zoë resigned"
        assert store.play(active.id, 0, {"type": "bet"}, key="first").index == 1
        with pytest.raises(Conflict):
            store.play(active.id, 0, {"type": "pass"}, key="first")
        assert store.play(active.id, 1, {"type": "pass"}, revision=1).result.winners == (0,)


def test_a_newer_schema_says_so(url, reopen):
    reopen()
    sql(url, "UPDATE turnfold_schema SET version = 2")
    with pytest.raises(StoreError, match=r"newer turnfold \(schema 2"):
        reopen()


def test_a_lost_table_is_noticed(url, reopen):
    reopen()
    sql(url, "DROP TABLE turnfold_seats")
    with pytest.raises(StoreError, match="lost a table"):
        reopen()


@pytest.mark.parametrize("is_sqlite", [True, False])
def test_another_programs_file_is_refused_and_left_as_it_was(is_sqlite, tmp_path):
    file = tmp_path / "theirs.db"
    if is_sqlite:
        sql(f"sqlite:///{file}", "CREATE TABLE invoices (total INTEGER)")
    else:
        file.write_text("Dear diary, " * 100)
    before = file.read_bytes()
    with pytest.raises(StoreError, match=r"theirs\.db.*not a turnfold store"):
        turnfold.open_store(f"sqlite:///{file}")
    assert (file.read_bytes(), list(tmp_path.iterdir())) == (before, [file])


def test_postgresql_is_shared_with_other_tables_but_not_with_namesakes(postgres):
    shared, taken = postgres.new_url(), postgres.new_url()
    sql(shared, "CREATE TABLE invoices (total INTEGER)")
    sql(taken, "CREATE TABLE turnfold_matches (total INTEGER)")
    with turnfold.open_store(shared) as store:
        assert store.list() == []
    with pytest.raises(StoreError, match="not a turnfold store"):
        turnfold.open_store(taken)


def test_every_commit_is_synced(url):
    checks = {"PRAGMA synchronous": 2, "PRAGMA journal_mode": "wal"}
    if url.startswith("postgresql"):
        url, checks = f"{url}%20-csynchronous_commit%3Doff", {"SHOW synchronous_commit": "on"}
    with turnfold.open_store(url) as store:
        assert {query: store._queries.database.read(query)[0][0] for query in checks} == checks


def test_a_path_is_taken_as_written_and_where_the_store_was_opened(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with turnfold.open_store("sqlite:///my 100% é#.db") as store:
        store.add(turnfold.new("kuhn-poker", 2))
    assert [file.name for file in tmp_path.iterdir()] == ["my 100% é#.db"]


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("matches.db", "sqlite:///relative/path"),
        ("sqlite://matches.db", "sqlite:///relative/path"),
        ("sqlite:///{folder}/missing/matches.db", "is its folder there"),
        ("sqlite:///{folder}", "cannot be opened"),
        ("mysql://ann:hunter2@/matches", "not mysql://"),
        ("postgresql://ann:hunter2@/matches?host={folder}", "cannot connect"),
        ("postgresql://ann:hunter2%@/matches?host={folder}", "percent-encode"),
        ("postgresql://ann:x@hunter2@/matches?host={folder}", "percent-encode"),
        ("postgresql://ann:hunter2/x@/matches?host={folder}", "percent-encode"),
    ],
)
def test_a_bad_url_is_explained_without_its_password(address, words, tmp_path):
    with pytest.raises(StoreError, match=words) as caught:
        turnfold.open_store(address.format(folder=tmp_path))
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize("setting", [{"timeout": 0}, {"timeout": "5"}, {"cache": -1}])
def test_a_bad_setting_is_named(setting):
    with pytest.raises(StoreError, match=next(iter(setting))):
        turnfold.open_store("sqlite:///:memory:", **setting)


def test_a_missing_driver_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, "turnfold.stores.postgres", raising=False)
    with pytest.raises(StoreError, match=r"turnfold\[postgres\]"):
        turnfold.open_store(f"postgresql:///matches?host={tmp_path}")
