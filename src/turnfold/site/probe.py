"""Run in a new interpreter: sets a game up, and writes down the modules and files that it used."""

import json
import os
import sys
from pathlib import Path
from typing import Any

from turnfold.catalog import find_game
from turnfold.importing import import_object
from turnfold.start import new


def main(game: str, report: str) -> None:
    before, opened = set(sys.modules), []

    def note(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and isinstance(arguments[0], (str, os.PathLike)):
            opened.append(os.path.abspath(arguments[0]))

    sys.addaudithook(note)
    rules = find_game(import_object(game))
    new(rules, min(rules.players))
    modules = {}
    for name in sys.modules.keys() - before:
        module = vars(sys.modules[name]) if hasattr(sys.modules[name], "__dict__") else {}
        modules[name] = {"file": module.get("__file__"), "folders": [*module.get("__path__", ())]}
    Path(report).write_text(json.dumps({"modules": modules, "opened": [*opened]}), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
