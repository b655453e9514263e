"""The output that the guides quote is the output that there is."""

import re
from pathlib import Path

import turnfold
from turnfold.cli import main
from turnfold.testing import play_out, playthrough

GUIDES = Path(__file__).parents[2] / "docs" / "guides"


def block(page, opening):
    text = (GUIDES / page).read_text("utf-8")
    return re.search(rf"(?s)```{re.escape(opening)}\n(.*?)```", text)[1]


def test_the_report_of_a_pass(capsys):
    assert main(["check", "kuhn-poker", "--hash-seeds", "0"]) == 0
    assert capsys.readouterr().out == block("checking.md", "console\n$ turnfold check kuhn-poker")


def test_the_report_of_a_failure(capsys, tmp_path, monkeypatch):
    (tmp_path / "timid.py").write_text(block("checking.md", "python\n# file: timid.py"))
    monkeypatch.syspath_prepend(tmp_path)
    assert main(["check", "timid:Timid"]) == 1
    assert capsys.readouterr().out.split() == block("checking.md", "text").split()


def test_the_playthrough():
    match = play_out(turnfold.new("kuhn-poker", ["Ann", "Bo"], seed=1))
    assert playthrough(match) == block("testing.md", "text")
