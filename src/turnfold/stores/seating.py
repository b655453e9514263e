"""What a store keeps beside a match: who holds each seat, the clock, and what has been agreed.

None of it is in the match, so no save holds a user, a token or a time.
"""

import json
from datetime import datetime
from typing import Any, NamedTuple, TypeAlias

from attrs import asdict, evolve, field, frozen

from turnfold.core.errors import Conflict, StoreError, brief
from turnfold.core.seats import Seat
from turnfold.stores.rows import to_text
from turnfold.stores.times import optional_datetime, to_ticks

Clock: TypeAlias = tuple[datetime | None, int, float | None]
"""A seat's `deadline`, `timeouts` and `seconds_left`."""


@frozen
class Occupant:
    """Who holds a seat. `Room.seats` has one for each."""

    user: str | None = None
    """Your app's identifier for the person, or None."""
    bot: str | None = None
    """The name of the bot that plays the seat, or None."""
    invited: bool = False
    """Whether the seat waits for its person to accept an invitation or a rematch."""
    forfeited: bool = False
    """Whether its person has resigned, and a bot plays on."""
    deadline: datetime | None = None
    """When the seat's time for its decision runs out, or None if its clock is not running."""
    timeouts: int = 0
    """How many times in a row it has run out of time."""
    seconds_left: float | None = field(default=None, repr=False)
    """What its clock resumes from, after its own optional action has had another seat asked."""
    number: int = field(default=0, repr=False)
    """Rises whenever the seat changes hands."""
    token_hashes: tuple[str, ...] = field(default=(), repr=False)
    invite_hash: str | None = field(default=None, repr=False)

    @property
    def joined(self) -> bool:
        """Whether a bot or a person has taken the seat."""
        return not self.invited and bool(self.bot or self.user or self.token_hashes)


class UndoRequest(NamedTuple):
    seat: Seat
    to: int
    """The index of the step that would be the last."""
    waiting_for: tuple[Seat, ...]


class SeatChanged(Conflict):
    """The seat has changed hands since the caller looked."""

    code = "seat_changed"


class Seating(NamedTuple):
    seats: tuple[Occupant, ...]
    turn_seconds: float | None = None
    allows_undo: bool = False
    has_ended: bool = False
    """Ever. From then on its players may have the seed."""
    undo_floor: int = 0
    """The index of the earliest step that a player may go back to."""
    undo_request: UndoRequest | None = None
    earlier_clocks: tuple[tuple[Clock, ...], ...] = ()
    """As they were before each of the latest steps, for a take-back to restore."""
    rematch: str | None = None

    @property
    def forfeited(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, each in enumerate(self.seats) if each.forfeited)

    def why_not_held(self, seat: Seat, occupant: Occupant) -> SeatChanged | None:
        if not isinstance(occupant, Occupant):
            raise StoreError(f"occupant is one of a room's seats, not {brief(occupant)}")
        is_held = self.seats[seat].number == occupant.number
        return None if is_held else SeatChanged(f"seat {seat} has changed hands")

    def with_seat(self, seat: Seat, **changes: Any) -> "Seating":
        changed = evolve(self.seats[seat], **changes)
        return self._replace(seats=(*self.seats[:seat], changed, *self.seats[seat + 1 :]))


def seating_text(seating: Seating) -> str:
    """JSON, without the fields that have their defaults."""
    seats = [
        _given({**asdict(each, recurse=False), "deadline": _ticks(each.deadline)})
        for each in seating.seats
    ]
    earlier = [[(_ticks(it[0]), *it[1:]) for it in each] for each in seating.earlier_clocks]
    return to_text(_given({**seating._asdict(), "seats": seats, "earlier_clocks": earlier}))


def read_seating(text: str) -> Seating:
    data = json.loads(text)
    data["seats"] = tuple(map(_occupant, data.get("seats", ())))
    data["earlier_clocks"] = tuple(
        tuple((optional_datetime(deadline), *rest) for deadline, *rest in each)
        for each in data.get("earlier_clocks", ())
    )
    if "undo_request" in data:
        seat, to, waiting_for = data["undo_request"]
        data["undo_request"] = UndoRequest(seat, to, tuple(waiting_for))
    return Seating(**data)


def _occupant(data: dict[str, Any]) -> Occupant:
    data["deadline"] = optional_datetime(data.get("deadline"))
    data["token_hashes"] = tuple(data.get("token_hashes", ()))
    return Occupant(**data)


def _given(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


def _ticks(moment: datetime | None) -> int | None:
    return None if moment is None else to_ticks(moment)
