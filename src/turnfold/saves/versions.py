"""Data from other versions: older data is upgraded, and newer data is refused as such."""

from collections.abc import Iterable
from typing import Any

from turnfold.core.codec.copying import copy_value
from turnfold.core.codec.plain import DataError, as_json_int, expected
from turnfold.core.errors import SaveError, brief
from turnfold.core.game import Game, Upgrade
from turnfold.core.records import MatchEnded

STUDY_FORMAT = 2
"""The latest. A plain match is still written as format 1."""


def check_format(given: object) -> None:
    version = as_json_int(given)
    if type(version) is not int or version < 1:
        problem = expected("a whole number from 1 up", version).under("format")
        raise SaveError(f"this is not a turnfold save: {problem}")
    if version > STUDY_FORMAT:
        raise SaveError(
            f"this save is from a newer turnfold (format {brief(version)}; this one reads up to "
            f"{STUDY_FORMAT}): upgrade turnfold to open it"
        )


def check_version(version: object, game: Game[Any], field: str) -> None:
    if type(version) is not int or version < 1:
        raise expected("a version", version).under(field)
    if version > game.version:
        raise DataError(
            f"this is from version {brief(version)} of {game.name}, which is newer than the "
            f"installed version {game.version}: upgrade the game to open it",
            field,
        )


def needs_upgrade(game: Game[Any], version: int) -> bool:
    return any(start >= version for start in game.upgrades)


def upgraded(game: Game[Any], data: Any, version: int) -> list[Any]:
    """The data of one action or event, in its current form. An upgrade may split or drop it."""
    items = [data]
    for number in range(version, game.version):
        if upgrade := game.upgrades.get(number):
            try:
                items = [new for old in items for new in _through(upgrade, old)]
            except Exception as error:  # It is given raw data, which may be anything.
                problem = f"it cannot be upgraded from version {number}: {brief(error)}"
                raise DataError(problem) from error
    return items


def _through(upgrade: Upgrade, data: Any) -> Iterable[Any]:
    if type(data) is not dict or data.get("type") == MatchEnded.tag:
        return [data]
    result = upgrade(copy_value(data))
    return [result] if isinstance(result, dict) else result
