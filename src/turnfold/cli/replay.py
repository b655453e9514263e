"""`turnfold replay`: a save as words, data or a page."""

import argparse
from typing import Any

from turnfold.cli.arguments import add_json_flag
from turnfold.cli.display import describe_viewer, progress, show_steps, show_table, summary, title
from turnfold.cli.savefiles import (
    add_force_flag,
    add_game_flag,
    add_line_flag,
    default_viewer,
    given_game,
    is_same_file,
    naming_edits,
    viewer_named,
    write_file,
)
from turnfold.cli.study_display import describe_line, show_additions
from turnfold.cli.terminal import say, say_json
from turnfold.core.codec.encoding import to_data
from turnfold.core.errors import SaveError
from turnfold.core.header import viewer_data
from turnfold.core.match import Match
from turnfold.core.seats import HOST, Viewer, viewer_within
from turnfold.saves.files import Saveable, as_study, load_whole, main_of
from turnfold.studies import Study
from turnfold.studies.study import line_numbered
from turnfold.web import replay_page
from turnfold.web.lines import lines_data
from turnfold.web.wire import steps_data


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a save or a study")
    parser.add_argument(
        "--seat",
        type=viewer_named,
        metavar="N|spectator|all",
        help="whose view to show; by default all if the match is over, or else a spectator's, "
        "and for one seat's export that seat's",
    )
    parser.add_argument("--at", type=int, metavar="STEP", help="stop after this step")
    add_line_flag(parser)
    output = parser.add_mutually_exclusive_group()
    output.add_argument(
        "--html", metavar="OUT", help="write one self-contained web page, for the same viewer"
    )
    add_json_flag(
        output,
        "JSON: game, players, viewer, the count of steps, the log with each step's narration, "
        "the last view, the result, and the seed if the match is over and everything is shown",
    )
    add_game_flag(parser)
    add_force_flag(parser)


def run(args: argparse.Namespace) -> int:
    content = load_whole(args.file, given_game(args))
    with naming_edits(args.file, main_of(content)):
        _show(content, args)
    return 0


def _show(content: Saveable, args: argparse.Namespace) -> None:
    study = as_study(content)
    line, main = line_numbered(study, args.line), study.main.match
    whole = line.match
    usual = viewer_within(main.viewer, default_viewer(main), len(main.players))
    match = whole if args.at is None else whole.at(args.at)
    wanted = usual if args.seat is None else args.seat
    viewer = viewer_within(match.viewer, wanted, len(main.players))
    # A note or a line may reveal anything that the study's own viewer knows.
    is_open = isinstance(content, Study) and viewer in (HOST, main.viewer)
    if args.html is not None:
        if is_same_file(args.html, args.file):
            raise SaveError(f"{args.html} is the save itself: give the page another name")
        is_whole = is_open and args.at is None and args.line is None
        write_file(
            args.html, replay_page(study if is_whole else match, viewer).encode(), args.force
        )
        say(f"Wrote {args.html}. It shows {describe_viewer(match, viewer)}.")
    elif args.json:
        say_json(_data(match, viewer) | ({"lines": lines_data(study)} if is_open else {}))
    else:
        say(f"{title(whole)}: {progress(whole)}", "bold")
        say(f"This replay shows {describe_viewer(match, viewer)}.", "dim")
        if isinstance(content, Study) and not is_open:
            say("The study's notes and lines could reveal more: --seat all shows them.", "dim")
        if line.parent:
            say(describe_line(study, args.line), "dim")
        for step in match.steps:
            show_steps(match, [step], viewer)
            if is_open:
                show_additions(study, line, step.index)
        show_table(match, viewer)


def _data(match: Match[Any], viewer: Viewer) -> dict[str, Any]:
    return {
        **summary(match, viewer),
        "viewer": viewer_data(viewer),
        "log": [*steps_data(match, viewer, match.log(viewer))],
        "view": to_data(match.view(viewer)),
    }
