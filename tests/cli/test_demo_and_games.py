import json
import os
from importlib.metadata import version
from pathlib import Path

import pytest

import turnfold
from tests.cli.toys import BIDS


@pytest.mark.parametrize("game", ["", BIDS])
def test_the_demo_plays_saves_loads_and_verifies_and_leaves_nothing(cli, game):
    run = cli(f"demo {game}")
    assert run.status == 0 and "Final scores" in run.out and "Verified" in run.out
    assert os.listdir() == []


def test_the_demo_reports_the_size_of_a_real_save(cli):
    data = json.loads(cli("demo --players 3 --seed 1 --json").out)
    cli("play crispy-critters --players 3 --seed 1 --bots all --save m")
    assert data["bytes"] == os.path.getsize("m")
    assert data["result"] == turnfold.to_data(turnfold.load("m").result)


def test_games_lists_player_counts_and_options(cli):
    out = cli("games").out
    assert "crispy-critters  2 to 4 players" in out and "--option cards=standard-1" in out
    entries = {entry["name"]: entry for entry in json.loads(cli("games --json").out)}
    assert list(entries) == turnfold.list_games()
    assert entries["crispy-critters"]["players"] == [2, 3, 4]


def test_a_broken_plug_in_breaks_only_itself(cli):
    info = Path("aardvark-1.dist-info")
    info.mkdir()
    (info / "METADATA").write_text("Name: aardvark\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[turnfold.games]\naardvark = aardvark:Game\n")
    Path("aardvark.py").write_text("raise RuntimeError('no ants')")
    run = cli("games")
    assert run.status == 0 and "crispy-critters" in run.out
    assert "aardvark" in run.err and "no ants" in run.err
    assert "no ants" in json.loads(cli("games --json").out)[0]["error"]


def test_with_no_command_it_lists_them(cli):
    assert cli("").fails("demo, games, examples, play", status=2)


def test_it_tells_its_version(cli):
    assert cli("--version") == (0, f"turnfold {version('turnfold')}\n", "")
