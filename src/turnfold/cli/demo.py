"""`turnfold demo`: play, save, load, verify and replay a match. It leaves no file behind."""

import argparse
import os
import tempfile

from turnfold.cli.arguments import GAME_HELP, add_json_flag, game_named, players_from
from turnfold.cli.bot_seats import BotSeats, bot_metadata
from turnfold.cli.display import show_steps, show_table, summary, title
from turnfold.cli.terminal import say, say_json
from turnfold.core.errors import SaveError
from turnfold.core.header import read_players
from turnfold.saves import load, save, verify
from turnfold.start import new

_DEFAULT_GAME = "crispy-critters"
_OPENING = 4


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "game",
        nargs="?",
        default=_DEFAULT_GAME,
        metavar="GAME",
        help=f"{GAME_HELP} (default: %(default)s)",
    )
    parser.add_argument("--players", metavar="N|NAMES", help="a count, or names such as Ann,Bo")
    parser.add_argument("--seed", help="the seed for shuffles and dice")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    game = game_named(args.game)
    players = read_players(game, players_from(game, args.players))
    played = new(
        game, players, seed=args.seed, metadata=bot_metadata({}, len(players), "all", None)
    )
    moves = len(list(BotSeats(played).moves(played.play)))
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, "demo.turnfold")
        save(played, path)
        size, match = os.path.getsize(path), load(path, game=game)
    if match.state != played.state:
        raise SaveError(f"the match changed in its save: try turnfold check {args.game}")
    verify(match)
    if args.json:
        say_json({**summary(match), "bytes": size})
        return 0
    say(f"Bots played {title(match)}. Here is the replay, as {match.names[0]} saw it.", "bold")
    show_steps(match, match.steps[:_OPENING], 0)
    if len(match.steps) > _OPENING + 1:
        say(" ...", "dim")
    show_steps(match, match.steps[_OPENING:][-1:], 0)
    show_table(match, 0)
    say()
    say(f"Played    {moves} moves, from the seed {match.seed}", "green")
    say(f"Saved     in {size:,} bytes", "green")
    say("Loaded    to the same state, from the events alone", "green")
    say("Verified  every step against the seed and the rules", "green")
    say()
    say(f"Your turn: turnfold play {args.game}")
    return 0
