"""Real packages, which pip builds and installs into an environment of their own."""

import json

import pytest

from tests.authoring.pages import blocks, tutorial_source
from tests.environments import Environment
from tests.sizes import size

PYPROJECT = blocks("tutorial.md", "toml")[0]

BROKEN = {
    "needs-more": ("needs_more", "import a_missing_library", "No module named 'a_missing_library'"),
    "exits": ("exits", "raise SystemExit(3)", "failed to import from faulty.exits:It"),
    "garbled": ("garbled", "def (", "SyntaxError"),
    "no-game": ("no_game", "It = 'kuhn-poker'", "must point at a Game"),
    "misnamed": ("misnamed", "from kuhn_poker import KuhnPoker as It", "name = 'misnamed'"),
    "unfinished": ("unfinished", "import turnfold\nclass It(turnfold.Game): ...", "cannot load"),
    "twice": ("twice", "", "installed twice, as faulty.twice:It, kuhn_poker:KuhnPoker"),
}


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """The tutorial's package, beside one in which every game is broken."""
    environment = Environment(tmp_path_factory.mktemp("plug-ins"))
    faulty = PYPROJECT[: PYPROJECT.index("my-poker")].replace("kuhn-poker", "faulty")
    faulty += 'kuhn-poker = "faulty.exits:It"\n'
    for name, (module, source, _) in BROKEN.items():
        faulty += f'{name} = "faulty.{module}:It"\n'
        environment.write({f"bad/faulty/{module}.py": source})
    environment.write(
        {
            "bad/faulty/__init__.py": "",
            "bad/pyproject.toml": faulty,
            "good/kuhn_poker.py": tutorial_source().replace('"kuhn-poker"', '"my-poker"'),
            "good/pyproject.toml": PYPROJECT + 'twice = "kuhn_poker:KuhnPoker"\n',
        }
    )
    offline = ("--no-index", "--no-build-isolation", "--disable-pip-version-check")
    environment.output("-m", "pip", "--isolated", "install", *offline, "./good", "./bad")
    return environment


@pytest.mark.slow
def test_a_plug_in_is_listed_without_being_imported(environment):
    program = "import sys, turnfold; print(*turnfold.list_games(), 'kuhn_poker' in sys.modules)"
    *names, imported = environment.output("-c", program).split()
    assert {"my-poker", "crispy-critters", *BROKEN} <= set(names)
    assert imported == "False"


def test_its_saves_load_by_name(environment):
    environment.turnfold("play my-poker --bots all --seed 1 --save hand.turnfold")
    environment.turnfold("convert hand.turnfold hand.json")
    environment.turnfold("verify hand.turnfold hand.json")
    assert "my-poker" in (environment.root / "hand.json").read_text()
    assert "is dealt" in environment.turnfold("replay hand.json")


CHECK = size("check {} --matches 2 --hash-seeds 1", full="check {}")


@pytest.mark.parametrize("command", [CHECK, "schema {}", "simulate {} --games 4 --workers 2"])
@pytest.mark.parametrize("game", ["my-poker", "kuhn_poker:KuhnPoker"])
def test_the_commands_take_it_by_name_or_as_an_object(environment, command, game):
    assert "my-poker" in environment.turnfold(command.format(game))


def test_each_broken_plug_in_says_why_and_breaks_no_other(environment):
    games = {game["name"]: game for game in json.loads(environment.turnfold("games --json"))}
    assert {name for name, game in games.items() if "error" in game} == set(BROKEN)
    for name, (_, _, cause) in BROKEN.items():
        assert cause in games[name]["error"]


def test_a_plug_in_cannot_take_the_name_of_a_shipped_game(environment):
    program = "import turnfold; print(type(turnfold.new('kuhn-poker', 2).game).__module__)"
    assert environment.output("-c", program) == "turnfold.games.kuhn_poker\n"


def test_to_play_a_broken_plug_in_is_an_error_of_one_line(environment):
    done = environment.run("-m", "turnfold", "play", "needs-more")
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert "the game needs-more failed to import from faulty.needs_more:It" in line
