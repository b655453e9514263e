"""`turnfold verify`: audit saves. One bad file does not stop the rest."""

import argparse
import re
from typing import Any

from turnfold.cli.arguments import add_json_flag
from turnfold.cli.display import progress
from turnfold.cli.savefiles import add_game_flag, expand_patterns, given_game
from turnfold.cli.terminal import say, say_error, say_json
from turnfold.core.errors import SaveError, TurnfoldError, brief
from turnfold.core.game import Game
from turnfold.core.match import Match
from turnfold.core.seats import HOST
from turnfold.saves.files import load_whole, main_of
from turnfold.saves.verification import changes_note, verify


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="a save, or a pattern such as saves/*, which works on Windows too; files that a "
        "system or an editor leaves, such as ._friday.turnfold, Thumbs.db and friday.json~, are "
        "skipped unless no others are given",
    )
    parser.add_argument(
        "--commitment",
        type=_hash,
        metavar="HASH",
        help="also check the seed, game, rules version, players and options against the hash "
        "that the host published at the start",
    )
    add_game_flag(parser)
    add_json_flag(parser, "JSON: file, ok and message for each save")


def run(args: argparse.Namespace) -> int:
    game = given_game(args)
    verdicts: list[dict[str, Any]] = []
    for path in expand_patterns(args.files):
        is_ok, message = _audit(path, game, args.commitment)
        verdicts.append({"file": path, "ok": is_ok, "message": message})
        if not args.json:
            (say if is_ok else say_error)(f"{path}: {message}")
    good = sum(verdict["ok"] for verdict in verdicts)
    if args.json:
        say_json(verdicts)
    elif len(verdicts) > 1:
        say(f"{good} of {len(verdicts)} saves passed.")
    return 0 if good == len(verdicts) else 1


def _audit(path: str, game: Game[Any] | None, commitment: str | None) -> tuple[bool, str]:
    try:
        verify(content := load_whole(path, game))
        match = main_of(content)
        if commitment:
            _check_commitment(match, commitment)
    except TurnfoldError as error:
        return False, str(error).removeprefix(f"{path}: ")
    except Exception as error:
        return False, f"the game's code failed: {type(error).__name__}: {error}"
    proved = ", and the commitment matches" if commitment else ""
    if match.viewer is not HOST:
        proved = " (the sampled lines alone: one viewer's main line has no seed to verify)"
    return True, f"ok: {match.game.name}, {progress(content)}{proved}{changes_note(match)}"


def _check_commitment(match: Match[Any], published: str) -> None:
    if match.commitment is None:
        raise SaveError("it has no commitment, since its seed was chosen and not drawn")
    if match.commitment != published:
        raise SaveError(
            "the commitment does not match: the seed, game, rules version, players or options "
            "are not those that were published"
        )


def _hash(text: str) -> str:
    digits = text.strip().lower()
    if not re.fullmatch("[0-9a-f]{64}", digits):
        raise argparse.ArgumentTypeError(f"expected 64 hexadecimal digits, not {brief(text)}")
    return digits
