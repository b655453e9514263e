"""Open choices at the keyboard."""

import io
import re

import pytest

import turnfold
from tests.cli.form_toys import OFFERING, Bet, Name, Offering, Pick, Sell, Take, Wait
from turnfold import between, order_of, some_of, text

BET, NAME = Bet(between(-5, 2000)), Name(text(8))
TAKE = Take(some_of(["gold", "gold", "mine", "gold mine", "Q"], 0, 3))
DICE, ORDER = Take(some_of("556", 1, 2)), Take(order_of("aab"))
SELL = Sell(text(20), between(1, 99))
BACK = ""


@pytest.fixture
def play(cli, monkeypatch):
    """Offers these to seat 0, and gives the actions that it saved, and the screen."""

    def run(offers, *answers, stdin=None, status=0):
        monkeypatch.setattr(Offering, "offers", offers)
        flags = "--players Ann,Bo --bot random --seed 1 --save m"
        done = cli(f"play {OFFERING} {flags}", *answers, stdin=stdin)
        assert (done.status, done.err) == (status, "")
        turnfold.verify(match := turnfold.load("m", game=Offering))
        return [step.action for step in match.steps if step.seat == 0], done.out

    return run


def test_a_form_is_one_line_where_the_game_listed_it(play):
    _, out = play([BET, Wait(), TAKE])
    assert re.findall(r"\d\. (.*)", out) == [
        "Bet: amount ... (-5 to 2000)",
        "Wait",
        "Take: items ...",
    ]


@pytest.mark.parametrize(
    ("form", "answer", "value"),
    [
        (BET, "777", 777),
        (BET, " 1,000 ", 1000),
        (BET, "-5", -5),
        (BET, "0", 0),
        *((NAME, said, said) for said in ["q", "undo", "save x", "?", "=", '""', "é 🎲"]),
        (Name(text(8, least=0)), '""', ""),
        (TAKE, "3 1", ("gold", "mine")),
        (TAKE, "1,1", ("gold", "gold")),
        (TAKE, "GOLD, gold 3.", ("gold", "gold", "mine")),
        (TAKE, "gold mine", ("gold mine",)),
        (TAKE, "gold, mine", ("gold", "mine")),
        (TAKE, "q", ("Q",)),
        (TAKE, "none", ()),
        (Take(some_of("ab")), "all", ("a", "b")),
        (Take(some_of(["none", "x"])), "none", ("none",)),
        (Take(some_of("aA")), "2", ("A",)),
        (Take(some_of(["a, b", "c"])), "a, b, c", ("a, b", "c")),
        (DICE, "5 6", ("5", "6")),
        (DICE, "#3", ("6",)),
        (ORDER, "a b a", ("a", "b", "a")),
        (ORDER, "3 2 1", ("b", "a", "a")),
        (Pick(some_of([0, 1])), "bo", (1,)),
    ],
)
def test_an_answer_that_fits_is_played(play, form, answer, value):
    assert play([Wait(), form], 2, answer)[0] == [type(form)(value)]


@pytest.mark.parametrize(
    ("form", "answer", "message"),
    [
        (BET, "2001", "too high. Type a whole number from -5 to 2000."),
        (BET, "-6", "too low"),
        pytest.param(BET, "9" * 5000, "too many digits", id="huge"),
        *((BET, odd, "digits 0 to 9") for odd in ["٣", "²", "1,5", "1 000", "1_0", "1.0", "1e3"]),
        (BET, "13", "Not allowed: 13 is unlucky.\nType a whole number from -5 to 2000."),
        (NAME, "nine long", "has 9 characters. Type 1 to 8 characters."),
        (NAME, "a\x1b[2J", "control character"),
        (NAME, "a\udcff", "bytes which are not text"),
        (NAME, "x\u202e", "nobody is called x\\u202e"),
        (TAKE, "1 2 3 4", "You chose 4. Type 1 to 3 of these"),
        (TAKE, "gold gold gold", "gold only 2 times"),
        (TAKE, "3 3", "mine only once"),
        *((TAKE, odd, "is not in the list") for odd in ["0", "6", "-1", "٣", "tin", "\x1b[2J"]),
        (TAKE, ", ,", "names nothing"),
        (Take(some_of("aA")), "a", "use the numbers"),
        (DICE, "1", "'1' is not in the list"),
        (DICE, "none", "You chose none. Type 1 to 2"),
        (ORDER, "a b", "You chose 2. Type all 3"),
    ],
)
def test_an_answer_that_does_not_is_explained_and_asked_for_again(play, form, answer, message):
    good = next(iter(turnfold.blanks_in(form).values())).examples[-1]
    again = " ".join(f"#{at + 1}" if form is DICE else str(at + 1) for at in _places(form, good))
    played, out = play([Wait(), form], 2, answer, again or good)
    assert message in out and played == [type(form)(good)]
    assert all(line.isprintable() for line in out.split("\n"))


