"""`turnfold check`: test a game against the laws."""

import argparse
from collections.abc import Sequence

from turnfold.cli.arguments import add_option_flag, game_named, options_from
from turnfold.cli.terminal import say, say_json
from turnfold.core.encoding import to_data
from turnfold.core.errors import listing
from turnfold.testing.report import Report, Sight
from turnfold.testing.suite import HASH_SEEDS, MAX_STEPS, examine


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", help="an installed game, or module:object")
    add("--players", type=int, action="append", metavar="N", help="a player count (default: all)")
    add_option_flag(parser)
    add("--matches", type=int, metavar="N", help="how many to play at each player count")
    add("--seed", default="0", metavar="S", help="another seed plays other matches")
    add("--max-steps", type=int, default=MAX_STEPS, metavar="N", help="when a match must be over")
    add(
        "--hash-seeds",
        type=int,
        default=HASH_SEEDS,
        metavar="N",
        help="how many other processes play matches again, to find order taken from a set",
    )
    add("--json", action="store_true", help="print the report as data")


def run(args: argparse.Namespace) -> int:
    game = game_named(args.game)
    options = options_from(game, args.option)
    report = examine(
        game, args.players, options, args.matches, args.seed, args.max_steps, args.hash_seeds
    )
    if args.json:
        say_json({"ok": report.failure is None, **to_data(report)})
    elif report.failure:
        headline, *rest = report.failure.lines()
        say(headline, "red")
        for line in rest:
            say(line)
    else:
        _tell_success(report)
    return 1 if report.failure else 0


def _tell_success(report: Report) -> None:
    _tell_audiences(report.audiences)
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


def _tell_audiences(sights: Sequence[Sight]) -> None:
    rows = [Sight("event", "field", "seen by"), *sights]
    events, fields = max(len(row.event) for row in rows), max(len(row.field) for row in rows)
    for at, row in enumerate(rows):
        event = "" if at > 1 and row.event == rows[at - 1].event else row.event
        say(f"{event:{events}}  {row.field:{fields}}  {row.seen_by}", None if at else "bold")
