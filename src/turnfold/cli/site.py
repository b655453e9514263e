"""`turnfold site`: a static site that plays one game, with no server."""

import argparse
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from turnfold.cli.arguments import GAME_HELP, game_named
from turnfold.cli.terminal import say
from turnfold.core.errors import SetupError, brief
from turnfold.core.game import Game
from turnfold.site.contents import PYODIDE_URL, site_files
from turnfold.site.writing import check_free, write_site


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=GAME_HELP)
    parser.add_argument("--out", required=True, metavar="DIR", help="the folder to write")
    parser.add_argument(
        "--pyodide",
        metavar="DIR",
        type=Path,
        help="bundle this copy of Pyodide, such as node_modules/pyodide",
    )
    parser.add_argument("--force", action="store_true", help="replace a site that is already there")


def run(args: argparse.Namespace) -> int:
    game, out = game_named(args.game), Path(args.out)
    try:
        check_free(out, args.force)
        files = site_files(game, _source_of(args.game, game), out.resolve(), args.pyodide)
        write_site(out, files)
    except OSError as error:
        raise SetupError(f"cannot write {brief(args.out, 300)}: {error}") from None
    say(f"Wrote {out}. Try it with: python -m http.server --bind 127.0.0.1 --directory {out}")
    if not args.pyodide:
        say(f"It loads Pyodide from {PYODIDE_URL}. With --pyodide it needs no other host.")
    return 0


def _source_of(text: str, game: Game[Any]) -> str:
    """As `module:object`, since nothing is installed in the browser."""
    if ":" in text:
        return text
    for entry in entry_points(group="turnfold.games", name=text):
        if entry.module.partition(".")[0] == type(game).__module__.partition(".")[0]:
            return f"{entry.module}:{entry.attr}"
    return f"{type(game).__module__}:{type(game).__qualname__}"
