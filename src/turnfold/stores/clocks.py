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
from turnfold.stores.seating import Seating
from turnfold.stores.times import now, to_datetime

MAX_TIMEOUTS = 3
"""A seat that runs out of time so often in a row has resigned."""

_MAX_SECONDS = 366 * 86400
_REMEMBERED_STEPS = 16
_INSTANT = 1e-6


def read_turn_seconds(given: object) -> float | None:
    number: Any = as_int(given)
    if number is None:
        return None
    is_number = isinstance(number, Real) and not isinstance(number, bool)
    if not (is_number and 0 < number <= _MAX_SECONDS):
        raise SetupError(f"turn_seconds is a number above 0, up to a year, not {brief(given)}")
    return number if type(number) is int else float(number)


def with_deadlines(seating: Seating, to_act: Container[Seat]) -> Seating:
    """Each person who is to act keeps their deadline, or gets one. Nobody else has one.

    No clock runs until everyone who is invited has joined.
    """
    if seating.turn_seconds is None:
        return seating
    is_running, start = not any(each.invited for each in seating.seats), to_datetime(now())
    for seat, each in enumerate(seating.seats):
        if not (is_running and seat in to_act and not each.bot):
            seating = seating.with_seat(seat, deadline=None) if each.deadline else seating
        elif each.deadline is None:
            deadline = start + timedelta(seconds=each.seconds_left or seating.turn_seconds or 0)
            seating = seating.with_seat(seat, deadline=deadline, seconds_left=None)
    return seating


def after_step(
    seating: Seating, to_act: Container[Seat], seat: Seat | None, is_optional: bool
) -> Seating:
    """A seat that has moved, and is still to act, has been asked anew."""
    if seating.turn_seconds is None:
        return seating
    clocks = tuple((each.deadline, each.timeouts, each.seconds_left) for each in seating.seats)
    seating = seating._replace(
        earlier_clocks=(*seating.earlier_clocks, clocks)[-_REMEMBERED_STEPS:]
    )
    if seat is not None and not is_optional:
        seating = seating.with_seat(seat, deadline=None, timeouts=0)
    elif seat is not None and seat not in to_act and (deadline := seating.seats[seat].deadline):
        left = (deadline - to_datetime(now())).total_seconds()
        seating = seating.with_seat(seat, seconds_left=max(left, _INSTANT))
    return with_deadlines(seating, to_act)


def after_take_back(seating: Seating, to_act: Container[Seat]) -> Seating:
    if seating.turn_seconds is None:
        return seating
    for seat, (deadline, timeouts, left) in enumerate(seating.earlier_clocks[-1]):
        seating = seating.with_seat(seat, deadline=deadline, timeouts=timeouts, seconds_left=left)
    return with_deadlines(seating._replace(earlier_clocks=seating.earlier_clocks[:-1]), to_act)


def after_undo(seating: Seating, to_act: Container[Seat]) -> Seating:
    seats = tuple(evolve(each, deadline=None, seconds_left=None) for each in seating.seats)
    return with_deadlines(seating._replace(seats=seats, earlier_clocks=()), to_act)


def why_not_take_back(seating: Seating, match: Match[Any], seat: Seat) -> str | None:
    """The match's reason, or else the room's."""
    if reason := match.why_not_take_back(seat):
        return reason
    if len(match.steps) - 1 <= seating.undo_floor:
        return "a take-back cannot cross a time-out or a change of seat"
    if seating.turn_seconds is None:
        return None
    if not seating.earlier_clocks:
        return "the clock cannot be turned back that far"
    deadline, _, _ = seating.earlier_clocks[-1][seat]
    is_late = deadline is not None and deadline <= to_datetime(now())
    return "the time for that step has run out" if is_late else None
