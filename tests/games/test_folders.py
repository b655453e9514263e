"""The three tabletop games have one shape, and use only what a third party can."""

import ast
from pathlib import Path

import pytest

import turnfold

SOURCE = Path(turnfold.__file__).parent
FOLDERS = ["crispy_critters", "ill_tempered_squirrel", "twisted_cryptids"]


@pytest.mark.parametrize("folder", FOLDERS)
def test_each_game_has_the_same_parts(folder):
    parts = {path.stem for path in (SOURCE / "games" / folder).iterdir()}
    assert parts >= {"actions", "cards", "cardset", "events", "rules", "sets", "table", "words"}


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_game_imports_only_itself_and_the_public_names(folder):
    imported = set()
    for path in (SOURCE / "games" / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                imported |= {prefix + alias.name for alias in node.names}
    foreign = {
        name.removeprefix("turnfold.")
        for name in imported
        if name.startswith("turnfold.") and not name.startswith(f"turnfold.games.{folder}.")
    }
    assert {"Action", "Event"} <= foreign <= set(turnfold.__all__)


@pytest.mark.parametrize("folder", FOLDERS)
def test_no_module_outside_a_games_folder_imports_it(folder):
    home = SOURCE / "games" / folder
    others = [path for path in SOURCE.rglob("*.py") if home not in path.parents]
    assert [path.name for path in others if folder in path.read_text("utf-8")] == []
