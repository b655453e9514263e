"""`turnfold export --store`."""

import json
from pathlib import Path

import pytest

import turnfold
from tests.stores.sql import sql
from turnfold.cli import main
from turnfold.stores.read_only import ReadOnlyStore
from turnfold.testing import play_out

pytestmark = pytest.mark.parametrize("url", ["sqlite", "postgresql"], indirect=True)


@pytest.fixture
def export(url, tmp_path, capsys):
    """Gives the status, the matches' rows and the errors."""

    def run():
        status = main(["export", "--store", url, "--out", str(tmp_path), "--format", "jsonl"])
        path = tmp_path / "matches.jsonl"
        lines = path.read_bytes().splitlines() if path.exists() else []
        return status, list(map(json.loads, lines)), capsys.readouterr().err

    return run


@pytest.fixture
def ids(store):
    match = play_out(turnfold.new("kuhn-poker", 2, seed="the-seed"))
    return [store.add(each) for each in (match, match.at(1), match)]


def test_every_match_is_exported_by_age(store, ids, export, monkeypatch):
    pages = turnfold.stores.read_only._IDS.replace("200", "2")
    monkeypatch.setattr("turnfold.stores.read_only._IDS", pages)
    status, rows, _ = export()
    assert status == 0 and [row["source"] for row in rows] == ids
    assert [(row["viewer"], row["seed"]) for row in rows[:2]] == [
        ("all", "the-seed"),
        ("spectator", None),
    ]
    assert rows[0]["created_at"] == store.summary(ids[0]).created_at.isoformat("T", "microseconds")


@pytest.mark.parametrize("damage", ["log SET step = '{'", "rooms SET seating = '{'"])
def test_a_damaged_match_is_named_and_left_out(url, ids, export, damage):
    sql(url, f"UPDATE turnfold_{damage} WHERE match_id = '{ids[1]}'")
    status, rows, errors = export()
    assert status == 1 and ids[1] in errors and [row["source"] for row in rows] == ids[::2]


def before_the_last(ids, monkeypatch, change):
    read = ReadOnlyStore.read

    def change_and_read(self, id):
        if id == ids[-1]:
            change()
        return read(self, id)

    monkeypatch.setattr(ReadOnlyStore, "read", change_and_read)


def test_a_match_may_be_deleted_meanwhile(store, ids, export, monkeypatch):
    before_the_last(ids, monkeypatch, lambda: store.delete(ids[-1]))
    status, rows, _ = export()
    assert status == 0 and [row["source"] for row in rows] == ids[:-1]


def test_nothing_is_written_if_the_database_fails(url, ids, export, monkeypatch):
    rename = "ALTER TABLE turnfold_matches RENAME TO gone"
    before_the_last(ids, monkeypatch, lambda: sql(url, rename))
    assert export()[:2] == (1, [])


def test_an_empty_database_does_not_become_a_store(url, export):
    sql(url, "SELECT 1")
    for _ in range(2):
        status, _, errors = export()
        assert status == 1 and "it has none of the tables" in errors


def test_an_older_store_is_not_upgraded(url, export):
    script = Path(__file__).with_name("schema-1.sql").read_text("utf-8")
    sql(url, *script.strip().removesuffix(";").split(";\n"))
    status, _, errors = export()
    assert status == 1 and "older turnfold (schema 1" in errors and "turnfold serve" in errors
    assert sql(url, "SELECT * FROM turnfold_schema") == [(1,)]
    turnfold.open_store(url).close()
    status, rows, _ = export()
    assert status == 0 and [row["created_at"] for row in rows] == [None] * 3
