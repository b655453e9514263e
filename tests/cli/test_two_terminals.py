"""A terminal never overwrites what another has written, and never loses its own match."""

import os
import sys
from pathlib import Path

import pytest

import turnfold
from turnfold.cli import play
from turnfold.saves import atomic_write

PLAY = "play crispy-critters --bot random"


class Keyboard:
    """Gives these answers, and calls each function among them when its turn comes."""

    def __init__(self, *answers):
        self._answers = iter(answers)

    def readline(self):
        for answer in self._answers:
            if not callable(answer):
                return f"{answer}\n"
            answer()
        return ""

    def isatty(self):
        return False


@pytest.fixture
def meanwhile(cli, monkeypatch):
    """Makes a function that runs a second command, and notes what that left in the file."""
    cli(f"{PLAY} --seed 3 --save m.turnfold")
    cli(f"{PLAY} --seed 4 --save other")
    Path("link").symlink_to("m.turnfold")

    def make(command, *answers):
        def run():
            keyboard = sys.stdin
            assert cli(command, *answers).status == 0
            monkeypatch.setattr("sys.stdin", keyboard)
            run.left = Path("m.turnfold").read_bytes()

        return run

    return make


FILES = {"m.turnfold", "other", "link"}


@pytest.mark.parametrize("path", ["m.turnfold", "./m.turnfold", "link"])
@pytest.mark.parametrize("answer", [1, "undo", "quit", "save link"])
def test_a_terminal_that_another_has_overtaken_stops(cli, meanwhile, path, answer):
    second = meanwhile(f"play --resume {path}", 1, 1)
    run = cli("play --resume m.turnfold", stdin=Keyboard(1, second, answer))
    assert run.fails("changed by another terminal") and "holds every move" in run.err
    assert "Saved" not in run.out
    assert Path("m.turnfold").read_bytes() == second.left and {*os.listdir()} == FILES


@pytest.mark.parametrize("answer", [1, "quit"])
@pytest.mark.parametrize(
    "command",
    [
        (f"{PLAY} --seed 4 --save link --force",),
        ("convert other m.turnfold --force",),
        ("convert m.turnfold m.turnfold --seat 0 --force",),
        ("replay other --html m.turnfold --force",),
        ("play --resume m.turnfold", "undo"),
    ],
    ids=" ".join,
)
def test_a_match_that_its_file_no_longer_holds_is_kept_in_another(cli, meanwhile, command, answer):
    cli(f"{PLAY} --seed 3 --save m-conflict-1.turnfold", 1)
    second = meanwhile(*command)
    run = cli("play --resume m.turnfold", stdin=Keyboard(1, second, answer))
    assert run.fails("is kept in m-conflict-2.turnfold")
    assert Path("m.turnfold").read_bytes() == second.left
    assert Path("m-conflict-2.turnfold").read_bytes() == Path("m-conflict-1.turnfold").read_bytes()


@pytest.mark.parametrize("flags", ["", "--save link --force", "--bots all"])
def test_a_change_between_loading_and_the_first_write_is_seen(cli, meanwhile, monkeypatch, flags):
    def load_and_be_overtaken(data, game):
        os.replace("other", "m.turnfold")
        return turnfold.loads(data, game=game)

    other = Path("other").read_bytes()
    monkeypatch.setattr(play, "read_whole", load_and_be_overtaken)
    assert cli(f"play --resume m.turnfold {flags}", 1).fails("is kept in m-conflict-1.turnfold")
    assert Path("m.turnfold").read_bytes() == other
    assert (turnfold.load("m-conflict-1.turnfold").result is not None) == ("all" in flags)


@pytest.mark.parametrize("command", [f"{PLAY} --save new", "convert other new"])
def test_a_file_that_appears_during_the_write_is_not_replaced(cli, meanwhile, monkeypatch, command):
    monkeypatch.setattr(atomic_write, "_sync", lambda _: Path("new").write_text("theirs"))
    assert cli(command).fails("already exists")
    assert Path("new").read_text() == "theirs" and {*os.listdir()} == {*FILES, "new"}


@pytest.mark.parametrize("answer", [1, "quit"])
def test_a_file_that_was_deleted_is_written_again(cli, meanwhile, answer):
    keyboard = Keyboard(1, Path("m.turnfold").unlink, answer)
    assert cli("play --resume m.turnfold", stdin=keyboard).status == 0
    assert len(turnfold.load("m.turnfold").steps) > 1
