"""What is left of a damaged save."""

from typing import Any

from turnfold.core.match import Match
from turnfold.saves.files import read_save, source_of


def salvage(data: bytes, *, game: object = None) -> tuple[Match[Any], str | None]:
    """The match of every whole step before the damage, and the fault, or None if there is none.

    Raises `SaveError` if the header or the setup is lost.
    """
    reader, played, fault = read_save(source_of(data), game)
    if fault and not reader.steps:
        raise fault
    return reader.match(min(played, len(reader.steps))), str(fault) if fault else None
