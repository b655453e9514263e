"""Seats, and the two viewers who hold none."""

from enum import Enum
from typing import Annotated, Final, TypeAlias

from turnfold.core.codec.plain import as_int
from turnfold.core.errors import NotFound, TurnfoldError, brief

IS_SEAT = "is a seat"

Seat: TypeAlias = Annotated[int, IS_SEAT]
"""A player's position, as an `int` from 0.

The default labels and narration show a field with this annotation as the player's name.
"""


class Onlooker(Enum):
    SPECTATOR = "spectator"
    HOST = "host"

    def __repr__(self) -> str:
        return self.name


SPECTATOR: Final = Onlooker.SPECTATOR
"""The viewer who sees only what is public."""

HOST: Final = Onlooker.HOST
"""The viewer who sees everything."""

Viewer: TypeAlias = Seat | Onlooker
"""A seat, `SPECTATOR` or `HOST`."""


def other_seats(seat: Seat, players: int) -> tuple[Seat, ...]:
    """A tuple of the other seats in turn order, starting with the next. `players` is the count."""
    return *range(seat + 1, players), *range(seat)


def read_seat(given: object, players: int, error: type[TurnfoldError] = NotFound) -> Seat:
    seat = given if type(given) is int else as_int(given)
    # `True` and -1 would both index a list, and show somebody else's hand.
    if type(seat) is not int or not 0 <= seat < players:
        raise error(f"there is no seat {brief(seat)}: the seats are 0 to {players - 1}")
    return seat


def read_viewer(given: object, players: int | None) -> Viewer:
    """Without a count of `players`, any seat will do."""
    if type(given) is Onlooker:
        return given
    seat = as_int(given)
    if type(seat) is not int or seat < 0 or (players is not None and seat >= players):
        seats = "from 0" if players is None else f"from 0 to {players - 1}"
        raise NotFound(
            f"there is no seat {brief(seat)}: a viewer is a seat {seats}, SPECTATOR or HOST"
        )
    return seat


def viewer_within(owner: Viewer, given: object, players: int) -> Viewer:
    """The viewer to redact for in the owner's copy of a match. There the host is the owner."""
    if owner is HOST and type(given) is int and 0 <= given < players:
        return given
    viewer = read_viewer(given, players)
    if owner is HOST or viewer is SPECTATOR:
        return viewer
    if viewer is HOST or viewer == owner:
        return owner
    whose = "a spectator" if owner is SPECTATOR else f"seat {owner}"
    raise NotFound(f"this replay holds only what {whose} saw, and not seat {viewer}'s view")
