"""`play --save` and `play --resume`."""

import itertools
import json
import os
import signal
import sys
from pathlib import Path

import pytest

import turnfold
from tests.cli.toys import BIDS, Bids
from turnfold.cli import play
from turnfold.cli.bot_seats import BotSeats
from turnfold.testing import play_out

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


def test_the_bots_are_saved_in_the_same_bytes_as_ever(cli):
    for command, answers in (f"{PLAY} --save m.json", ()), ("play --resume m.json", (1,)):
        cli(command, *answers)
        assert '{"turnfold.play": {"bots": [0, 2], "bot": "random"}}' in Path("m.json").read_text()


def test_a_change_of_bots_keeps_the_steps_to_redo_and_the_commitment(cli):
    match = play_out(turnfold.new("crispy-critters", 2))
    match.undo(to=0)
    turnfold.save(match, "m")
    cli("play --resume m --bots none --save other")
    other = turnfold.load("other")
    assert other.header.metadata == {"turnfold.play": {"bots": [], "bot": None}}
    assert (other.steps, other.redo_steps) == (match.steps, match.redo_steps)
    assert other.commitment == match.commitment


@pytest.mark.parametrize("answer", ["1", "undo"])
def test_a_failed_write_leaves_the_file_and_the_match_as_they_were(cli, monkeypatch, answer):
    def fail(*_):
        raise OSError(28, "No space left")

    cli(f"{PLAY} --save m", 1)
    before, matches = Path("m").read_bytes(), []
    monkeypatch.setattr(play, "BotSeats", lambda match: matches.append(match) or BotSeats(match))
    monkeypatch.setattr(os, "replace", fail)
    run = cli("play --resume m", answer)
    assert run.fails("No space left") and run.out.endswith(f"> {answer}\n")
    assert os.listdir() == ["m"] and Path("m").read_bytes() == before
    assert matches[0].steps == turnfold.load("m").steps


def test_an_undo_past_the_bots_is_one_write(cli, monkeypatch):
    cli(f"{PLAY} --save m", 1, "stop")
    writes, replace = [], os.replace
    monkeypatch.setattr(os, "replace", lambda *names: writes.append(replace(*names)))
    cli("play --resume m", "undo")
    assert len(writes) == 1 and len(turnfold.load("m").redo_steps) > 1


@pytest.mark.parametrize("bots", ["1", "all"])
def test_ctrl_c_at_any_point_of_saving_loses_no_move_and_leaves_no_file(cli, bots):
    def interrupt(frame, event, _):
        nonlocal left
        if not frame.f_code.co_filename.endswith(("autosave.py", "atomic_write.py")):
            return None
        if event == "line" and (left := left - 1) == 0:
            signal.raise_signal(signal.SIGINT)
        return interrupt

    tracer, handler = sys.gettrace(), signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        for lines in itertools.count(1, 3):
            left = lines
            Path("m").write_bytes(turnfold.dumps(turnfold.new(Bids, 2, seed=1)))
            sys.settrace(interrupt)
            run = cli(f"play {BIDS} --resume m --bots {bots} --bot random", 1)
            sys.settrace(tracer)
            assert (run.status, run.err, os.listdir()) == (130 if left <= 0 else 0, "", ["m"])
            assert len(turnfold.load("m", game=Bids).steps) > run.out.count("Sealed")
            if left > 0:
                break
    finally:
        sys.settrace(tracer)
        signal.signal(signal.SIGINT, handler)
    assert lines > 40


def test_a_save_cannot_name_a_bot_to_import(cli):
    record = {"turnfold.play": {"bots": [1], "bot": "planted:Bot"}}
    turnfold.save(turnfold.new("crispy-critters", 2, metadata=record), "m")
    Path("planted.py").write_text("open('ran', 'w').close()")
    assert cli("play --resume m").fails("give it again with --bot")
    assert not Path("ran").exists()


def test_the_last_line_gives_the_whole_command_to_go_on(cli):
    out = cli(f"play {BIDS} --bot tests.cli.toys:Miser --save 'my match'").out
    assert "701 for Seat 1" in cli(out.rpartition(": turnfold ")[2], 2).out


@pytest.mark.parametrize("record", [[], {"bots": [9], "bot": None}, {"bots": [1], "bot": 3}])
def test_garbled_bot_seats_are_refused(cli, record):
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
