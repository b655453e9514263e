"""Saves on disk, and as other tools leave them."""

import codecs
import json
import os
import subprocess

import pytest

import turnfold
from tests.saves.toys import Notebook, critters, notebook
from tests.tools import require
from turnfold import NotFound, SaveError
from turnfold.saves.files import replace_file

MATCH = critters(9, metadata={"z": 1.0, "10": [0.1, 1.2345e18, 1e300], "9": {"😀": None}})
MATCH.undo()
SAVE = turnfold.dumps(MATCH)
TEXT = turnfold.dumps(MATCH, "json").decode()
DATA = json.loads(TEXT)


def backwards(text):
    return json.dumps(json.loads(text, object_pairs_hook=lambda pairs: dict(reversed(pairs))))


REWRITTEN = {
    "byte-order mark": TEXT.encode("utf-8-sig"),
    "CRLF": TEXT.replace("\n", "\r\n").encode(),
    "PowerShell": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "UTF-16 unmarked": TEXT.encode("utf-16-le"),
    "UTF-32": TEXT.encode("utf-32"),
    "blank lines around": f"\n\n {TEXT}\n\n".encode(),
    "jq -S": json.dumps(DATA, sort_keys=True, indent=2, ensure_ascii=False).encode(),
    "jq -ca": json.dumps(DATA, separators=(",", ":")).encode(),
    "jq --tab": json.dumps(DATA, indent="\t").encode(),
    "very wide indentation": json.dumps(DATA, indent=200).encode("utf-16"),
    "keys backwards": backwards(TEXT).encode(),
    "binary": SAVE,
}


@pytest.mark.parametrize("how", REWRITTEN)
def test_a_save_gives_the_same_match_however_it_was_written_or_named(tmp_path, how):
    for name in "a.json", "a.turnfold", "a":
        (tmp_path / name).write_bytes(REWRITTEN[how])
        assert turnfold.dumps(turnfold.load(tmp_path / name)) == SAVE


@pytest.mark.parametrize(
    "data", [TEXT, "\ufeff" + TEXT, bytearray(SAVE), memoryview(SAVE)], ids=type
)
def test_loads_takes_text_and_any_kind_of_bytes(data):
    assert turnfold.dumps(turnfold.loads(data)) == SAVE


def test_a_save_survives_javascript():
    big_seed = turnfold.new("kuhn-poker", 2, seed=2**64 - 1)
    matches = [MATCH, big_seed, notebook()]
    program = "console.log(JSON.stringify(JSON.parse(require('fs').readFileSync(0))))"
    for match in matches:
        text = turnfold.dumps(match, "json")
        done = subprocess.run([require("node"), "-e", program], input=text, capture_output=True)
        loaded = turnfold.loads(done.stdout, game=match.game)
        assert (loaded.header, loaded.steps) == (match.header, match.steps)
        turnfold.verify(loaded)


@pytest.mark.parametrize("seat", [turnfold.HOST, 1])
def test_a_header_whose_numbers_became_floats_reads_as_it_was(seat):
    text = turnfold.dumps(MATCH, "json", seat=seat)
    data = {**json.loads(text, parse_int=float), "steps": json.loads(text)["steps"], "redo": []}
    header = turnfold.loads(json.dumps(data)).header
    assert repr(turnfold.to_data(header)) == repr(turnfold.to_data(turnfold.loads(text).header))


def test_a_whole_number_that_javascript_would_round_is_refused():
    with pytest.raises(SaveError, match=r"metadata\.z.*keep it as text"):
        turnfold.loads(TEXT.replace('"z": 1', '"z": 12345678901234567891'))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a turnfold save: it is empty"),
        (b"```json\n{}", "not a turnfold save: it begins with '`'"),
        (b"[]", "not a turnfold save"),
        (b'{"name": "left-pad"}', "not a turnfold save"),
        (b'{"format": "csv"}', "not a turnfold save"),
        (b"\x89PNG\r\n", "not a turnfold save"),
        (TEXT.replace("😀", "").encode("cp1252"), "line 5 is not valid text.*UTF-8"),
        (TEXT.replace("]\n}", "],\n}").encode(), r"line \d+ is not valid JSON: expected a key"),
        (TEXT.encode() * 2, "more data after the end"),
        (SAVE * 2, "more data after the last step"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_kind_of_file_is_named_with_the_cause(tmp_path, content, cause):
    (tmp_path / "thing").write_bytes(content)
    with pytest.raises(SaveError, match=f"thing: .*{cause}"):
        turnfold.load(tmp_path / "thing")


def test_a_missing_file_is_not_found_and_other_mistakes_are_save_errors(tmp_path):
    with pytest.raises(NotFound, match="gone: there is no such file"):
        turnfold.load(tmp_path / "gone")
    for call in (
        lambda: turnfold.load(tmp_path),
        lambda: turnfold.load(0),
        lambda: turnfold.load("a\0b"),
        lambda: turnfold.loads(DATA),
        lambda: turnfold.loads(SAVE, game=Notebook),
        lambda: turnfold.dumps(MATCH, "xml"),
        lambda: turnfold.save(MATCH, tmp_path),
        lambda: turnfold.save(MATCH, tmp_path / "gone" / "m"),
    ):
        with pytest.raises(SaveError):
            call()
    assert os.listdir(tmp_path) == []


def test_a_save_never_imports_what_it_names(tmp_path, monkeypatch):
    (tmp_path / "trap.py").write_text("raise SystemExit('imported')")
    monkeypatch.syspath_prepend(tmp_path)
    for name in "trap", "trap:Game":
        with pytest.raises(SaveError, match="unknown game"):
            turnfold.loads(json.dumps({**DATA, "game": name}))


def test_the_name_chooses_the_format(tmp_path):
    for name, format, content in [
        ("a.JSON", None, TEXT.encode()),
        ("a.turnfold", None, SAVE),
        ("b.json", "binary", SAVE),
    ]:
        turnfold.save(MATCH, str(tmp_path / name), format)
        assert (tmp_path / name).read_bytes() == content


@pytest.mark.parametrize("step", ["fsync", "replace"])
@pytest.mark.parametrize("failure", [OSError(28, "No space left"), KeyboardInterrupt()], ids=type)
def test_a_write_that_fails_leaves_the_old_save_and_nothing_else(
    tmp_path, monkeypatch, step, failure
):
    def fail(*_):
        raise failure

    turnfold.save(MATCH, tmp_path / "m")
    monkeypatch.setattr(os, step, fail)
    with pytest.raises(SaveError if isinstance(failure, OSError) else KeyboardInterrupt):
        turnfold.save(MATCH.at(0), tmp_path / "m")
    assert os.listdir(tmp_path) == ["m"] and (tmp_path / "m").read_bytes() == SAVE


@pytest.mark.skipif(os.name != "posix", reason="links and modes are POSIX's")
def test_saving_keeps_a_link_and_a_private_mode(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    replace_file(link, iter([b"in ", b"pieces"]))
    assert link.is_symlink() and real.read_bytes() == b"in pieces"
    assert real.stat().st_mode & 0o777 == 0o600


def test_a_read_only_save_is_not_replaced(tmp_path, monkeypatch):
    turnfold.save(MATCH, tmp_path / "m")
    monkeypatch.setattr(os, "access", lambda *_: False)  # Root may write to anything.
    with pytest.raises(SaveError, match="read-only"):
        turnfold.save(MATCH.at(0), tmp_path / "m")
    assert (tmp_path / "m").read_bytes() == SAVE
