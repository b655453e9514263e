"""Several people at one keyboard."""

from pathlib import Path

import pytest

import turnfold
from tests.cli.toys import BIDS, Bids
from turnfold.examples.auction import Auction

PLAY = "play crispy-critters --players Ann,Bo --bots none --seed 3 --save m"
ENTER = ""


@pytest.fixture(autouse=True)
def screen(monkeypatch):
    monkeypatch.setenv("LINES", "30")


def screens(run):
    return run.out.split("\n" * 30)


def test_a_hand_is_wiped_before_the_next_person_sits_down(cli):
    anns, bos = screens(cli(PLAY, ENTER, 1, "stop", ENTER, ENTER))
    assert "Ann draws a Bardger" in anns and "Bo draws a card" in anns
    assert "Ann draws a Bardger" not in bos and "Ann draws a card" in bos
    assert "Ann plays an Armourdillo" in bos
    assert bos.index("Pass the keyboard to Bo") < bos.index("Your hand")


def test_between_two_people_no_command_shows_a_hand_or_undoes_a_move(cli):
    _, between = screens(cli(PLAY, ENTER, 1, "stop", ENTER, "log", "undo"))
    draws = [line for line in between.splitlines() if " draws " in line]
    assert draws and all(line.endswith("draws a card.") for line in draws)
    assert len(turnfold.load("m").steps) == 3


def test_there_is_no_undo_after_a_look_at_the_deck(cli):
    assert "No take-back: the step involved chance" in cli(PLAY, ENTER, 1, "undo").out
    assert len(turnfold.load("m").steps) == 2


def test_simultaneous_moves_stay_sealed_from_the_next_person(cli):
    first, second = screens(cli(f"play {BIDS} --bots none", ENTER, 5, ENTER, ENTER, 9))
    assert "coins 705" in first and "coins 705" not in second
    assert "Final scores: 705 for Seat 0, 709 for Seat 1." in second


def test_a_sealed_move_can_be_taken_back_before_the_hand_over(cli):
    cli(f"play {BIDS} --players 3 --bots 2 --bot random --save m", ENTER, 5, "undo", 6)
    match = turnfold.load("m", game=Bids)
    assert [step.seat for step in match.steps] == [None, 0]
    assert match.state.bids[0] == 706


def test_nobody_takes_back_once_another_has_moved(cli):
    answers = ENTER, 1, "stop", ENTER, ENTER, 1
    cli(PLAY, *answers)
    while (match := turnfold.load("m")).to_act != (0,):
        cli("play --resume m", ENTER, 1)
    assert "somebody has moved since" in cli("play --resume m", ENTER, "undo").out
    assert turnfold.load("m").steps == match.steps


def test_a_resumed_round_of_sealed_bids_goes_to_the_same_person(cli):
    play = "play turnfold.examples.auction:Auction --players 3 --bots 0 --bot random --seed 1"
    first_round, second_round = (ENTER, 1, ENTER, ENTER, 2), (3, ENTER, ENTER, 4)
    cli(f"{play} --save whole", *first_round, *second_round)
    cli(f"{play} --save broken", *first_round)
    cli("play turnfold.examples.auction:Auction --resume broken", ENTER, *second_round)
    assert Path("broken").read_bytes() == Path("whole").read_bytes()
    steps = turnfold.load("whole", game=Auction).steps
    assert [step.seat for step in steps] == [None, 1, 2, 0, 2, 1, 0]
