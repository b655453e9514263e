"""`turnfold convert`: another format, one viewer's copy, or what is left of a damaged save."""

import argparse

from turnfold.cli.arguments import add_json_flag
from turnfold.cli.display import describe_viewer, progress
from turnfold.cli.savefiles import (
    add_force_flag,
    add_game_flag,
    add_line_flag,
    check_free,
    given_game,
    viewer_named,
    write_file,
)
from turnfold.cli.terminal import say, say_json
from turnfold.core.seats import HOST, viewer_within
from turnfold.saves.files import (
    Saveable,
    as_study,
    dumps,
    format_for,
    load_whole,
    main_of,
    naming_file,
    read_file,
    read_whole,
    salvage,
)
from turnfold.studies import Study
from turnfold.studies.study import line_numbered


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="IN", help="the save or study to read")
    parser.add_argument("target", metavar="OUT", help="the file to write")
    parser.add_argument(
        "--format",
        choices=["binary", "json"],
        help="the format to write; by default json if OUT ends in .json, or else binary",
    )
    parser.add_argument(
        "--seat",
        type=viewer_named,
        default=HOST,
        metavar="N|spectator",
        help="keep only what this viewer saw; the copy can be replayed, "
        "but not resumed or verified",
    )
    parser.add_argument(
        "--salvage",
        action="store_true",
        help="keep every whole step before the damage, and name the fault",
    )
    add_line_flag(parser, "write this line of a study as a plain save, which play can resume")
    add_game_flag(parser)
    add_force_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    check_free(args.target, args.force)
    content, fault = _read(args)
    if args.line is not None:
        content = line_numbered(as_study(content), args.line).match
    match, format = main_of(content), args.format or format_for(args.target)
    write_file(args.target, data := dumps(content, format, seat=args.seat), args.force)
    if args.json:
        say_json({"file": args.target, "format": format, "steps": len(match.steps), "fault": fault})
        return 0
    if args.salvage:
        say(f"{args.source}: {fault or 'no damage was found'}", "yellow" if fault else None)
    holds = describe_viewer(match, viewer_within(match.viewer, args.seat, len(match.players)))
    written = read_whole(data, match.game) if isinstance(content, Study) else match
    say(f"Wrote {args.target} ({format}): {progress(written)}. It holds {holds}.")
    return 0


def _read(args: argparse.Namespace) -> tuple[Saveable, str | None]:
    game = given_game(args)
    if not args.salvage:
        return load_whole(args.source, game), None
    data = read_file(args.source)
    with naming_file(args.source):
        return salvage(data, game=game)
