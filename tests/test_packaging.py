"""The built wheel, installed outside the checkout with nothing but the base dependencies."""

import re
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

import turnfold
from tests.environments import Environment

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parent.parent
BASE = ["attrs", "cattrs", "msgpack"]


def python(*words):
    subprocess.run([sys.executable, "-m", *words], check=True, capture_output=True)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from the source archive, so that a file missing from either shows."""
    folder = tmp_path_factory.mktemp("dist")
    python("build", "--no-isolation", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    # cattrs needs typing_extensions.
    environment = Environment(tmp_path_factory.mktemp("base"), only=[*BASE, "typing_extensions"])
    python("pip", "--python", environment.scripts / "python", "install", "--no-index", wheel)
    return environment


def test_the_base_install_needs_three_packages():
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert sorted({re.match(r"\w+", need)[0] for need in needs}) == BASE


def test_the_wheel_holds_every_file_of_the_package(wheel):
    files = (ROOT / "src").rglob("*.*")
    source = {file.relative_to(ROOT / "src").as_posix() for file in files if file.suffix != ".pyc"}
    assert {name for name in zipfile.ZipFile(wheel).namelist() if "-info/" not in name} == source


@pytest.mark.parametrize("game", turnfold.list_games())
def test_a_match_is_played_saved_and_replayed(installed, game):
    assert "Verified" in installed.output("demo", game, program="turnfold")
    installed.turnfold(f"play {game} --bots all --save {game}.turnfold")
    installed.turnfold(f"replay {game}.turnfold --html {game}.html")
    assert "<script" in (installed.root / f"{game}.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("command", "extra"),
    [
        ("serve --port 0", "server"),
        ("simulate kuhn-poker --games 2 --plot a.png", "sim"),
        ("simulate kuhn-poker --games 2 --dask tcp://127.0.0.1:1", "dask"),
    ],
)
def test_a_command_names_the_extra_that_it_lacks(installed, command, extra):
    done = installed.run(*command.split(), program="turnfold")
    assert done.returncode == 1
    assert re.fullmatch(rf"turnfold: .*turnfold\[{extra}\].*\n", done.stderr)


def test_ci_calls_the_readmes_test_command():
    [command] = re.findall(r"^python3 .*pytest.*$", (ROOT / "README.md").read_text("utf-8"), re.M)
    assert command in (ROOT / ".ci" / "run").read_text().splitlines()
