"""A user's bot may answer with any action that fits a form."""

import turnfold
from tests.bots.toys import Answer, Guessing
from turnfold.cli import main
from turnfold.simulation import simulate

FILLER, LAZY = "tests.bots.toys:Filler", "tests.bots.toys:Lazy"
PLAY = ["play", "tests.bots.toys:Guessing", "--players", "2", "--bots", "all", "--bot"]
UNFILLED = "this Answer is still a form: fill in number with a whole number from 0 to 1000"


def test_in_a_simulation(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    report = simulate(Guessing, 2, bots=[FILLER, "random"], seed=1, workers=1)
    assert report.bots[FILLER].scores.mean == 377
    assert UNFILLED in str(simulate(Guessing, 1, bots=[LAZY, LAZY], seed=1, workers=1))


def test_in_the_terminal(tmp_path, capsys):
    assert main([*PLAY, FILLER, "--save", str(tmp_path / "match")]) == 0
    steps = turnfold.load(tmp_path / "match", game=Guessing).steps
    assert [step.action for step in steps[1:]] == [Answer(377)] * 2
    assert main([*PLAY, LAZY]) == 1
    assert UNFILLED in capsys.readouterr().err
