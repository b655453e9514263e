"""One person against bots, and bots alone."""

import io
import json
from pathlib import Path

import pytest

import turnfold
from tests.cli.toys import BIDS, Bids
from turnfold.cli import bot_seats

PLAY = "play crispy-critters --bot random --seed 3"


def test_a_person_plays_a_whole_match_and_sees_the_seed_only_at_the_end(cli):
    run = cli("play crispy-critters --bot random --save m", *["1"] * 200)
    match = turnfold.load("m")
    during, _, ending = run.out.rpartition("Seat 0> ")
    assert run.status == 0
    assert match.seed not in during and match.commitment in during
    assert match.seed in ending and f"Seat {match.result.winners[0]} wins." in ending


def test_the_screen_has_the_table_the_choices_and_what_the_others_did(cli):
    out = cli(f"{PLAY} --players Ann,Bo --save m", *["1"] * 6).out
    match = turnfold.load("m")
    told = [sentence for step in match.steps for sentence in match.narrate(step, 0)]
    assert [line[6:] for line in out.splitlines() if line[6:] in told] == told
    last_screen = out.rpartition(told[-1])[2]
    assert "\n".join(match.game.draw(match.view(0), 0, match.players)) in last_screen
    assert f"1. {match.label(match.legal(0)[0])}" in last_screen


def test_the_default_opponent_is_the_strong_bot_and_bots_alone_play_at_random(cli):
    assert f"the {turnfold.bots.OPPONENT} bot: Seat 1." in cli("play crispy-critters").out
    assert "the random bot: Seat 0, Seat 1." in cli(f"play {BIDS} --bots all").out


@pytest.mark.parametrize("answer", ["0", "31", "-1", "705", "²", "9" * 5000, "fold", "!"], ids=len)
def test_an_answer_that_is_no_choice_changes_nothing(cli, answer):
    run = cli(f"play {BIDS} --bot random --save m", answer)
    assert "Type a number from 1 to 30" in run.out
    assert turnfold.load("m", game=Bids).to_act == (0, 1)


def test_a_person_is_asked_before_the_bots_think_when_all_act_at_once(cli):
    cli(f"play {BIDS} --players 3 --bots 0,1 --bot random --save m")
    assert turnfold.load("m", game=Bids).to_act == (0, 1, 2)
    cli(f"play {BIDS} --resume m", 1)
    assert [step.seat for step in turnfold.load("m", game=Bids).steps] == [None, 2, 0, 1]


@pytest.mark.filterwarnings("default")
def test_a_bot_that_cannot_search_says_so_in_one_line(cli):
    run = cli(f"play {BIDS}", 1)
    assert run.fails("turnfold: warning: ismcts plays at random", status=0)


@pytest.mark.parametrize("name", ["mine", "mine.py"])
def test_a_file_given_as_a_game_is_told_how_to_name_its_class(cli, name):
    Path("mine.py").touch()
    assert cli(f"play {name}").fails("mine:CLASS")


def test_words_pick_a_choice_only_if_they_fit_one(cli):
    out = cli(f"play {BIDS} --bot random", "bid", "BID 717").out
    assert "Which one?" in out and "Final scores: 717 for Seat 0" in out


