import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.checking import broken
from turnfold import SetupError
from turnfold.cli import main
from turnfold.examples.pig import Pig
from turnfold.testing import check

QUICKLY = ("--matches", "3", "--hash-seeds", "0")


@pytest.fixture
def run(capsys):
    return lambda *words: (main(["check", *QUICKLY, *words]), *capsys.readouterr())


def rows_of(out):
    return [" ".join(line.split()) for line in out.splitlines()]


def test_it_prints_who_sees_each_field(run):
    status, out, _ = run("turnfold.examples.hideout:Hideout", "--matches", "10")
    assert status == 0
    assert rows_of(out)[:10] == [
        "event field seen by",
        "Hid team everyone",
        "room `team`",
        "Sneaked (the event) `team`",
        "team `team`",
        "room `team`",
        "Searched team everyone",
        "room everyone",
        "found everyone <- reveals hidden information",
        "TurnPassed (the event) everyone",
    ]
    assert "hideout kept every law (players: 4; matches: 10;" in out


@pytest.mark.parametrize(
    ("game", "row"),
    [
        ("ladder:Ladder", "card every seat but `seat`"),
        ("higher_lower:HigherLower", "card nobody; glimpsed by `seat`"),
    ],
)
def test_the_table_words_each_kind_of_audience(run, game, row):
    assert row in rows_of(run(f"turnfold.examples.{game}", "--matches", "1")[1])


def test_it_reports_what_never_occurred(run):
    _, out, _ = run("tests.checking.subtle:Tricks")
    assert "Events never seen: KittyLaid, Swept, Named" in out

    class NeverHolds(Pig):
        def legal(self, table, seat):
            return super().legal(table, seat)[:1]

        def to_act(self, table):
            return [0] if table.turn == 0 else []

    report = check(NeverHolds, 2, matches=1)
    assert report.actions_never_played == ("Hold",)
    [note] = report.notes
    assert "a new process cannot import the game" in note


def test_json_holds_the_report_and_nothing_that_the_game_prints(run, monkeypatch):
    monkeypatch.setattr(broken.NoActionLeft, "setup", lambda *_: print("hello") or ())
    status, out, err = run("tests.checking.broken:NoActionLeft", "--json", "--matches", "10")
    report = json.loads(out)
    assert (status, report["ok"], report["failure"]["law"]) == (1, False, "Progress")
    assert "hello" in err


def test_the_same_seed_gives_the_same_report(run):
    game = "turnfold.examples.pig:Pig"
    first, again, other = (run(game, "--players", "2", "--seed", seed) for seed in "aab")
    assert first == again != other


def test_ctrl_c_says_where_the_game_was(run, monkeypatch):
    def stuck(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Pig, "decide", stuck)
    status, _, err = run("turnfold.examples.pig:Pig")
    assert status == 130
    assert err.startswith("turnfold: stopped, at test_command.py:")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("kuhn", "unknown game 'kuhn'"),
        ("nowhere:Game", "cannot import nowhere:Game"),
        ("kuhn-poker --players 3", "is for 2 players, not 3"),
        ("kuhn-poker --option ante=2", "has no option 'ante'"),
        ("kuhn-poker --matches 0", "matches is a whole number from 1 up"),
        ("kuhn-poker --max-steps 0", "max_steps is a whole number from 1 up"),
        ("kuhn-poker --rule-seconds 0", "rule_seconds is a number above 0"),
        ("kuhn-poker --hash-seeds -1", "hash_seeds is a whole number from 0 up"),
    ],
)
def test_bad_input_is_one_line(run, words, cause):
    status, out, err = run(*words.split())
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("could_be", "is left alone: the hook is `def could_be(self, view, place, card)`."),
        ("optional_action", "is no hook: did you mean optional_actions?"),
    ],
)
def test_a_helper_that_looks_like_a_hook_is_mentioned(name, words):
    game = type("Old", (Pig,), {name: lambda _: 1 // 0})
    assert check(game, 2, matches=1, hash_seeds=0).notes == (f"Old.{name} {words}",)


def test_a_player_count_that_the_game_cannot_lay_is_noted_unless_it_was_asked_for():
    class NotForThree(Pig):
        def empty(self, players):
            if players == 3:
                raise SetupError("there are too few dice")
            return super().empty(players)

    report = check(NotForThree, matches=1, hash_seeds=0)
    assert report.players == (2, 4)
    assert report.notes == ("3 players were not tested: there are too few dice.",)
    with pytest.raises(SetupError, match="too few dice"):
        check(NotForThree, 3)


@pytest.mark.slow
def test_without_hypothesis_the_command_works_and_pytest_fails_what_it_prints(tmp_path):
    rules = Path(sys.modules[Pig.__module__].__file__).read_text()
    (tmp_path / "pig.py").write_text(rules.replace("yield Rolled(seat, pips)", "table.turn = 1"))
    # A module that cannot be imported stands in for one that is not installed.
    (tmp_path / "hypothesis.py").write_text("raise ModuleNotFoundError(name='hypothesis')")

    def python(*words):
        return subprocess.run(
            [sys.executable, *words], cwd=tmp_path, capture_output=True, text=True
        )

    done = python("-m", "turnfold", "check", "pig:Pig")
    assert (done.returncode, done.stderr) == (1, "")
    assert "turnfold[testing]" in python("-c", "import turnfold.testing.strategies").stderr
    (tmp_path / "hypothesis.py").unlink()
    (tmp_path / "test_pasted.py").write_text(done.stdout.partition("test file:")[2])
    pasted = python("-m", "pytest", "--disable-plugin-autoload", "test_pasted.py")
    assert "1 failed" in pasted.stdout
    assert "decide changed the state itself: turn is 1" in pasted.stdout
