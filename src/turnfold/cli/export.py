"""`turnfold export`: saves or a store as tables. One bad match does not stop the rest."""

import argparse
from functools import partial

from turnfold.cli.arguments import add_json_flag, game_named
from turnfold.cli.savefiles import add_force_flag, check_free, default_viewer, viewer_named
from turnfold.cli.sources import Found, from_files, from_store
from turnfold.cli.terminal import say, say_error, say_json
from turnfold.core.errors import SaveError, TurnfoldError
from turnfold.core.seats import SPECTATOR, Viewer, viewer_within
from turnfold.export.formats import FORMATS
from turnfold.export.rows import MatchRows, rows_of
from turnfold.export.tables import Tables, table_paths


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="*", default=[], metavar="FILE", help="a save, pattern or folder of saves")
    add("--store", metavar="URL", help="read this store instead; it is never changed")
    add("--out", required=True, metavar="DIR", help="the folder for matches, steps and events")
    add("--format", choices=FORMATS, default="csv", help="CSV or JSON Lines (default: %(default)s)")
    add(
        "--seat",
        type=viewer_named,
        metavar="N|spectator|all",
        help="keep only what this viewer saw; by default all if a match is over, "
        "or else what a spectator saw, and for one seat's export what that seat saw",
    )
    add(
        "--game",
        action="append",
        default=[],
        metavar="GAME",
        help="also read a game that is not installed: an example, or module:object; "
        "may be repeated",
    )
    add_force_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    _check_usage(args)
    games, paths = [game_named(text) for text in args.game], table_paths(args.out, args.format)
    matches = from_files(args.files, games, paths) if args.files else from_store(args.store, games)
    left_out = as_spectator = 0
    with Tables(args.out, args.format, partial(check_free, force=args.force)) as tables:
        for found in matches:
            if rows := _rows(found, tables.matches + 1, args.seat):
                tables.add(rows)
                as_spectator += args.seat is None and _is_cut_to_spectator(found)
            else:
                left_out += 1
        if not tables.matches:
            cause = "no match could be exported" if left_out else "no match was found"
            raise SaveError(f"{cause}, so nothing was written")
        tables.finish()
    counts = {"matches": tables.matches, "steps": tables.steps, "events": tables.events}
    if args.json:
        say_json({"files": paths, **counts, "left_out": left_out})
    else:
        for path, count in zip(paths, counts.values(), strict=True):
            say(f"Wrote {path}: {count} row{'s' * (count != 1)}.")
        if as_spectator:
            say(f"Unfinished, so only as a spectator saw: {as_spectator} (see --seat all).")
        if left_out:
            say(f"Left out: {left_out} of {left_out + tables.matches}.", "yellow")
    return 1 if left_out else 0


def _check_usage(args: argparse.Namespace) -> None:
    if bool(args.files) == (args.store is not None):
        args.usage_error(f"give saves or --store URL{', not both' * bool(args.files)}")
    if not args.out:
        args.usage_error("--out needs a folder's name")
    if isinstance(args.seat, int) and args.seat < 0:
        args.usage_error("seats are counted from 0")


def _rows(found: Found, number: int, seat: Viewer | None) -> MatchRows | None:
    """All of a match's rows, or none and a line that says why."""
    source, match = found
    try:
        if isinstance(match, Exception):
            raise match
        wanted = default_viewer(match) if seat is None else seat
        viewer = viewer_within(match.viewer, wanted, len(match.players))
        return rows_of(match, number, source, viewer)
    except TurnfoldError as error:
        problem = str(error).removeprefix(f"{source.name}: ")
    except Exception as error:
        problem = f"the game's code failed: {type(error).__name__}: {error}"
    say_error(f"{source.name}: {problem}")
    return None


def _is_cut_to_spectator(found: Found) -> bool:
    match = found[1]
    return not isinstance(match, Exception) and default_viewer(match) is SPECTATOR