def test_a_long_list_is_set_in_columns_and_loses_no_choice(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    lines = [line for line in cli(f"play {BIDS} --bot random").out.splitlines() if ". Bid" in line]
    assert len(lines) < 10 and max(map(len, lines)) <= 80
    assert all(f" {n}. Bid {700 + n}" in "".join(lines) for n in range(1, 31))


def test_bytes_that_are_not_text_are_only_a_wrong_answer(cli):
    run = cli(PLAY, stdin=io.TextIOWrapper(io.BytesIO(b"\xff\nhelp\n"), "utf-8"))
    assert run.status == 0 and "not a choice" in run.out and "stop playing" in run.out


def test_the_rules_are_a_command_that_help_names(cli):
    run = cli(f"{PLAY} --save m", "help", "rules", "quit")
    assert "  rules  " in run.out and "Bardger (13 in the game): name a type" in run.out
    assert len(turnfold.load("m").steps) == 1


def test_games_shows_the_rules_of_one_game_with_its_options(cli):
    assert "Chaos Magic" in cli("games twisted-cryptids").out
    plain = cli("games twisted-cryptids --option unicorn_frenzy=off").out
    assert "Goal" in plain and "Chaos Magic" not in plain
    assert '"heading": "About the game"' in cli("games pig --json").out
    assert cli("games chess").fails("unknown game")
    assert cli("games --option a=1").fails("goes with a game", 2)


def test_help_log_and_quit(cli):
    run = cli(f"{PLAY} --save m", "help", "log", "quit", "1")
    assert run.status == 0 and len(turnfold.load("m").steps) == 1
    assert "previous decision" in run.out and run.out.count("The Deck of 90") == 2
    assert run.out.endswith("turnfold play --resume m\n")


def test_undo_goes_back_past_the_bots_and_owns_up_to_the_hosts_power(cli):
    cli(f"{PLAY} --save before", 1)
    cli(f"{PLAY} --save on", 1, 1)
    out = cli(f"{PLAY} --save back", 1, 1, "undo").out
    assert turnfold.load("on").steps[-1].seat == 1
    assert turnfold.load("back").steps == turnfold.load("before").steps
    assert "host's power" in out


def test_undo_of_a_move_that_showed_nothing_is_a_plain_take_back(cli):
    out = cli(f"{PLAY} --save m", "play bardger", "undo", "undo").out
    assert "taken back" in out and "no move to take back" in out and "host" not in out
    assert len(turnfold.load("m").steps) == 1


def test_a_seeded_match_of_bots_gives_the_same_bytes(cli):
    for name, seed in ("a", 1), ("b", 1), ("c", 2):
        run = cli(f"play crispy-critters --players 3 --bots all --seed {seed} --save {name} --json")
        assert json.loads(run.out)["result"] == turnfold.to_data(turnfold.load(name).result)
    assert Path("a").read_bytes() == Path("b").read_bytes() != Path("c").read_bytes()


def test_bots_get_seeds_of_their_own(cli, monkeypatch):
    seeds, get = [], turnfold.bots.get
    monkeypatch.setattr("turnfold.bots.get", lambda name, seed: seeds.append(seed) or get(name))
    for seed in "secret-1", "secret-2":
        cli(f"play {BIDS} --bots all --seed {seed}")
    assert len(set(seeds)) == 4 and "secret" not in "".join(seeds)


def test_bots_that_loop_for_ever_are_stopped_with_the_seed(cli, monkeypatch):
    monkeypatch.setattr(bot_seats, "MOST_BOT_MOVES", 20)
    assert cli("play tests.cli.toys:Endless --bots all --seed 7").fails("not over (seed 7)")


@pytest.mark.parametrize(
    ("flags", "cause", "status"),
    [
        ("", "give a GAME", 2),
        ("crispy-critter", "did you mean 'crispy-critters'", 1),
        ("nowhere:Game", "nowhere", 1),
        ("crispy-critters --players 5", "2 to 4", 1),
        ("crispy-critters --players Ann,,Bo", "name of seat 1", 1),
        ("crispy-critters --bots 2", "seats are 0 to 1", 1),
        ("crispy-critters --bots random", "--bot picks the kind", 1),
        ("crispy-critters --bot clever", "unknown bot", 1),
        ("crispy-critters --option card=x", "did you mean 'cards'", 1),
        ("crispy-critters --option cards", "NAME=VALUE", 1),
        ("crispy-critters --option cards=gone.toml", "gone.toml", 1),
        ("crispy-critters --json", "--bots all", 2),
        ("--resume gone", "no such file", 1),
        ("--resume gone --seed 1", "--seed cannot be changed", 2),
    ],
)
def test_bad_flags_get_one_line_and_leave_no_file(cli, flags, cause, status):
    assert cli(f"play {flags} --save m").fails(cause, status)
    assert not Path("m").exists()


def test_a_fault_in_a_game_is_one_line_too(cli):
    assert cli("play tests.cli.toys:Crashing --bots all").fails("ZeroDivisionError: oops")
