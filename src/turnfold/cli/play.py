"""`turnfold play`: start or resume a match in the terminal."""

import argparse
import shlex
import sys
from typing import Any

from attrs import evolve

from turnfold.catalog import EXAMPLE_KEY, is_example
from turnfold.cli.arguments import (
    GAME_HELP,
    add_json_flag,
    add_option_flag,
    game_named,
    options_from,
    players_from,
)
from turnfold.cli.autosave import Autosave
from turnfold.cli.bot_seats import BotSeats, bot_metadata
from turnfold.cli.display import show_steps, show_table, summary, title
from turnfold.cli.savefiles import add_force_flag, add_game_flag, naming_edits
from turnfold.cli.session import Quit, Session
from turnfold.cli.terminal import say, say_json, say_wrapped
from turnfold.core.errors import SaveError
from turnfold.core.game import Game
from turnfold.core.header import read_players
from turnfold.core.match import Match
from turnfold.core.seats import HOST, SPECTATOR
from turnfold.saves import restore
from turnfold.saves.files import naming_file, read_file, read_whole
from turnfold.saves.verification import unexplained_mismatch
from turnfold.start import new


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="GAME", help=GAME_HELP)
    parser.add_argument(
        "--players",
        metavar="N|NAMES",
        help="a count, or names such as Ann,Bo; by default the smallest table of two or more",
    )
    parser.add_argument(
        "--seed",
        help="the same seed and moves give the same save, byte for byte; "
        "by default a secret seed is drawn",
    )
    parser.add_argument(
        "--bots",
        metavar="all|none|SEATS",
        help="the bots' seats, such as 1,2; by default all but seat 0",
    )
    parser.add_argument(
        "--bot",
        metavar="NAME",
        help="ismcts, random or module:object; by default ismcts, or random if no person plays",
    )
    add_option_flag(parser)
    parser.add_argument(
        "--save",
        metavar="FILE",
        help="keep the match in this file, as JSON if its name ends in .json",
    )
    parser.add_argument(
        "--resume",
        metavar="FILE",
        help="continue a saved match, in the same file unless --save names another",
    )
    add_game_flag(parser)
    add_force_flag(parser)
    add_json_flag(parser, "only the outcome, as JSON; needs --bots all")


def run(args: argparse.Namespace) -> int:
    if args.resume is None:
        match = _start(args)
        return _play(match, Autosave(match), args)
    match, data = _resume(args)
    with naming_edits(args.resume, match):
        _check_playable(match, args.resume)
        metadata = _metadata(match.header.metadata, match.game, len(match.players), args)
        match = _with_metadata(match, metadata)
        return _play(match, Autosave(match, args.resume, data), args)


def _play(match: Match[Any], autosave: Autosave, args: argparse.Namespace) -> int:
    bots = BotSeats(match)
    if args.json and bots.people:
        args.usage_error("--json is for a match of bots: add --bots all")
    if args.save is not None:
        autosave.start(args.save, args.force, "go on with --resume, or replace it with --force")
    try:
        if not args.json:
            _show_intro(match, bots)
        if bots.people:
            Session(match, bots, autosave).run()
        else:
            _play_bots(match, bots, autosave, is_quiet=args.json)
    except (Quit, EOFError, KeyboardInterrupt) as stop:
        autosave.finish()
        if not args.json:
            say()
            say(_how_to_resume(autosave.path, args))
        return 130 if isinstance(stop, KeyboardInterrupt) else 0
    if args.json:
        say_json(summary(match))
        return 0
    say()
    for sentence in match.narrate(match.steps[-1])[-2:]:
        say(sentence, "bold")
    say(f"The seed was {match.seed}." + (f" Saved in {autosave.path}." if autosave.path else ""))
    return 0


