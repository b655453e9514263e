import json
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

import turnfold.web
from turnfold.cli import main
from turnfold.site.contents import PYODIDE_VERSION

ROOT = Path(__file__).parents[2]
GAME = """
from pathlib import Path
import {helper}
from turnfold.examples.pig import Pig

class Mine(Pig):
    name = Path(__file__).with_name("name.txt").read_text()
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def build(game, out="out"):
    command = [sys.executable, "-m", "turnfold", "site", game, "--out", out]
    return subprocess.run(command, capture_output=True, text=True)


def written():
    return {path: path.read_bytes() for path in Path("out").rglob("*") if path.is_file()}


def test_the_web_table_is_copied_unchanged():
    assert main(["site", "crispy-critters", "--out", "out"]) == 0
    for path in Path(turnfold.web.__file__).with_name("static").glob("*.js"):
        assert Path("out/static", path.name).read_bytes() == path.read_bytes()
    page = Path("out/index.html").read_text()
    assert page.index("site/transport.js") < page.index("static/main.js")
    assert Path("out/api/games/crispy-critters/renderer.js").exists()
    assert json.loads(Path("out/site/settings.json").read_text())["pyodide"].startswith("https://")


@pytest.mark.slow
def test_a_module_takes_what_it_uses_and_nothing_else_beside_it():
    files = {"mine.py": GAME.format(helper="helper"), "helper.py": "", "name.txt": "mine"}
    for name, text in {**files, "diary.txt": "", "other.py": ""}.items():
        Path(name).write_text(text)
    assert build("mine:Mine", out=".").returncode == 0
    with ZipFile("site/python.zip") as archive:
        names = archive.namelist()
    assert {name for name in names if "/" not in name} == {*files, "typing_extensions.py"}
    assert not [name for name in names if name.endswith((".so", ".pyc"))]


@pytest.mark.slow
def test_a_compiled_import_is_refused():
    Path("mine.py").write_text(GAME.format(helper="numpy"))
    Path("name.txt").write_text("mine")
    assert "which is compiled" in build("mine:Mine").stderr
    assert not Path("out").exists()


def test_a_folder_that_is_not_pyodide_is_refused(capsys):
    assert main(["site", "pig", "--out", "out", "--pyodide", "."]) == 1
    assert "has no pyodide.mjs: run npm install" in capsys.readouterr().err
    assert not Path("out").exists()


def test_force_replaces_nothing_but_a_site(capsys):
    Path("out/static").mkdir(parents=True)
    assert main(["site", "pig", "--out", "out", "--force"]) == 1
    assert "is not from turnfold site" in capsys.readouterr().err


@pytest.mark.slow
def test_a_site_is_replaced_only_by_force_and_whole(capsys, monkeypatch):
    main(["site", "crispy-critters", "--out", "out"])
    Path("out/CNAME").write_text("mine")
    before, rename = written(), Path.rename
    assert main(["site", "pig", "--out", "out"]) == 1
    assert "pass --force" in capsys.readouterr().err

    def fail_at_the_last(source, target):
        if source.match("new/index.html"):
            raise OSError("the disk is full")
        return rename(source, target)

    with monkeypatch.context() as patched:
        patched.setattr(Path, "rename", fail_at_the_last)
        assert main(["site", "pig", "--out", "out", "--force"]) == 1
    assert written() == before

    assert main(["site", "pig", "--out", "out", "--force"]) == 0
    assert {path.name for path in Path("out").iterdir()} == {
        "CNAME",
        "index.html",
        "site",
        "static",
    }


def test_one_version_of_pyodide_is_named_everywhere():
    assert f"pyodide={PYODIDE_VERSION}\n" in (ROOT / ".ci/install-programs").read_text()
    assert f"pyodide@{PYODIDE_VERSION}`" in (ROOT / "docs/guides/static-site.md").read_text()
