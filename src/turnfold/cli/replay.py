"""`turnfold replay`: a save as words, data or a page. It spoils no match that may yet go on."""

import argparse
import os
from typing import Any

from turnfold.cli.arguments import add_json_flag
from turnfold.cli.savefiles import (
    add_force_flag,
    add_game_flag,
    blaming,
    check_free,
    given_game,
    viewer_named,
)
from turnfold.cli.telling import progress, show_table, summary, tell, title, whose
from turnfold.cli.terminal import say, say_json
from turnfold.core.codec.encoding import to_data
from turnfold.core.errors import SaveError
from turnfold.core.header import viewer_data
from turnfold.core.match import Match
from turnfold.core.seats import HOST, SPECTATOR, Viewer, viewer_within
from turnfold.saves.files import load, replace_file
from turnfold.web import replay_page
from turnfold.web.wire import steps_data


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument(
        "--seat",
        type=viewer_named,
        metavar="N|spectator|all",
        help="whose eyes to use; by default all if the match is over, or else a spectator's",
    )
    parser.add_argument("--at", type=int, metavar="STEP", help="stop after this step")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--html", metavar="OUT", help="write one self-contained web page")
    add_json_flag(output)
    add_game_flag(parser)
    add_force_flag(parser)


def run(args: argparse.Namespace) -> int:
    match = load(args.file, game=given_game(args))
    with blaming(args.file, match):
        _show(match, args)
    return 0


def _show(whole: Match[Any], args: argparse.Namespace) -> None:
    wanted = _default_viewer(whole) if args.seat is None else args.seat
    viewer = viewer_within(whole.viewer, wanted, len(whole.players))
    match = whole if args.at is None else whole.at(args.at)
    if args.html is not None:
        if os.path.exists(args.html) and os.path.samefile(args.html, args.file):
            raise SaveError(f"{args.html} is the save itself: give the page another name")
        check_free(args.html, args.force)
        replace_file(args.html, replay_page(match, viewer).encode())
        say(f"Wrote {args.html}. It shows {whose(match, viewer)}.")
    elif args.json:
        say_json(_data(match, viewer))
    else:
        say(f"{title(whole)}: {progress(whole)}", "bold")
        say(f"This replay shows {whose(match, viewer)}.", "dim")
        tell(match, match.steps, viewer)
        show_table(match, viewer)


def _default_viewer(match: Match[Any]) -> Viewer:
    """A viewer's own copy has nothing to spoil."""
    return HOST if match.result or match.viewer is not HOST else SPECTATOR


def _data(match: Match[Any], viewer: Viewer) -> dict[str, Any]:
    return {
        **summary(match, viewer),
        "viewer": viewer_data(viewer),
        "log": [*steps_data(match, viewer, match.log(viewer))],
        "view": to_data(match.view(viewer)),
    }