def _start(args: argparse.Namespace) -> Match[Any]:
    if not (args.name or args.game):
        args.usage_error(
            "give a GAME (turnfold games and turnfold examples list them), or --resume FILE"
        )
    game = game_named(args.name or args.game)
    players = read_players(game, players_from(game, args.players))
    options = options_from(game, args.option)
    metadata = _metadata({}, game, len(players), args)
    return new(game, players, seed=args.seed, options=options, metadata=metadata)


def _resume(args: argparse.Namespace) -> tuple[Match[Any], bytes]:
    """The match, and the very bytes that it was loaded from."""
    for flag in ("players", "seed", "option"):
        if getattr(args, flag):
            args.usage_error(f"--{flag} cannot be changed in a match that is resumed")
    name = args.name or args.game
    game, data = game_named(name) if name else None, read_file(args.resume)
    with naming_file(args.resume):
        if not isinstance(match := read_whole(data, game), Match):
            raise SaveError(
                "this is a study, and to play on in its file would drop its notes and lines: "
                "first make a plain save of one line, with turnfold convert --line"
            )
        return match, data


def _metadata(
    saved: dict[str, Any], game: Game[Any], players: int, args: argparse.Namespace
) -> dict[str, Any]:
    """It says which seats are bots, and whether the game that now plays is an example."""
    metadata = bot_metadata(saved, players, args.bots, args.bot)
    metadata.pop(EXAMPLE_KEY, None)
    return {**metadata, EXAMPLE_KEY: True} if is_example(game) else metadata


def _with_metadata(match: Match[Any], metadata: dict[str, Any]) -> Match[Any]:
    """A saved match, rebuilt if its metadata changes. It keeps the steps that can be redone."""
    if metadata == match.header.metadata:
        return match
    steps = match.steps + match.redo_steps
    rebuilt = restore(evolve(match.header, metadata=metadata), steps, game=match.game)
    if match.can_redo:
        rebuilt.undo(to=len(match.steps) - 1)
    return rebuilt


def _check_playable(match: Match[Any], path: str) -> None:
    if match.viewer is not HOST:
        raise SaveError(f"{path} holds only what one viewer saw, so it cannot be played on")
    if match.result is None and not match.to_act:
        cause = unexplained_mismatch(match) or "the rules have changed"
        raise SaveError(f"{path} has no result, and yet nobody is to act: {cause}")


def _show_intro(match: Match[Any], bots: BotSeats) -> None:
    say(title(match), "bold")
    if is_example(match.game) and bots.people:
        _show_rules(match.game)
    if names := [name for seat, name in enumerate(match.names) if seat not in bots.people]:
        say(f"Played by the {bots.kind} bot: {', '.join(names)}.")
    if match.commitment:
        say(f"Commitment: {match.commitment}", "dim")
    if bots.people and match.to_act:
        say("Type a number to move, or undo, help or quit.")
    say()


def _show_rules(example: Game[Any]) -> None:
    """An example's module opens with what it is an example of, and then with its rules."""
    _, *paragraphs = (sys.modules[type(example).__module__].__doc__ or "").split("\n\n")
    for paragraph in paragraphs:
        say_wrapped(" ".join(paragraph.split()))


def _play_bots(match: Match[Any], bots: BotSeats, autosave: Autosave, is_quiet: bool) -> None:
    """The seed gives the same moves again, so the file is written once, however the run ends."""
    try:
        if not is_quiet:
            show_steps(match, match.steps, SPECTATOR)
        for step in bots.moves(match.play):
            if not is_quiet:
                show_steps(match, [step], SPECTATOR)
    finally:
        autosave.finish()
    if not is_quiet:
        show_table(match, SPECTATOR)


def _how_to_resume(path: str | None, args: argparse.Namespace) -> str:
    if path is None:
        return "The match was not saved."
    code = {"--game": args.name or args.game, "--bot": args.bot}
    flags = [f"{flag}={name}" for flag, name in code.items() if ":" in str(name)]
    return "Saved. To go on: " + shlex.join(["turnfold", "play", "--resume", path, *flags])
