"""`turnfold games`: what is installed. A plug-in that is broken breaks only itself."""

import argparse
from typing import Any

from turnfold.catalog import find_game, list_games
from turnfold.cli.arguments import add_json_flag
from turnfold.cli.terminal import say, say_error, say_json
from turnfold.core.errors import TurnfoldError
from turnfold.core.header import compact_json, counts_text
from turnfold.core.options import options_data
from turnfold.core.wording import summary_of


def configure(parser: argparse.ArgumentParser) -> None:
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    entries = [_entry(name) for name in list_games()]
    if args.json:
        say_json(entries)
        return 0
    for entry in entries:
        if "error" in entry:
            say_error(entry["error"])
            continue
        say(entry["name"], "bold", end="")
        say(f"  {counts_text(find_game(entry['name']))} players")
        if entry["summary"]:
            say(f"  {entry['summary']}")
        for name, value in entry["options"].items():
            say(f"  --option {name}={value if isinstance(value, str) else compact_json(value)}")
    say()
    say("There are small games to read and to play too: turnfold examples", "dim")
    return 0


def _entry(name: str) -> dict[str, Any]:
    try:
        game = find_game(name)
        return {
            "name": name,
            "summary": summary_of(game),
            "players": list(game.players),
            "version": game.version,
            "options": options_data(game),
        }
    except Exception as error:
        cause = error if isinstance(error, TurnfoldError) else f"{type(error).__name__}: {error}"
        return {"name": name, "error": str(cause) if name in str(cause) else f"{name}: {cause}"}
