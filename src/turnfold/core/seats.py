"""Seats, and the two viewers who hold none."""

from enum import Enum
from typing import Annotated, Final, TypeAlias

from turnfold.core.errors import NotFound, TurnfoldError, brief

IS_SEAT = "is a seat"

Seat: TypeAlias = Annotated[int, IS_SEAT]


class Onlooker(Enum):
    SPECTATOR = "spectator"
    HOST = "host"

    def __repr__(self) -> str:
        return self.name


SPECTATOR: Final = Onlooker.SPECTATOR
"""Sees what every seat sees, and no more."""

HOST: Final = Onlooker.HOST
"""Sees everything."""

Viewer: TypeAlias = Seat | Onlooker


def check_seat(seat: object, players: int, error: type[TurnfoldError] = NotFound) -> None:
    # `True` and -1 would both index a list, and show somebody else's hand.
    if type(seat) is not int or not 0 <= seat < players:
        raise error(f"there is no seat {brief(seat)}: the seats are 0 to {players - 1}")


def check_viewer(viewer: object, players: int) -> None:
    if not (0 <= viewer < players if type(viewer) is int else type(viewer) is Onlooker):
        raise NotFound(
            f"there is no seat {brief(viewer)}: "
            f"a viewer is a seat from 0 to {players - 1}, SPECTATOR or HOST"
        )
