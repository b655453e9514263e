"""Turn clocks. A person's deadline starts when they are asked, and nothing they do extends it."""

from collections.abc import Container
from datetime import timedelta
from numbers import Real
from typing import Any

from attrs import evolve

from turnfold.core.codec.plain import as_int
from turnfold.core.errors import SetupError, brief
from turnfold.core.match import Match
from turnfold.core.seats import Seat
from turnfold.stores.seating import Deadlines, Seating
from turnfold.stores.times import now, to_datetime

MAX_TIMEOUTS = 3
"""A seat that runs out of time so often in a row has resigned."""

_MAX_SECONDS = 366 * 86400
_REMEMBERED_STEPS = 16


def read_turn_seconds(given: object) -> float | None:
    number: Any = as_int(given)
    if number is None:
        return None
    is_number = isinstance(number, Real) and not isinstance(number, bool)
    if not (is_number and 0 < number <= _MAX_SECONDS):
        raise SetupError(f"turn_seconds is a number above 0, up to a year, not {brief(given)}")
    return number if type(number) is int else float(number)


def with_deadlines(seating: Seating, to_act: Container[Seat], kept: Deadlines = ()) -> Seating:
    """Each person who is to act has the deadline in `kept`, or else a new one.

    No clock runs until everyone who is invited has joined.
    """
    if seating.turn_seconds is None:
        return seating
    is_running = not any(each.invited for each in seating.seats)
    new = to_datetime(now()) + timedelta(seconds=seating.turn_seconds)
    seats = []
    for seat, each in enumerate(seating.seats):
        is_timed = is_running and seat in to_act and not each.bot
        seats.append(evolve(each, deadline=((kept and kept[seat]) or new) if is_timed else None))
    return seating._replace(seats=tuple(seats))


def after_step(seating: Seating, to_act: Container[Seat], mover: Seat | None) -> Seating:
    """`mover` has answered, so if it is still to act, it has been asked anew."""
    if seating.turn_seconds is None:
        return seating
    earlier = (*seating.earlier_deadlines, seating.deadlines)[-_REMEMBERED_STEPS:]
    if mover is not None:
        seating = seating.with_seat(mover, deadline=None, timeouts=0)
    return with_deadlines(seating._replace(earlier_deadlines=earlier), to_act, seating.deadlines)


def after_take_back(seating: Seating, to_act: Container[Seat]) -> Seating:
    if seating.turn_seconds is None:
        return seating
    *earlier, restored = seating.earlier_deadlines
    return with_deadlines(seating._replace(earlier_deadlines=tuple(earlier)), to_act, restored)


def why_not_take_back(seating: Seating, match: Match[Any], seat: Seat) -> str | None:
    """The match's reason, or else the clock's."""
    if (reason := match.why_not_take_back(seat)) or seating.turn_seconds is None:
        return reason
    if not seating.earlier_deadlines:
        return "the clock cannot be turned back that far"
    deadline = seating.earlier_deadlines[-1][seat]
    is_late = deadline is not None and deadline <= to_datetime(now())
    return "the time for that step has run out" if is_late else None
