"""What the commands that read or write a save have in common."""

import argparse
import glob
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from turnfold.cli.arguments import game_named
from turnfold.core.errors import SaveError, TurnfoldError, brief
from turnfold.core.game import Game
from turnfold.core.match import Match
from turnfold.core.seats import HOST, SPECTATOR, Viewer
from turnfold.saves.files import replace_file
from turnfold.saves.verification import unexplained_mismatch
from turnfold.textfiles import is_stray

_VIEWERS = {"all": HOST, "host": HOST, "spectator": SPECTATOR}
_USE_FORCE = "add --force to replace it"


def add_game_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--game", help="the save's game, if it is not installed: an example, or module:object"
    )


def given_game(args: argparse.Namespace) -> Game[Any] | None:
    return None if args.game is None else game_named(args.game)


def expand_patterns(arguments: list[str]) -> list[str]:
    """No shell does that on Windows. Stray files are left out, unless there are no others."""
    paths = [
        path
        for text in arguments
        for path in ([] if os.path.lexists(text) else sorted(glob.glob(text))) or [text]
    ]
    return [path for path in paths if not is_stray(os.path.basename(path))] or paths


@contextmanager
def naming_edits(path: str, match: Match[Any]) -> Iterator[None]:
    """If the game's code fails on a match that does not verify, name the step that differs."""
    try:
        yield
    except (TurnfoldError, OSError):
        raise
    except Exception as error:
        if mismatch := unexplained_mismatch(match):
            raise SaveError(
                f"{path}: {mismatch}, and the game's code fails on it with {brief(error)}"
            ) from error
        raise


def add_force_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace a file that is already there")


def add_line_flag(
    parser: argparse.ArgumentParser, does: str = "follow this line of a study"
) -> None:
    parser.add_argument("--line", type=int, metavar="N", help=f"{does}; the main line is 0")


def check_free(path: str, force: bool, advice: str = _USE_FORCE) -> None:
    if os.path.lexists(path) and not force:
        raise SaveError(f"{path} already exists: {advice}")


def is_same_file(path: str, other: str) -> bool:
    return os.path.exists(path) and os.path.exists(other) and os.path.samefile(path, other)


def write_file(path: str, data: bytes, force: bool, advice: str = _USE_FORCE) -> None:
    """Without `force`, only one of two commands that make the same file at once succeeds."""
    replace_file(path, data, lambda: check_free(path, force, advice))


def default_viewer(match: Match[Any]) -> Viewer:
    """Without `--seat`. A viewer's own copy holds nothing that they may not see."""
    return HOST if match.result or match.viewer is not HOST else SPECTATOR


def viewer_named(text: str) -> Viewer:
    """The argparse type of `--seat`. The match says whether it has such a seat."""
    try:
        return _VIEWERS.get(text.lower()) or int(text)
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"expected a seat's number, spectator or all, not {brief(text)}"
        ) from None
