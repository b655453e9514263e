"""What a person may do though nobody waits for it."""

from pathlib import Path

import pytest

import turnfold
from tests.cli.form_toys import OFFERING, Roll, Say, Talking, Wait

TALKING = "tests.cli.form_toys:Talking"
ALONE = f"play {TALKING} --bot random --seed 1 --save m"
TOGETHER = f"play {TALKING} --players Ann,Bo,Cy --bots none --seed 1 --save m"
ENTER = ""


def saved():
    return [(step.seat, step.action) for step in turnfold.load("m", game=Talking).steps[1:]]


def test_they_are_listed_apart_and_use_up_no_move(cli):
    out = cli(ALONE, 3, "hello", "say again", 1).out
    assert "   2. Roll\nOptional:\n   3. Say: words ...\n" in out
    *own, (bot, _) = saved()
    assert own == [(0, Say("hello")), (0, Say("again")), (0, Wait())] and bot == 1


def test_a_game_without_them_says_nothing_of_them(cli):
    out = cli(f"play {OFFERING} --players Ann,Bo --bots none", ENTER, 1, "1", "Ann").out
    assert "ptional" not in out and out.rstrip().endswith("Bo> \nThe match was not saved.")


def test_a_resumed_match_keeps_them(cli):
    cli(ALONE, "say hi", 1, "say bye", 2)
    whole = Path("m").read_bytes()
    cli(f"{ALONE} --force", "say hi", 1, "say bye")
    assert "Said: words bye" in cli(f"play {TALKING} --resume m", 2).out
    assert Path("m").read_bytes() == whole


def test_undo_goes_back_to_before_the_last_real_move(cli):
    out = cli(ALONE, "say hi", "undo", 1, "say oops", "undo").out
    assert saved() == [(0, Say("hi"))]
    assert "no move to take back" in out and "since are undone too" in out


def test_one_who_is_not_to_act_may_take_one(cli):
    cli(TOGETHER, ENTER, 1, "say done", ENTER, "Dee", "cy", 1, "me too", ENTER, ENTER, 1)
    assert saved() == [(0, Wait()), (0, Say("done")), (2, Say("me too")), (1, Wait())]


def test_a_take_back_passes_over_your_own(cli):
    assert "Your move is taken back" in cli(TOGETHER, ENTER, 1, "say oops", "undo").out
    assert saved() == []


def test_one_does_not_make_an_unfair_take_back_fair(cli):
    assert "involved chance" in cli(TOGETHER, ENTER, 2, "say oops", "undo").out
    assert saved() == [(0, Roll()), (0, Say("oops"))]


def test_nobody_undoes_another_persons(cli):
    answers = ENTER, 1, ENTER, "Cy", "say ha", ENTER, "Ann", "say oh", "undo"
    assert "somebody has moved since" in cli(TOGETHER, *answers).out
    assert len(saved()) == 3


def test_taking_one_does_not_change_who_goes_first(cli, monkeypatch):
    monkeypatch.setattr(Talking, "to_act", lambda self, table: [0, 1])
    cli(TOGETHER, "Bo", "say hi", ENTER, ENTER, 1)
    assert saved() == [(1, Say("hi")), (0, Wait())]


@pytest.mark.parametrize("mark", "\u061c\u200e\u200f\u202a\u202e\u2066\u2069")
def test_a_direction_mark_is_kept_and_shown_as_an_escape(cli, mark):
    played = cli(ALONE, f"say a{mark}b", "log")
    replayed, data = (cli(f"replay m --game {TALKING} {flag}") for flag in ("", "--json"))
    assert saved() == [(0, Say(f"a{mark}b"))]
    for run in played, replayed, data:
        assert mark not in run.out and f"a\\u{ord(mark):04x}b" in run.out


def test_an_escape_sequence_in_an_edited_save_stays_text(cli):
    cli(f"{ALONE}.json", "say PLANTED")
    Path("m.json").write_text(Path("m.json").read_text().replace("PLANTED", "\\u001b[2J"))
    for command in "replay", "play --resume":
        _, out, err = cli(f"{command} m.json --game {TALKING}")
        assert "[2J" in out + err and "\x1b" not in out + err
