"""`turnfold play`: start or resume a match in the terminal."""

import argparse
from typing import Any

from turnfold.cli.arguments import (
    add_json_flag,
    add_option_flag,
    game_named,
    options_from,
    players_from,
)
from turnfold.cli.autosave import Autosave
from turnfold.cli.savefiles import add_force_flag, add_game_flag, blaming
from turnfold.cli.seating import Seating
from turnfold.cli.sitting import Quit, Sitting
from turnfold.cli.telling import show_table, summary, tell, title
from turnfold.cli.terminal import say, say_json
from turnfold.core.errors import SaveError
from turnfold.core.match import Match
from turnfold.core.seats import HOST, SPECTATOR
from turnfold.saves.binary.format import MAGIC
from turnfold.saves.files import load, read_file
from turnfold.start import new


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="GAME", help="a game's name, or module:object")
    parser.add_argument("--players", metavar="N|NAMES", help="a count, or names such as Ann,Bo")
    parser.add_argument("--seed", help="deal from this seed; by default a secret one is drawn")
    parser.add_argument(
        "--bots", metavar="all|none|SEATS", help="the bots' seats; by default all but seat 0"
    )
    parser.add_argument("--bot", metavar="NAME", help="the kind of bot, or module:object")
    add_option_flag(parser)
    parser.add_argument("--save", metavar="FILE", help="write every move to this file")
    parser.add_argument("--resume", metavar="FILE", help="go on with a saved match, in its file")
    add_game_flag(parser)
    add_force_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    if args.resume is None:
        return _play(_start(args), args)
    match = _resume(args)
    with blaming(args.resume, match):
        return _play(match, args)


def _play(match: Match[Any], args: argparse.Namespace) -> int:
    seating = Seating(match, args.bots, args.bot)
    if args.json and seating.people:
        args.usage_error("--json is for a match of bots: add --bots all")
    autosave = _autosave(match, args)
    if args.json:
        _watch(match, seating, autosave, is_quiet=True)
        say_json(summary(match))
        return 0
    _greet(match, seating)
    try:
        if seating.people:
            Sitting(match, seating, autosave).run()
        else:
            _watch(match, seating, autosave, is_quiet=False)
    except (Quit, EOFError, KeyboardInterrupt) as stop:
        autosave.write()
        say()
        say(autosave.farewell())
        return 130 if isinstance(stop, KeyboardInterrupt) else 0
    say()
    for sentence in match.narrate(match.steps[-1])[-2:]:
        say(sentence, "bold")
    say(f"The seed was {match.seed}." + (f" Saved in {autosave.path}." if autosave.path else ""))
    return 0


def _start(args: argparse.Namespace) -> Match[Any]:
    if not (args.name or args.game):
        args.usage_error("give a GAME (turnfold games lists them), or --resume FILE")
    game = game_named(args.name or args.game)
    players, options = players_from(game, args.players), options_from(game, args.option)
    return new(game, players, seed=args.seed, options=options)


def _resume(args: argparse.Namespace) -> Match[Any]:
    for flag in ("players", "seed", "option"):
        if getattr(args, flag):
            args.usage_error(f"--{flag} cannot be changed in a match that is resumed")
    name = args.name or args.game
    match = load(args.resume, game=game_named(name) if name else None)
    if match.viewer is not HOST:
        raise SaveError(f"{args.resume} holds only what one viewer saw, so it cannot be played on")
    return match


def _autosave(match: Match[Any], args: argparse.Namespace) -> Autosave:
    code = {"--game": args.name or args.game, "--bot": args.bot}
    autosave = Autosave(match, [f"{key}={name}" for key, name in code.items() if ":" in str(name)])
    if args.resume is not None:
        is_binary = read_file(args.resume).startswith(MAGIC)
        autosave.adopt(args.resume, "binary" if is_binary else "json")
    if args.save is not None:
        autosave.start(args.save, args.force, "go on with --resume, or replace it with --force")
    return autosave


def _greet(match: Match[Any], seating: Seating) -> None:
    say(title(match), "bold")
    if bots := [name for seat, name in enumerate(match.names) if seat not in seating.people]:
        say(f"Played by the {seating.kind} bot: {', '.join(bots)}.")
    if match.commitment:
        say(f"Commitment: {match.commitment}", "dim")
    if seating.people and match.to_act:
        say("Type a number to move, or undo, help or quit.")
    say()


def _watch(match: Match[Any], seating: Seating, autosave: Autosave, is_quiet: bool) -> None:
    """With nobody to prompt, the file is written once, however the run ends."""
    try:
        if not is_quiet:
            tell(match, match.steps, SPECTATOR)
        for step in seating.bot_moves():
            if not is_quiet:
                tell(match, [step], SPECTATOR)
    finally:
        autosave.write()
    if not is_quiet:
        show_table(match, SPECTATOR)
