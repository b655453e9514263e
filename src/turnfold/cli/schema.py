"""`turnfold schema`: the types of a game's data, for a front end in another language."""

import argparse

from turnfold.cli.arguments import GAME_HELP, game_named
from turnfold.cli.terminal import say, say_json
from turnfold.schemas import json_schema, typescript


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=GAME_HELP)
    language = parser.add_mutually_exclusive_group()
    language.add_argument("--json", action="store_true", help="print JSON Schema (the default)")
    language.add_argument("--typescript", action="store_true", help="print a TypeScript module")


def run(args: argparse.Namespace) -> int:
    game = game_named(args.game)
    if args.typescript:
        for line in typescript(game).splitlines():
            say(line)
    else:
        say_json(json_schema(game))
    return 0
