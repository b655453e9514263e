"""`turnfold verify`: audit saves. One bad file does not stop the rest."""

import argparse
import glob
import os
import re
from typing import Any

from turnfold.cli.arguments import add_json_flag
from turnfold.cli.display import progress
from turnfold.cli.savefiles import add_game_flag, given_game
from turnfold.cli.terminal import say, say_error, say_json
from turnfold.core.errors import SaveError, TurnfoldError, brief
from turnfold.core.game import Game
from turnfold.core.match import Match
from turnfold.saves.files import load
from turnfold.saves.verification import changes_note, verify
from turnfold.textfiles import is_stray


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE")
    parser.add_argument(
        "--commitment",
        type=_hash,
        metavar="HASH",
        help="also check the deal against the hash that the host published at the start",
    )
    add_game_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    game = given_game(args)
    verdicts: list[dict[str, Any]] = []
    for path in _files(args.files):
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


def _files(arguments: list[str]) -> list[str]:
    """Patterns are expanded, since no shell does that on Windows. Stray files are left out."""
    paths = [
        path
        for text in arguments
        for path in ([] if os.path.lexists(text) else sorted(glob.glob(text))) or [text]
    ]
    return [path for path in paths if not is_stray(os.path.basename(path))] or paths


def _audit(path: str, game: Game[Any] | None, commitment: str | None) -> tuple[bool, str]:
    try:
        match = load(path, game=game)
        verify(match)
        if commitment:
            _check_commitment(match, commitment)
    except TurnfoldError as error:
        return False, str(error).removeprefix(f"{path}: ")
    except Exception as error:
        return False, f"the game's code failed: {type(error).__name__}: {error}"
    proved = ", and the commitment matches" if commitment else ""
    return True, f"ok: {match.game.name}, {progress(match)}{proved}{changes_note(match)}"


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
