"""`export`, from files."""

import csv
import errno
import gc
import json
import os
from pathlib import Path

import pytest

import turnfold
from turnfold import HOST, SPECTATOR, Match
from turnfold.examples.pig import Pig
from turnfold.examples.tic_tac_toe import TicTacToe
from turnfold.export.tables import Tables
from turnfold.testing import play_out

TABLES = "matches", "steps", "events"


def rows(table, folder="out"):
    if (path := Path(folder, f"{table}.jsonl")).exists():
        return [json.loads(line) for line in path.read_bytes().splitlines()]
    with open(path.with_suffix(".csv"), encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, quoting=csv.QUOTE_NONNUMERIC))


def contents(folder="out"):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def poker(path, players=2):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    turnfold.save(play_out(turnfold.new("kuhn-poker", players, seed=1)), path)


@pytest.fixture
def match(cli):
    """A finished match in the file "done", and its first steps in "going"."""
    match = turnfold.new("crispy-critters", 3, seed="the-seed", metadata={"club": "the-club"})
    turnfold.save(match := play_out(match), "done")
    turnfold.save(match.at(9), "going")
    return match


@pytest.mark.parametrize(
    ("flags", "viewer", "name"),
    [
        ("done", HOST, "all"),
        ("done --seat 0", 0, "0"),
        ("done --seat spectator", SPECTATOR, "spectator"),
        ("going", SPECTATOR, "spectator"),
        ("going --seat 1", 1, "1"),
        ("going --seat all", HOST, "all"),
    ],
)
def test_the_tables_hold_what_the_viewer_saw(cli, match, flags, viewer, name):
    run = cli(f"export {flags} --out out --format jsonl")
    assert run.status == 0 and ("--seat all" in run.out) == (flags == "going")
    log = turnfold.to_data(list((match if "done" in flags else match.at(9)).log(viewer)))
    assert [
        (row["step"], row["seat"], row["type"] and {"type": row["type"], **row["data"]})
        for row in rows("steps")
    ] == [(step["index"], step["seat"], step["action"]) for step in log]
    assert [
        (row["step"], row["event"], {"type": row["type"], **row["data"]}) for row in rows("events")
    ] == [(step["index"], *each) for step in log for each in enumerate(step["events"])]
    everything = b"".join(contents().values())
    assert rows("matches")[0]["viewer"] == name
    assert (b"the-seed" in everything) == (flags == "done")
    assert (b"the-club" in everything) == (viewer is HOST)


@pytest.mark.parametrize("flag", ["", "--seat 1", "--seat all"])
def test_a_seats_own_export_gives_the_same_tables(cli, match, flag):
    cli("export done --seat 1 --out expected")
    turnfold.save(match, "done", seat=1)
    assert cli(f"export done --out out {flag}").status == 0
    assert contents() == contents("expected")


def test_a_match_that_lacks_the_seat_is_left_out(cli, match):
    poker("two")
    turnfold.save(match, "other", seat=1)
    run = cli("export two other done --seat 2 --out out")
    assert run.status == 1 and [row["source"] for row in rows("matches")] == ["done"]
    assert "two: there is no seat 2" in run.err and "other: this replay holds only" in run.err


def test_undone_steps_are_left_out(cli, match):
    match.undo(to=3)
    turnfold.save(match, "undone")
    cli("export undone --seat all --out out")
    assert [row["step"] for row in rows("steps")] == [0, 1, 2, 3]


def test_games_and_player_counts_mix(cli, match):
    poker("poker")
    for game in Pig, TicTacToe:
        turnfold.save(turnfold.new(game, 2), game.name)
    run = cli("export poker done pig tic-tac-toe --game pig --game tic-tac-toe --out out --json")
    assert [json.loads(run.out)[table] for table in TABLES] == [len(rows(it)) for it in TABLES]
    two, three, *examples = rows("matches")
    assert [row["game"] for row in examples] == ["pig", "tic-tac-toe"]
    assert (two["player_2"], three["player_2"]) == ("", "Seat 2")
    assert tuple(three[f"score_{seat}"] for seat in range(3)) == match.result.scores
    assert json.loads(three["winners"]) == [f"Seat {seat}" for seat in match.result.winners]


