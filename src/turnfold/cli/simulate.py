"""`turnfold simulate`: bots play many matches, and a report says whether the game is fair."""

import argparse
import os

from turnfold import bots
from turnfold.cli.arguments import (
    GAME_HELP,
    add_option_flag,
    add_rule_seconds_flag,
    game_named,
    options_from,
)
from turnfold.cli.savefiles import add_force_flag, check_free
from turnfold.cli.terminal import say, say_json
from turnfold.core.codec.encoding import to_data
from turnfold.simulation import FAILURES, MAX_STEPS, simulate


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", help=GAME_HELP)
    add("--games", type=int, default=1000, metavar="N", help="how many matches (%(default)s)")
    add("--players", type=int, metavar="N", help="by default, the fewest that seat the bots")
    add(
        "--bots",
        default="random",
        metavar="A,B,...",
        help=f"by seat, and the last fills the rest: {', '.join(bots.NAMES)} or module:object, "
        "with @BUDGET if it has one (%(default)s)",
    )
    add(
        "--no-rotate",
        action="store_true",
        help="keep each bot in its seat; by default, they move on one seat each match",
    )
    add("--seed", metavar="S", help="by default one is drawn, and reported")
    add_option_flag(parser)
    add(
        "--max-steps",
        type=int,
        default=MAX_STEPS,
        metavar="N",
        help="give up on a match after this many steps (%(default)s)",
    )
    add_rule_seconds_flag(parser)
    where = parser.add_mutually_exclusive_group().add_argument
    where(
        "--workers",
        type=int,
        metavar="N",
        help="how many processes; by default, one for each core, and 1 plays in this process",
    )
    where("--dask", metavar="ADDRESS", help="play on the Dask cluster with this scheduler")
    add("--json", action="store_true", help="print the report as JSON")
    add("--csv", metavar="FILE", help="write a row for each match")
    add("--plot", metavar="FILE", help="draw the report as .png, .svg or .pdf; needs the extra sim")
    add_force_flag(parser)
    add(
        "--failures",
        default=FAILURES,
        metavar="FOLDER",
        help="where a match that fails is saved (%(default)s)",
    )


def run(args: argparse.Namespace) -> int:
    game = game_named(args.game)
    for path in filter(None, (args.csv, args.plot)):
        check_free(path, args.force)
    if args.plot is not None:
        from turnfold.simulation.plot import check_plot

        check_plot(args.plot, args.force)
        if args.csv and os.path.realpath(args.csv) == os.path.realpath(args.plot):
            args.usage_error("--csv and --plot name the same file")
    report = simulate(
        game,
        args.games,
        players=args.players,
        bots=[name.strip() for name in args.bots.split(",")],
        seed=args.seed,
        options=options_from(game, args.option),
        rotate=not args.no_rotate,
        max_steps=args.max_steps,
        rule_seconds=args.rule_seconds,
        workers=args.workers,
        dask=args.dask,
        csv=args.csv,
        overwrite=args.force,
        failures=args.failures,
    )
    if args.json:
        say_json(to_data(report))
    else:
        for line in str(report).splitlines():
            say(line)
    if args.plot is not None:
        report.plot(args.plot, overwrite=args.force)
    return 130 if report.interrupted else 1 if report.failed else 0
