"""`turnfold examples`: list the small games that come with turnfold, or print one's source."""

import argparse
import inspect
import sys
from pathlib import Path
from typing import Any

from turnfold.catalog import find_example, list_examples
from turnfold.cli.arguments import add_json_flag, example_argument
from turnfold.cli.terminal import say, say_json
from turnfold.core.header import counts_text
from turnfold.core.wording import summary_of


def configure(parser: argparse.ArgumentParser) -> None:
    output = parser.add_mutually_exclusive_group()
    output.add_argument("name", nargs="?", metavar="NAME", help="print this example's source")
    add_json_flag(output, "the list as JSON")


def run(args: argparse.Namespace) -> int:
    if args.name is not None:
        source = Path(inspect.getfile(type(find_example(args.name))))
        if hasattr(sys.stdout, "buffer"):
            sys.stdout.buffer.write(source.read_bytes())  # So that a copy is UTF-8 on any system.
        else:  # As in a notebook.
            sys.stdout.write(source.read_text("utf-8"))
        return 0
    entries = [_entry(name) for name in list_examples()]
    if args.json:
        say_json(entries)
        return 0
    for entry in entries:
        players = counts_text(find_example(entry["name"]))
        say(f"turnfold play {entry['game']}", "bold", end="")
        say(f"  ({players} player{'s' * (players != '1')})")
        say(f"  {entry['summary']}")
    say()
    say("To read one:    turnfold examples pig")
    say("To change one:  turnfold examples pig > my_pig.py, and then turnfold play my_pig:Pig")
    return 0


def _entry(name: str) -> dict[str, Any]:
    game = find_example(name)
    return {
        "name": name,
        "summary": summary_of(game),
        "players": list(game.players),
        "game": example_argument(name),
    }