def test_folders_and_patterns_give_each_file_once_with_a_key_of_its_own(cli):
    for path in "a/x.json", "a/b/x.json", "a/.git/x.json", "a/x.json~", "c.turnfold":
        poker(path)
    for _ in range(2):  # The second finds the tables in the folder that it reads.
        assert cli("export a ./a/x.json *.turnfold --out a --force").status == 0
    found = [(row["match"], Path(row["source"]).as_posix()) for row in rows("matches", "a")]
    assert found == [(1, "a/x.json"), (2, "a/b/x.json"), (3, "c.turnfold")]
    assert {row["match"] for row in rows("events", "a")} == {1, 2, 3}


def test_a_bad_file_is_named_and_has_no_rows(cli, match):
    cli("export done going --out expected")
    Path("cut").write_bytes(Path("done").read_bytes()[:-20])
    run = cli("export cut done missing going --out out")
    assert [line.split(": ")[1] for line in run.err.splitlines()] == ["cut", "missing"]
    assert run.status == 1 and "Left out: 2 of 4" in run.out
    assert contents() == contents("expected")


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@a", "\tx", "\rx", " =1"])
def test_text_stays_text_in_a_spreadsheet(cli, name):
    match = turnfold.new("kuhn-poker", [name, 'Zoë,\n"Z"'], seed="-5")
    match.play(0, {"type": "bet"})
    match.end(name, [1], scores=[-1.5, 2])
    turnfold.save(match, "=save")
    cli("export =save --out out")
    (row,) = rows("matches")
    assert {row["player_0"], row["reason"], rows("steps")[1]["player"]} == {f"'{name}"}
    assert (row["source"], row["player_1"], row["score_0"]) == ("'=save", 'Zoë,\n"Z"', -1.5)
    assert row["seed"] == "'-5"
    cli("export =save --out lines --format jsonl")
    assert rows("matches", "lines")[0]["player_0"] == name


@pytest.mark.parametrize(
    ("flags", "cause", "status"),
    [
        ("--out new", "give saves or --store URL", 2),
        ("save --store sqlite:///x --out new", "not both", 2),
        ("save --out ''", "needs a folder", 2),
        ("save --out new --seat -1", "counted from 0", 2),
        ("save --out save", "not a folder", 1),
        ("save --out save/new", "cannot write in save/new", 1),
        ("empty --out new/deeper", "no match was found", 1),
        ("--store sqlite:///typo.db --out new", "there is no such file", 1),
        ("--store sqlite:///save --out new", "not a turnfold store", 1),
        ("--store save --out new", "a store's URL is", 1),
    ],
)
def test_a_refusal_leaves_nothing(cli, flags, cause, status):
    poker("save")
    os.mkdir("empty")
    assert cli(f"export {flags}").fails(cause, status)
    assert sorted(os.listdir()) == ["empty", "save"]


@pytest.mark.parametrize("fault", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left")])
@pytest.mark.parametrize("at", range(3))
def test_old_tables_stay_unless_all_three_new_ones_are_whole(cli, monkeypatch, fault, at):
    poker("old")
    poker("new", ["Ann", "Bo"])
    cli("export old --out out")
    before, calls = contents(), iter(range(3))
    assert cli("export new --out out").fails("add --force")
    assert "nothing was written" in cli("export missing --out out --force").err

    def sync(_):
        if next(calls) == at:
            raise fault

    monkeypatch.setattr("os.fsync", sync)
    monkeypatch.setattr("turnfold.saves.atomic_write._sync", sync)
    run = cli("export new old --out out --force")
    assert run.status == 130 or run.fails("No space left")
    assert contents() == before


def test_a_file_that_comes_meanwhile_is_not_replaced(cli, monkeypatch):
    poker("save")
    monkeypatch.setattr("os.fsync", lambda _: Path("out/events.csv").write_text("mine"))
    assert cli("export save --out out").fails("already exists")
    assert contents() == {"events.csv": b"mine"}


@pytest.mark.slow
def test_matches_do_not_gather_in_memory(cli, monkeypatch):
    for number in range(6):
        poker(f"saves/{number}")
    alive, add = [], Tables.add

    def count_and_add(*arguments):
        gc.collect()
        alive.append(sum(type(each) is Match for each in gc.get_objects()))
        add(*arguments)

    monkeypatch.setattr(Tables, "add", count_and_add)
    cli("export saves --out out")
    assert len(alive) == 6 and alive[-1] <= alive[1]
