"""`turnfold games`: what is installed. A plug-in that is broken breaks only itself."""

import argparse
from typing import Any

from turnfold.catalog import find_game, list_games
from turnfold.cli.arguments import (
    GAME_HELP,
    add_json_flag,
    add_option_flag,
    game_named,
    options_from,
)
from turnfold.cli.display import show_rules
from turnfold.cli.terminal import say, say_error, say_json
from turnfold.core import options
from turnfold.core.errors import TurnfoldError
from turnfold.core.explanations import how_to_play
from turnfold.core.header import compact_json, counts_text
from turnfold.core.wording import summary_of, title_of


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "game", nargs="?", metavar="GAME", help=f"show how this one is played: {GAME_HELP}"
    )
    add_option_flag(parser)
    add_json_flag(parser, "JSON: the games, or one game's rules as a list of {heading, paragraphs}")


def run(args: argparse.Namespace) -> int:
    if args.game is not None:
        return _explain(args)
    if args.option:
        args.usage_error("--option goes with a game")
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
    say("For the rules of one: turnfold games GAME", "dim")
    say("There are small games to read and to play too: turnfold examples", "dim")
    return 0


def _explain(args: argparse.Namespace) -> int:
    game = game_named(args.game)
    game = options.configure(game, options_from(game, args.option))
    if args.json:
        sections = how_to_play(game).items()
        say_json([{"heading": heading, "paragraphs": text} for heading, text in sections])
        return 0
    say(title_of(game), "bold", end="")
    say(f"  {counts_text(game)} players")
    show_rules(game)
    return 0


def _entry(name: str) -> dict[str, Any]:
    try:
        game = find_game(name)
        return {
            "name": name,
            "summary": summary_of(game),
            "players": list(game.players),
            "version": game.version,
            "options": options.options_data(game),
        }
    except Exception as error:
        cause = error if isinstance(error, TurnfoldError) else f"{type(error).__name__}: {error}"
        return {"name": name, "error": str(cause) if name in str(cause) else f"{name}: {cause}"}
