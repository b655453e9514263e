"""Programs that were written for a release run unedited."""

import inspect
import shutil
import subprocess
import sys

import pytest

import turnfold
from tests.release.commands import run
from tests.release.releases import HERE, RELEASES, each_release_that_changed, front_end, games_of
from tests.tools import require
from turnfold.testing import check, play_out

LANGUAGES = {".py": "python", ".console": "console"}
PAGES = [page for release in RELEASES for page in sorted((release / "docs").glob("*/"))]


def distinct_games():
    """A game that a release left unchanged runs once. Only the first release's are quick."""
    found = {}
    for at, release in enumerate(RELEASES):
        for game in games_of(release).values():
            id = game.__module__.removeprefix("tests.release.")
            case = pytest.param(game, id=id, marks=[pytest.mark.slow] if at else [])
            found.setdefault((game.name, inspect.getsource(inspect.getmodule(game))), case)
    return [*found.values()]


each_game = pytest.mark.parametrize("game", distinct_games())


def python(*words, folder, keys=""):
    command = [sys.executable, *words]
    done = subprocess.run(
        command, cwd=folder, input=keys, capture_output=True, text=True, timeout=300
    )
    return done.returncode, done.stdout[-2000:] + done.stderr[-4000:]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: f"{page.parents[1].name}-{page.name}")
@pytest.mark.slow
def test_the_examples_of_a_page_run(page, tmp_path, unless_passed):
    def run_page():
        status, output = python(HERE / "run_page.py", page, folder=tmp_path)
        assert status == 0, output

    blocks = sorted(page.glob("[0-9]*"))
    unless_passed(run_page, [(LANGUAGES.get(b.suffix), b.read_text("utf-8")) for b in blocks])


@each_release_that_changed("# file: critters.py")
def test_the_terminal_front_end_plays_a_whole_match(release, tmp_path):
    program = shutil.copy(front_end(release, "# file: critters.py"), tmp_path / "critters.py")
    status, output = python(program, folder=tmp_path, keys="1\nu\n" + "1\n" * 1000)
    assert status == 0, output
    assert turnfold.load(tmp_path / "critters.turnfold").result


@each_release_that_changed("import type")
def test_the_typescript_example_compiles(release, tmp_path):
    _, types = run(["schema", "crispy-critters", "--typescript"])
    (tmp_path / "crispy-critters.ts").write_text(types, "utf-8")
    shutil.copy(front_end(release, "import type"), tmp_path / "caption.ts")
    command = [require("tsc"), "--strict", "--noEmit", "--skipLibCheck", "--lib", "es5"]
    done = subprocess.run([*command, "caption.ts"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


@each_game
def test_a_game_is_played_saved_loaded_and_verified(game):
    for players in game.players:
        match = play_out(turnfold.new(game, players, seed=1))
        for format in ("binary", "json"):
            loaded = turnfold.loads(turnfold.dumps(match, format), game=game)
            turnfold.verify(loaded)
            assert (loaded.state, loaded.steps) == (match.state, match.steps)
            copy = turnfold.loads(turnfold.dumps(match, format, seat=0), game=game)
            assert (copy.state, copy.result) == (match.view(0), match.result)


@each_game
def test_a_game_keeps_the_laws(game):
    report = check(game, players=min(game.players), matches=2, hash_seeds=0)
    assert report.failure is None and report.steps > 0
