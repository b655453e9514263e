"""The examples, for someone who has only installed the package."""

import json
import sys
from pathlib import Path

import pytest

import turnfold
from tests.examples.catalog import EVERY_EXAMPLE
from turnfold.catalog import EXAMPLE_KEY
from turnfold.examples import pig
from turnfold.examples.pig import Pig

PLAY_PIG = "play pig --bot random --seed 1 --option goal=5"


def test_every_example_is_listed_and_none_is_an_installed_game(cli):
    out, entries = cli("examples").out, json.loads(cli("examples --json").out)
    assert [entry["name"] for entry in entries] == [game.name for game in EVERY_EXAMPLE]
    assert all(f"turnfold play {it['name']} " in out and it["summary"] for it in entries)
    assert not {entry["name"] for entry in entries} & {*turnfold.list_games()}


def test_a_printed_example_is_a_game_of_your_own(cli):
    Path("my_pig.py").write_text(source := cli("examples pig").out)
    assert source == Path(pig.__file__).read_text()
    assert cli("play my_pig:Pig --bots all --option goal=5 --save m").status == 0
    assert cli("verify m").fails("unknown game 'pig'")
    assert cli("verify m --game my_pig:Pig").status == 0


def test_a_match_opens_with_the_rules(cli):
    assert "The first to the goal wins." in cli(PLAY_PIG).out


def test_a_save_of_an_example_needs_no_flag(cli):
    assert cli(f"{PLAY_PIG} --save m", 1).out.endswith("turnfold play --resume m\n")
    commands = "play --resume m", "replay m", "verify m", "convert m m.json", "replay m.json"
    assert [cli(command)[::2] for command in commands] == [(0, "")] * len(commands)
    assert type(turnfold.load("m").game) is Pig


def test_a_save_from_elsewhere_is_told_which_flag_to_give(cli):
    turnfold.save(turnfold.new(Pig, 2), "m")
    assert "--game pig" in cli("replay m").err
    assert cli("replay m --game pig").status == 0


def test_a_save_of_an_installed_game_has_no_mark(cli):
    cli("play crispy-critters --bot random --save m")
    assert list(turnfold.load("m").header.metadata) == ["turnfold.play"]


@pytest.mark.parametrize("name", ["planted", "planted:Game", "--init--", ".pig", "tic_tac_toe"])
def test_the_mark_lets_a_save_name_no_other_module(cli, name):
    Path("planted.py").touch()
    data = turnfold.dumps(turnfold.new(Pig, 2, metadata={EXAMPLE_KEY: True}), "json")
    Path("m").write_bytes(data.replace(b'"pig"', json.dumps(name).encode(), 1))
    assert cli("replay m").fails("unknown example")
    assert "planted" not in sys.modules


def test_an_installed_game_keeps_its_name_and_the_example_keeps_its_saves(cli, monkeypatch):
    cli(f"{PLAY_PIG} --save example")
    monkeypatch.setattr("turnfold.cli.arguments.list_games", lambda: ["pig"])
    monkeypatch.setattr("turnfold.cli.arguments.find_game", lambda _: type("Own", (Pig,), {})())
    cli(f"{PLAY_PIG} --save own")
    assert EXAMPLE_KEY not in turnfold.load("own", game=Pig).header.metadata
    assert type(turnfold.load("example").game) is Pig
    assert "turnfold play turnfold.examples.pig:Pig " in cli("examples").out


@pytest.mark.parametrize(
    ("command", "cause"),
    [("examples pog", "did you mean 'pig'"), ("play hold-em", "did you mean 'holdem'")],
)
def test_a_misspelt_example(cli, command, cause):
    assert cli(command).fails(cause)


def test_a_file_with_an_examples_name_is_not_passed_over(cli):
    Path("pig.py").touch()
    assert cli("play pig").fails("pig:CLASS (the example is turnfold.examples.pig:Pig)")
