"""`turnfold check`: test a game against the laws."""

import argparse
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout

from turnfold.cli.arguments import (
    GAME_HELP,
    add_json_flag,
    add_option_flag,
    add_rule_seconds_flag,
    game_named,
    options_from,
)
from turnfold.cli.terminal import say, say_error, say_json
from turnfold.core.codec.encoding import to_data
from turnfold.core.errors import listing
from turnfold.testing.report import AudienceRow, Report
from turnfold.testing.suite import HASH_SEEDS, MAX_STEPS, examine
from turnfold.testing.violations import source_location


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", help=GAME_HELP)
    add(
        "--players",
        type=int,
        action="append",
        metavar="N",
        help="a player count, which may be repeated; by default, all",
    )
    add_option_flag(parser)
    add(
        "--matches",
        type=int,
        metavar="N",
        help="how many to test at each player count; by default, about 900 steps' worth in all",
    )
    add("--seed", default="0", metavar="S", help="another seed plays other matches (%(default)s)")
    add(
        "--max-steps",
        type=int,
        default=MAX_STEPS,
        metavar="N",
        help="the number of steps after which random play must be over (%(default)s)",
    )
    add(
        "--hash-seeds",
        type=int,
        default=HASH_SEEDS,
        metavar="N",
        help="how many new processes play some matches again, each with its own PYTHONHASHSEED, "
        "to find an order taken from a set; they must be able to import the game (%(default)s)",
    )
    add_rule_seconds_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    try:
        with redirect_stdout(sys.stderr):  # What the game prints is no part of the report.
            game = game_named(args.game)
            options = options_from(game, args.option)
            report = examine(
                game,
                args.players,
                options,
                args.matches,
                args.seed,
                args.max_steps,
                args.hash_seeds,
                args.rule_seconds,
            )
    except KeyboardInterrupt as stop:  # The way to find a rule that waits for ever.
        say_error(f"stopped{source_location(stop.__traceback__)}")
        raise
    if args.json:
        say_json({"ok": report.failure is None, **to_data(report)})
    elif report.failure:
        headline, *rest = report.failure.lines()
        say(headline, "red")
        for line in rest:
            say(line)
    else:
        _print_success(report)
    return 1 if report.failure else 0


def _print_success(report: Report) -> None:
    _print_audiences(report.audiences)
    say()
    say(f"Actions never played: {listing(report.actions_never_played, 1000)}")
    say(f"Events never seen: {listing(report.events_never_seen, 1000)}")
    for note in report.notes:
        say(f"Note: {note}", "yellow")
    say(
        f"{report.game} kept every law (players: {listing(report.players)}; matches: "
        f"{report.matches}; steps: {report.steps}; pairs compared: {report.pairs})",
        "green",
    )


def _print_audiences(audiences: Sequence[AudienceRow]) -> None:
    rows = [("event", "field", "seen by", "")]
    for earlier, audience in zip([None, *audiences], audiences, strict=False):
        event = "" if earlier and earlier.event == audience.event else audience.event
        mark = "<- reveals hidden information" * audience.tells
        mark += ", and the order tells whose" * audience.tells_whose
        rows.append((event, audience.field, audience.seen_by, mark))
    events, fields = (max(len(row[column]) for row in rows) for column in (0, 1))
    for at, (event, field, seen_by, mark) in enumerate(rows):
        line = f"{event:{events}}  {field:{fields}}  {seen_by}  {mark}"
        say(line.rstrip(), None if at else "bold")
