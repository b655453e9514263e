"""Reading what a caller asks of a check or a strategy."""

from collections.abc import Iterable
from typing import Any

from turnfold.core.errors import SetupError, brief
from turnfold.core.game import Game
from turnfold.core.header import read_players
from turnfold.testing.verdicts import FAULTS


def check_number(name: str, number: object, least: int) -> None:
    if type(number) is not int or number < least:
        raise SetupError(f"{name} is a whole number from {least} up, not {brief(number)}")


def player_counts(
    game: Game[Any], players: int | Iterable[int] | None, notes: list[str]
) -> tuple[int, ...]:
    """Those asked for, or else all that the options leave possible."""
    asked = game.players if players is None else players
    counts, refusal = [], SetupError("players names no player count")
    for each in asked if isinstance(asked, Iterable) else [asked]:
        count = len(read_players(game, each))
        try:
            game.empty(count)
        except SetupError as error:
            if players is not None:
                raise
            notes.append(f"{count} players were not tested: {error}.")
            refusal = error
            continue
        except FAULTS:  # For the walk to explain.
            pass
        counts.append(count)
    if not counts:
        raise refusal
    return tuple(counts)
