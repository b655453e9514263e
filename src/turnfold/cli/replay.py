"""`turnfold replay`: a save as words, data or a page."""

import argparse
from typing import Any

from turnfold.cli.arguments import add_json_flag
from turnfold.cli.display import describe_viewer, progress, show_steps, show_table, summary, title
from turnfold.cli.savefiles import (
    add_force_flag,
    add_game_flag,
    given_game,
    is_same_file,
    naming_edits,
    viewer_named,
    write_file,
)
from turnfold.cli.terminal import say, say_json
from turnfold.core.codec.encoding import to_data
from turnfold.core.errors import SaveError
from turnfold.core.header import viewer_data
from turnfold.core.match import Match
from turnfold.core.seats import HOST, SPECTATOR, Viewer, viewer_within
from turnfold.saves.files import load
from turnfold.web import replay_page
from turnfold.web.wire import steps_data


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument(
        "--seat",
        type=viewer_named,
        metavar="N|spectator|all",
        help="whose view to show; by default all if the match is over, or else a spectator's",
    )
    parser.add_argument("--at", type=int, metavar="STEP", help="stop after this step")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--html", metavar="OUT", help="write one self-contained web page")
    add_json_flag(output)
    add_game_flag(parser)
    add_force_flag(parser)


def run(args: argparse.Namespace) -> int:
    match = load(args.file, game=given_game(args))
    with naming_edits(args.file, match):
        _show(match, args)
    return 0


def _show(whole: Match[Any], args: argparse.Namespace) -> None:
    wanted = _default_viewer(whole) if args.seat is None else args.seat
    viewer = viewer_within(whole.viewer, wanted, len(whole.players))
    match = whole if args.at is None else whole.at(args.at)
    if args.html is not None:
        if is_same_file(args.html, args.file):
            raise SaveError(f"{args.html} is the save itself: give the page another name")
        write_file(args.html, replay_page(match, viewer).encode(), args.force)
        say(f"Wrote {args.html}. It shows {describe_viewer(match, viewer)}.")
    elif args.json:
        say_json(_data(match, viewer))
    else:
        say(f"{title(whole)}: {progress(whole)}", "bold")
        say(f"This replay shows {describe_viewer(match, viewer)}.", "dim")
        show_steps(match, match.steps, viewer)
        show_table(match, viewer)


def _default_viewer(match: Match[Any]) -> Viewer:
    """A viewer's own copy holds nothing that they may not see."""
    return HOST if match.result or match.viewer is not HOST else SPECTATOR


def _data(match: Match[Any], viewer: Viewer) -> dict[str, Any]:
    return {
        **summary(match, viewer),
        "viewer": viewer_data(viewer),
        "log": [*steps_data(match, viewer, match.log(viewer))],
        "view": to_data(match.view(viewer)),
    }
