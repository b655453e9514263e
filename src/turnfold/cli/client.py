"""`turnfold client`: the JavaScript client as a package for npm, with one game's types."""

import argparse
import json
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from turnfold.cli.arguments import GAME_HELP, game_named
from turnfold.cli.savefiles import add_force_flag
from turnfold.cli.terminal import say
from turnfold.core.errors import SetupError, brief
from turnfold.schemas import typescript


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=GAME_HELP)
    parser.add_argument("--out", required=True, metavar="DIR", help="the folder to write")
    add_force_flag(parser)


def run(args: argparse.Namespace) -> int:
    game, folder, static = game_named(args.game), Path(args.out), files("turnfold.web") / "static"
    package = {
        "name": f"{game.name}-client",
        "version": version("turnfold"),
        "description": "Made by `turnfold client`.",
        "type": "module",
        "types": "./client.d.ts",
        "exports": {".": {"types": "./client.d.ts", "default": "./client.js"}},
        "sideEffects": False,
    }
    contents = {name: (static / name).read_text("utf-8") for name in ("client.js", "client.d.ts")}
    contents |= {
        "game.d.ts": typescript(game),
        "package.json": json.dumps(package, indent=2) + "\n",
    }
    try:
        if not args.force and (taken := [name for name in contents if (folder / name).exists()]):
            raise SetupError(
                f"{brief(str(folder / taken[0]), 300)} exists: pass --force to replace it"
            )
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in contents.items():
            (folder / name).write_text(text, "utf-8")
    except OSError as error:
        raise SetupError(f"cannot write {brief(args.out, 300)}: {error.strerror}") from None
    say(f"Wrote {package['name']}. Add it to a project with: npm install {folder.resolve()}")
    return 0
