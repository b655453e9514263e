import time

import pytest

from tests.checking.simultaneous import INDEPENDENT, RACES, Scramble
from tests.sizes import size
from turnfold.cli import main
from turnfold.examples.pig import Pig
from turnfold.testing import check


def notes_on(game, matches=3, **members):
    return check(type("Variant", (game,), members), matches=matches, hash_seeds=0).notes


@pytest.mark.parametrize("game", RACES)
def test_a_game_whose_seats_race_passes_with_a_note(game):
    [note] = notes_on(game)
    assert note.count("Choose(number=") == 2
    assert f"does to {RACES[game]}" in note
    assert "`moves_compete = True`" in note


@pytest.mark.parametrize("game", INDEPENDENT)
def test_independent_moves_get_no_note(game):
    assert notes_on(game, matches=size(1, full=3)) == ()


def test_the_command_prints_the_note_and_succeeds(capsys):
    game = "tests.checking.simultaneous:Scramble"
    assert main(["check", game, "--matches", "1", "--hash-seeds", "0"]) == 0
    assert "\nNote: Seats race: " in capsys.readouterr().out


@pytest.mark.parametrize(
    ("hook", "count"),
    [(True, 0), (lambda _, view: bool(view.row), 0), (lambda _, view: len(view.log) < 2, 1)],
)
def test_the_note_is_for_races_that_the_hook_leaves_out(hook, count):
    assert len(notes_on(Scramble, moves_compete=hook)) == count


@pytest.mark.parametrize(
    ("hook", "problem"),
    [
        (lambda _, view: view.phase, "moves_compete raised AttributeError"),
        (lambda _, view: view.row.pop(), "moves_compete changed its view: row is"),
        (lambda _, view: time.time() > 0, "moves_compete reads the clock"),
    ],
)
def test_a_faulty_hook_breaks_a_law(hook, problem):
    with pytest.raises(AssertionError, match=problem):
        notes_on(Scramble, moves_compete=hook)


def test_the_hook_is_not_called_where_one_seat_acts_at_a_time():
    assert notes_on(Pig, players=(2,), moves_compete=lambda _, helper: helper.moves) == ()


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ({"moves_compete": lambda _, one, other: True}, "Variant.moves_compete is left alone"),
        ({"moves_compete": "yes"}, "Variant.moves_compete is left alone"),
        ({"move_competes": True}, "Variant.move_competes is no hook: did you mean moves_compete?"),
    ],
)
def test_what_looks_like_the_hook_and_is_not_gets_a_note(members, words):
    mention, race = notes_on(Scramble, **members)
    assert mention.startswith(words)
    assert race.startswith("Seats race")
