"""Saves last: the committed ones load for ever, on any Python, and can be read from the docs."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import attrs
import pytest

import turnfold
from tests.saves import freeze, goldens
from tests.saves.toys import data_of, frames_of, notebook
from tests.tools import require

ROOT = Path(__file__).parents[2]
STEMS = goldens.stems()


@pytest.mark.parametrize("stem", STEMS, ids=lambda stem: f"{stem.parent.name}/{stem.name}")
def test_a_golden_save_loads_to_the_same_state(stem):
    goldens.check(stem)


def test_every_shipped_game_has_goldens_of_its_current_version():
    due = [freeze.stem_of(name, kind) for name in turnfold.list_games() for kind in freeze.KINDS]
    assert set(due) <= set(STEMS), "run python -m tests.saves.freeze"


def test_freezing_adds_what_is_missing_and_replaces_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(freeze, "FOLDER", tmp_path)
    old = freeze.stem_of("kuhn-poker", "finished").with_suffix(".json")
    old.parent.mkdir()
    old.write_text("old")
    freeze.freeze("kuhn-poker")
    assert old.read_text() == "old"
    goldens.check(freeze.stem_of("kuhn-poker", "mid-effect"))


@pytest.mark.parametrize(
    ("python", "hash_seed"),
    [(None, 1), (None, 2), ("python3.12", 3), ("python3.13", 4), ("python3.14", 5)],
)
@pytest.mark.slow
def test_the_goldens_hold_on_each_python_and_under_other_hash_seeds(python, hash_seed):
    # Another Python borrows these packages, and so runs msgpack's pure-Python version.
    folders = [ROOT, *(Path(package.__file__).parents[1] for package in (turnfold, attrs))]
    settings = {"PYTHONPATH": os.pathsep.join(map(str, folders)), "PYTHONHASHSEED": str(hash_seed)}
    done = subprocess.run(
        [require(python) if python else sys.executable, "-Werror", "-m", "tests.saves.goldens"],
        env=os.environ | settings,
        capture_output=True,
        text=True,
    )
    assert done.stdout == f"{len(STEMS)}\n", done.stderr


def test_a_reader_written_from_the_docs_gets_the_same_data(tmp_path):
    odd = notebook(metadata={"type": "mine", "k" * 70: [{"type": None}, {"type": 1.5}], "": {}})
    turnfold.save(odd, tmp_path / "odd")
    files = [tmp_path / "odd", *(stem.with_suffix(".turnfold") for stem in STEMS)]
    reader = Path(__file__).with_name("reader.mjs")
    done = subprocess.run([require("node"), reader, *files], capture_output=True, check=True)
    twins = [json.loads(stem.with_suffix(".json").read_bytes()) for stem in STEMS]
    # JavaScript has only floats.
    assert json.loads(done.stdout, parse_int=float) == [data_of(odd), *twins]


def test_the_examples_in_the_specification_are_what_turnfold_writes():
    page = (ROOT / "docs/reference/save-format.md").read_text("utf-8")
    in_json = re.findall(r"```json\n(.*?)```", page, re.DOTALL)[-1]
    payloads = re.findall(r"```text\n(.*?)```", page, re.DOTALL)[0].replace("nil", "null")
    match = turnfold.loads(in_json)
    assert turnfold.dumps(match, "json").decode() == in_json
    arrays = [array for _, array in frames_of(turnfold.dumps(match))]
    assert arrays == [json.loads(payload) for payload in payloads.split("\n\n")]
