import gc
import subprocess
import sys
from pathlib import Path

import numpy as np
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
    sql(url, "UPDATE turnfold_schema SET version = 3")
    with pytest.raises(StoreError, match=r"newer turnfold \(schema 3"):
        reopen()


def test_a_lost_table_is_noticed(url, reopen):
    reopen()
    sql(url, "DROP TABLE turnfold_users")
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


@pytest.mark.parametrize("url", ["sqlite"], indirect=True)
def test_sqlite_syncs_every_commit_to_the_disk_itself(database):
    pragmas = {"synchronous": 2, "journal_mode": "wal", "fullfsync": 1, "checkpoint_fullfsync": 1}
    assert {name: database.read(f"PRAGMA {name}")[0][0] for name in pragmas} == pragmas


def test_a_path_is_taken_as_written_and_where_the_store_was_opened(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with turnfold.open_store("sqlite:///my 100% é#.db") as store:
        store.add(turnfold.new("kuhn-poker", 2))
    assert [file.name for file in tmp_path.iterdir()] == ["my 100% é#.db"]


def test_a_query_is_no_part_of_the_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for path in ("m.db", ":memory:"):
        with turnfold.open_store(f"sqlite:///{path}?timeout=30&check_same_thread=False") as store:
            assert store._queries.database.timeout == 30
    assert [file.name for file in tmp_path.iterdir()] == ["m.db"]


def test_a_folder_may_have_a_question_mark_in_its_name(tmp_path):
    (folder := tmp_path / "why?").mkdir()
    for query in ("", "?timeout=1"):
        turnfold.open_store(f"sqlite:///{folder}/m.db{query}").close()
    assert sorted(tmp_path.rglob("*")) == [folder, folder / "m.db"]


@pytest.mark.parametrize("name", ["m.db?timeout=30", ":memory:?cache=shared", "file:m.db"])
def test_a_file_named_after_a_whole_url_still_opens(name, tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    with turnfold.open_store("sqlite:///m.db") as store:
        id = store.add(turnfold.new("kuhn-poker", 2))
    Path("m.db").rename(name)
    with turnfold.open_store(f"sqlite:///{name}") as store:
        assert [summary.id for summary in store.list()] == [id]
    assert name in caplog.text
    assert [file.name for file in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("matches.db", "sqlite:///relative/path"),
        ("sqlite://matches.db", "three slashes"),
        ("sqlite://", "for memory, write sqlite:///:memory:"),
        ("sqlite://:memory:", "for memory, write sqlite:///:memory:"),
        ("sqlite:///", "has no path"),
        ("sqlite:///?timeout=1", "has no path"),
        ("sqlite:///m.db?mode=ro", "not 'mode'"),
        ("sqlite:///m.db?key=hunter2", "not 'key'"),
        ("sqlite:///what?.db", "not '.db'"),
        ("sqlite:///:memory:?cache=shared", "not 'cache'"),
        ("sqlite:///m.db?timeout=soon", "seconds, not 'soon'"),
        ("sqlite:///m.db?timeout=nan", "seconds, above 0"),
        ("sqlite:///file:m.db", "file: URIs"),
        ("sqlite:///file:{folder}/m.db?mode=ro&uri=true", "file: URIs"),
        ("sqlite+pysqlite:///m.db", r"leave out '\+pysqlite'"),
        ("postgresql+psycopg://ann:hunter2@/matches?host={folder}", r"leave out '\+psycopg'"),
        ("postgresql://ann:hunter2@/m?host={folder}&pgbouncer=true", "no parameter 'pgbouncer'"),
        ("postgresql://ann:/?hunter2=@/matches?host={folder}", "percent-encode"),
        ("sqlite:///{folder}/missing/matches.db", "is its folder there"),
        ("sqlite:///{folder}", "cannot be opened"),
        ("mysql://ann:hunter2@/matches", "not mysql://"),
        ("postgresql://ann:hunter2@/matches?host={folder}", "cannot connect"),
        ("postgresql://ann:hunter2%@/matches?host={folder}", "percent-encode"),
        ("postgresql://ann:x@hunter2@/matches?host={folder}", "percent-encode"),
        ("postgresql://ann:hunter2/x@/matches?host={folder}", "percent-encode"),
    ],
)
def test_a_bad_url_is_explained_without_its_password(address, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(StoreError, match=words) as caught:
        turnfold.open_store(address.format(folder=tmp_path))
    assert "hunter2" not in str(caught.value)
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["timeout", "cache"])
def test_a_bad_setting_is_named(name):
    for value in (-1, "5", True, np.True_, float("nan"), None, 0 if name == "timeout" else 1.5):
        with pytest.raises(StoreError, match=name):
            turnfold.open_store("sqlite:///:memory:", **{name: value})


@pytest.mark.parametrize("timeout", [np.int64(2), np.float32(2), np.float64(2)])
def test_a_setting_may_be_a_numpy_number(timeout):
    with turnfold.open_store("sqlite:///:memory:", timeout=timeout, cache=np.uint8(1)) as store:
        assert store.get(store.add(turnfold.new("kuhn-poker", 2))).revision == 0
        assert store._queries.database.read("PRAGMA busy_timeout") == [(2000,)]


def test_a_store_that_is_dropped_closes_its_connections(url, recwarn):
    pool = turnfold.open_store(url)._queries.database.pool
    if pool.is_connected:
        gc.collect()
    assert not pool.is_connected and not recwarn.list


@pytest.mark.parametrize("url", ["memory", "postgresql"], indirect=True)
def test_a_store_that_is_left_open_serves_exit_handlers_and_gives_no_warning(url):
    program = f"""if True:
        import atexit
        atexit.register(lambda: print(store.list()))
        import turnfold
        store = turnfold.open_store({url!r})
    """
    done = subprocess.run(
        [sys.executable, "-Werror", "-c", program], capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("[]\n", "")


def test_a_missing_driver_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, "turnfold.stores.postgres", raising=False)
    with pytest.raises(StoreError, match=r"turnfold\[postgres\]"):
        turnfold.open_store(f"postgresql:///matches?host={tmp_path}")
