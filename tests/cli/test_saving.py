"""`play --save` and `play --resume`."""

import json
from pathlib import Path

import pytest

import turnfold
from tests.cli.toys import BIDS

PLAY = "play crispy-critters --players 3 --bots 0,2 --bot random --seed 3"


def test_every_move_is_on_disk_before_the_next_prompt(cli):
    moves = []

    class Watcher:
        def readline(self):
            match = turnfold.load("m")
            assert match.to_act == (1,)
            moves.append(sum(step.seat == 1 for step in match.steps))
            return "1\n" if len(moves) < 6 else ""

        def isatty(self):
            return False

    assert cli(f"{PLAY} --save m", stdin=Watcher()).status == 0
    assert moves == [0, 1, 2, 3, 4, 5]


@pytest.mark.parametrize("bot", ["random", "ismcts@3"])
def test_a_resumed_match_equals_an_unbroken_one(cli, bot):
    cli(f"{PLAY} --bot {bot} --save whole", *[1] * 5)
    cli(f"{PLAY} --bot {bot} --save broken", *[1] * 2)
    cli("play --resume broken", *[1] * 3)
    assert Path("broken").read_bytes() == Path("whole").read_bytes()


def test_bots_can_take_over_a_resumed_match_in_another_file(cli):
    cli(f"{PLAY} --save m", 1)
    before = Path("m").read_bytes()
    assert cli("play --resume m --bots all --save end").status == 0
    assert turnfold.load("end").result and Path("m").read_bytes() == before
    assert "wins." in cli("play --resume end").out


def test_a_save_from_python_resumes_with_its_format_and_metadata(cli):
    turnfold.save(turnfold.new("crispy-critters", 2, metadata={"club": "x"}), "m", "json")
    cli("play --resume m --bot random", 1)
    data = json.loads(Path("m").read_text())
    assert data["metadata"]["club"] == "x" and len(data["steps"]) > 1


def test_a_save_cannot_name_a_bot_to_import(cli):
    record = {"turnfold.play": {"bots": [1], "bot": "planted:Bot"}}
    turnfold.save(turnfold.new("crispy-critters", 2, metadata=record), "m")
    Path("planted.py").write_text("open('ran', 'w').close()")
    assert cli("play --resume m").fails("give it again with --bot")
    assert not Path("ran").exists()


def test_the_farewell_gives_the_whole_command_to_go_on(cli):
    out = cli(f"play {BIDS} --bot tests.cli.toys:Miser --save 'my match'").out
    assert "701 for Seat 1" in cli(out.rpartition(": turnfold ")[2], 2).out


@pytest.mark.parametrize("record", [[], {"bots": [9], "bot": None}, {"bots": [1], "bot": 3}])
def test_garbled_seating_is_refused(cli, record):
    turnfold.save(turnfold.new("crispy-critters", 2, metadata={"turnfold.play": record}), "m")
    assert cli("play --resume m").fails("which seats are bots")


def test_one_seats_copy_cannot_be_resumed(cli):
    turnfold.save(turnfold.new("crispy-critters", 2), "m", seat=0)
    assert cli("play --resume m").fails("cannot be played on")


def test_a_file_is_replaced_only_with_force(cli):
    Path("notes").write_text("mine")
    assert cli(f"{PLAY} --save notes").fails("--force")
    assert "already exists" in cli(PLAY, "save notes").out
    assert Path("notes").read_text() == "mine"
    assert cli(f"{PLAY} --save notes --force").status == 0
    assert turnfold.load("notes").seed == "3"


def test_a_place_that_cannot_be_written_is_found_before_the_first_move(cli):
    run = cli(f"{PLAY} --save no/folder")
    assert run.fails("cannot write no/folder") and not run.out


def test_saving_can_start_in_the_middle_of_a_match(cli):
    assert "was not saved" in cli(PLAY, 1).out
    assert "cannot write" in cli(PLAY, 1, "save no/folder", "save Late Game", 1).out
    cli(f"{PLAY} --save early", 1, 1)
    assert Path("Late Game").read_bytes() == Path("early").read_bytes()
