"""What the commands that read or write a save have in common."""

import argparse
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from turnfold.cli.arguments import game_named
from turnfold.core.errors import SaveError, TurnfoldError, brief
from turnfold.core.game import Game
from turnfold.core.match import Match
from turnfold.core.seats import HOST, SPECTATOR, Viewer
from turnfold.saves.verification import edit_in

_ONLOOKERS = {"all": HOST, "host": HOST, "spectator": SPECTATOR}


def add_game_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", help="the save's game as module:object, if it is not installed")


def given_game(args: argparse.Namespace) -> Game[Any] | None:
    return None if args.game is None else game_named(args.game)


@contextmanager
def blaming(path: str, match: Match[Any]) -> Iterator[None]:
    """If the game's code fails on a match that has been edited, name the edit instead."""
    try:
        yield
    except (TurnfoldError, OSError):
        raise
    except Exception as error:
        if mismatch := edit_in(match):
            raise SaveError(f"{path}: {mismatch}") from error
        raise


def add_force_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace a file that is already there")


def check_free(path: str, force: bool, advice: str = "add --force to replace it") -> None:
    if os.path.lexists(path) and not force:
        raise SaveError(f"{path} already exists: {advice}")


def viewer_named(text: str) -> Viewer:
    """The argparse type of `--seat`. The match says whether it has such a seat."""
    try:
        return _ONLOOKERS.get(text.lower()) or int(text)
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"expected a seat's number, spectator or all, not {brief(text)}"
        ) from None
