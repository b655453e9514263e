import json
import subprocess
from pathlib import Path

import pytest

import turnfold
from tests.studies.studying import copy_for, outline, played, tree
from tests.tools import require
from turnfold import SaveError
from turnfold.saves.files import as_study, salvage

GOLDEN = Path(__file__).with_name("golden")
FORMATS = pytest.mark.parametrize("format", ["binary", "json"])


@pytest.fixture(params=["host", "seat"])
def study(request):
    match = played(moves=14)
    return tree(match if request.param == "host" else copy_for(match, 0))


@FORMATS
def test_a_study_loads_as_it_was_saved(study, format, tmp_path):
    turnfold.save(study, tmp_path / "study", format)
    again = turnfold.load_study(tmp_path / "study")
    assert outline(again) == outline(study)
    assert turnfold.dumps(again, format) == (tmp_path / "study").read_bytes()
    assert turnfold.dumps(turnfold.load(tmp_path / "study")) == turnfold.dumps(study.main.match)
    turnfold.verify(again)


def test_any_save_opens_as_a_study():
    match = played()
    (line,) = turnfold.loads_study(turnfold.dumps(match)).lines
    assert turnfold.dumps(line.match) == turnfold.dumps(match)


@pytest.mark.parametrize("name", ["host", "seat"])
def test_the_golden_studies_open_and_are_written_alike(name):
    binary, text = ((GOLDEN / f"{name}.{end}").read_bytes() for end in ("turnfold", "json"))
    study = turnfold.loads_study(binary)
    assert (turnfold.dumps(study), turnfold.dumps(study, "json")) == (binary, text)
    assert [line.start for line in study.lines] == [0, 4, 6, 10]
    turnfold.verify(study)
    reader = Path(__file__).parents[1] / "saves/reader.mjs"
    command = [require("node"), reader, GOLDEN / f"{name}.turnfold"]
    assert json.loads(subprocess.check_output(command)) == [json.loads(text)]


def test_json_keys_may_come_in_any_order(study):
    data = json.loads(turnfold.dumps(study, "json"))
    for text in json.dumps(data, sort_keys=True), json.dumps(dict(reversed(data.items()))):
        assert outline(turnfold.loads_study(text)) == outline(study)


@FORMATS
def test_a_study_that_is_cut_short_is_refused_and_salvaged(study, format):
    data, whole, most = turnfold.dumps(study, format), outline(study), 0
    start = len(turnfold.dumps(study.main.match, format)) + 20
    for length in [*range(start, len(data) - 3, (len(data) - start) // 25), len(data) - 3]:
        with pytest.raises(SaveError, match="cut short"):
            turnfold.loads(data[:length])
        kept, fault = salvage(data[:length])
        assert "cut short" in fault
        lines = outline(as_study(kept))
        for line, full in zip(lines, whole, strict=False):
            assert line["steps"] == full["steps"][: len(line["steps"])]
            assert line["notes"].items() <= full["notes"].items()
        assert len(lines) >= most
        most = len(lines)
    assert most == len(whole)


def test_no_changed_byte_of_a_binary_study_goes_unnoticed():
    study = turnfold.Study(played("kuhn-poker"))
    study.main.branch(0).match.play(0, {"type": "bet"})
    study.main.notes[1] = "Hm."
    data = turnfold.dumps(study)
    for at in range(len(data)):
        with pytest.raises(SaveError):
            turnfold.loads_study(data[:at] + bytes([data[at] ^ 3]) + data[at + 1 :])
    with pytest.raises(SaveError, match="more data"):
        turnfold.loads_study(data + b"\0")


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (
            lambda it: it[1].update(parent=1),
            r"study\[1\]: parent: expected the number of an earlier",
        ),
        (lambda it: it[1].update(start=99), "no step 99"),
        (lambda it: it[1].update(played=2), "played: expected more than 4"),
        (lambda it: it[1].update(seed="1"), "have a seed and a state"),
        (lambda it: it[1].update(colour=1), "colour"),
        (lambda it: it.pop(6), "step 9 of line 1 is missing"),
        (lambda it: it.pop(3), r"study\[3\]: step 6: index"),
        (lambda it: it.pop(1), "a step must follow its line"),
        (lambda it: it[0].update(index=99), "no step 99"),
        (lambda it: it[0].update(text=1), "text: expected text"),
        (lambda it: it[0].update(text="x" * 100_001), "up to 100,000"),
        (lambda it: it.insert(0, it[0]), "has a note already"),
        (lambda it: it[0].update(type="poem"), "expected line, step or note"),
        (lambda it: it.append(3), "expected an object"),
    ],
)
def test_a_bad_entry_is_named(edit, cause):
    data = json.loads(turnfold.dumps(tree(played(moves=14)), "json"))
    edit(data["study"])
    with pytest.raises(SaveError, match=cause):
        turnfold.loads_study(json.dumps(data))


def test_verify_names_the_line_that_was_edited():
    study = turnfold.Study(played("kuhn-poker"))
    study.main.branch(0).match.play(0, {"type": "bet"})
    data = json.loads(turnfold.dumps(study, "json"))
    data["study"][1]["action"] = {"type": "pass"}
    with pytest.raises(SaveError, match="line 1: step 1: events"):
        turnfold.verify(turnfold.loads_study(json.dumps(data)))


def test_a_list_of_games_allows_no_other():
    data = turnfold.dumps(played("kuhn-poker"))
    assert turnfold.loads_study(data, game=["crispy-critters", "kuhn-poker"]).main.match.result
    with pytest.raises(SaveError, match="a save of 'kuhn-poker', not of crispy-critters"):
        turnfold.loads_study(data, game=["crispy-critters"])