def _places(form, value):
    return map(form.items.items.index, value) if isinstance(form, Take) else ()


def test_undecodable_bytes_are_not_saved_as_text(play):
    stdin = io.TextIOWrapper(io.BytesIO(b"1\nab\xff\nab\n"), "utf-8")
    played, out = play([NAME], stdin=stdin)
    assert played == [Name("ab")] and "bytes which are not text" in out


@pytest.mark.parametrize(
    ("answers", "action"),
    [
        (["bet 300"], Bet(300)),
        (["Bet amount 9999", 7], Bet(7)),
        (["name quit  it"], Name("quit  it")),
        (["sell Old Map", 5], Sell("Old Map", 5)),
        (["take 1", 3], Take(("mine",))),  # The list had not been shown.
    ],
)
def test_a_value_may_follow_the_first_words_of_a_form(play, answers, action):
    assert play([BET, NAME, SELL, TAKE], *answers)[0] == [action]


def test_enter_goes_back_a_blank_and_then_to_the_menu(play):
    answers = 2, "Map", BACK, "Lamp", BACK, BACK, 1
    assert play([Wait(), SELL], *answers)[0] == [Wait()]


def test_a_refusal_loses_no_answer(play):
    played, out = play([SELL], 1, "Old Map", 100, 13, "=", 14)
    assert played == [Sell("Old Map", 14)] and "Type = to keep Old Map." in out


def test_the_only_form_opens_at_once_and_commands_work_in_it(play):
    played, out = play([BET], 5, "help", 6, "undo", BACK, 1, 7, "quit", 8)
    assert played == [Bet(5), Bet(7)] and "Enter       go back\n" in out


def test_a_blank_with_one_value_is_not_asked_for(play):
    offers = [Bet(between(5, 5)), Take(some_of("aa", 1, 1)), Sell(text(9), between(2, 2))]
    offers += [Pick(order_of([1, 1])), Bet(between(13, 13))]
    played, out = play(offers, 1, 2, 3, "Map", 4)
    assert played == [Bet(5), Take(("a",)), Sell("Map", 2), Pick((1, 1))] and "5. " not in out


def test_the_end_of_input_in_a_form_leaves_the_save_whole(play):
    played, out = play([Wait(), SELL], 1, 2, "Map")
    assert played == [Wait()] and "Saved. To go on" in out


def test_ctrl_c_in_a_form_leaves_the_save_whole(play):
    class Interrupted(io.StringIO):
        def readline(self):
            if line := super().readline():
                return line
            raise KeyboardInterrupt

    played, out = play([Wait(), SELL], stdin=Interrupted("1\n2\nMap\n"), status=130)
    assert played == [Wait()] and "Saved. To go on" in out


def test_the_form_whose_label_was_typed_furthest_gets_the_value(play, monkeypatch):
    def label(_, view, action, names):
        return f"Bribe {action.title} with {action.price}" if isinstance(action, Sell) else "Wait"

    monkeypatch.setattr(Offering, "label", label)
    bribes = [Sell(name, between(1, 9)) for name in ("Bo", "Cy")]
    assert play(bribes, "bribe cy 2", "Bribe Bo with 1")[0] == [Sell("Cy", 2), Sell("Bo", 1)]


def test_a_label_that_fails_on_a_blank_in_any_way_gives_way_to_default_words(play, monkeypatch):
    monkeypatch.setattr(Offering, "label", lambda _, view, bet, names: f"{int(str(bet.amount))}")
    assert "Bet: amount ..." in play([BET], 5)[1]
