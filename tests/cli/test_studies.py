import json
from pathlib import Path

import pytest

import turnfold
from tests.studies.studying import copy_for, outline, played, tree


@pytest.fixture
def study(cli):
    study = tree()
    study.main.notes[3] = "\x1b[2JTwo\nlines"
    turnfold.save(study, "s.turnfold")
    return study


def test_replay_shows_the_notes_and_where_each_line_leaves(cli, study):
    out = cli("replay s.turnfold").out
    assert "# \\x1b[2JTwo\n      # lines\n" in out
    assert "> Line 1 (5 steps after step 4): Seat " in out
    assert "Line 2" not in out
    assert "# On a step that is shared." in cli("replay s.turnfold --line 2").out
    assert [it["start"] for it in json.loads(cli("replay s.turnfold --json").out)["lines"]] == [
        0,
        4,
        6,
        10,
    ]
    assert cli("replay s.turnfold --line 4").fails("no line 4: the lines are 0 to 3")


@pytest.mark.parametrize("flag", ["", "--json", "--html page.html"])
def test_a_replay_for_one_seat_has_no_note_and_no_line(cli, study, flag):
    out = cli(f"replay s.turnfold --seat 0 {flag}").out
    out += Path("page.html").read_text("utf-8") if "html" in flag else ""
    assert "Why?" not in out
    assert "Line 1" not in out


def test_convert_keeps_a_study_exports_it_or_takes_one_line(cli, study):
    assert "with 3 what-if lines and 4 notes" in cli("convert s.turnfold s.json").out
    assert outline(turnfold.load_study("s.json")) == outline(study)
    assert "with 0 what-if lines and 0 notes" in cli("convert s.json seat.json --seat 1").out
    assert cli("convert s.json line.turnfold --line 2").status == 0
    assert Path("line.turnfold").read_bytes() == turnfold.dumps(study.lines[2].match)
    Path("cut").write_bytes(Path("s.turnfold").read_bytes()[:-5])
    assert "3 what-if lines and 3 notes" in cli("convert cut rest --salvage").out


def test_verify_takes_a_study_and_says_what_it_could_not_check(cli, study):
    turnfold.save(tree(copy_for(played(), 0)), "seat")
    first, second, _ = cli("verify s.turnfold seat").out.splitlines()
    assert first.endswith("with 3 what-if lines and 4 notes")
    assert "the sampled lines alone" in second
    assert "with sampled cards" in cli("replay seat").out


def test_play_does_not_write_over_a_study(cli):
    turnfold.save(tree(played(moves=12)), "s")
    before = Path("s").read_bytes()
    assert cli("play --resume s").fails("convert --line")
    assert Path("s").read_bytes() == before


def test_review_prints_each_decision_and_writes_its_findings(cli):
    match = turnfold.new("kuhn-poker", ["Ann", "Bo"], seed=1, outcomes={"deck": ["K", "Q"]})
    for seat, move in (0, "pass"), (1, "bet"), (0, "pass"):
        match.play(seat, {"type": move})
    turnfold.save(match, "k")
    out = cli("review k --seat 0 --budget 500 --out study").out
    assert "[mistake: 100% \N{PLUS-MINUS SIGN} " in out
    assert "A mistake" in turnfold.load_study("study").main.notes[3]
    one, two = (cli(f"review k --seat 0 --budget 500 --json --workers {it}").out for it in (1, 2))
    assert one == two
    assert [each["index"] for each in json.loads(one)] == [1, 3]
    assert cli("review k").fails("--seat: 0 for Ann, 1 for Bo")
    assert cli("review k --seat 0 --out study").fails("already exists")
    assert cli("review k --seat 0 --budget 0").fails("a budget is a whole number")
