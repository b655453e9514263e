"""Undo by consent: a person asks to go back to their last decision, and the others answer."""

from typing import Any

from turnfold.core.errors import Conflict, IllegalAction, brief
from turnfold.core.match import Match
from turnfold.core.seats import Seat
from turnfold.stores.seating import Seating, UndoRequest


def why_not_undo(seating: Seating, match: Match[Any], seat: Seat) -> str | None:
    if not seating.allows_undo:
        return "this match was not made with undo"
    if seating.has_ended or match.result:
        return "the match has ended"
    if (to := match.last_decision(seat)) is None:
        return "they have made no move"
    if to < seating.undo_floor:
        return "an undo cannot cross a time-out or a change of seat"
    return None


def asked(seating: Seating, match: Match[Any], seat: Seat) -> UndoRequest:
    if pending := seating.undo_request:
        if pending.seat != seat:
            raise Conflict(f"seat {pending.seat} has asked for an undo: answer that first")
        return pending
    if reason := why_not_undo(seating, match, seat):
        raise IllegalAction(f"seat {seat} cannot ask for an undo: {reason}")
    people = [other for other, each in enumerate(seating.seats) if other != seat and not each.bot]
    return UndoRequest(seat, match.last_decision(seat) or 0, tuple(people))


def answered(seating: Seating, seat: Seat, agree: bool, to: int | None) -> UndoRequest | None:
    """One refusal ends the request, and so the seat that asked may withdraw it."""
    if not isinstance(agree, bool):
        raise IllegalAction("agree is True or False")
    if (pending := seating.undo_request) is None:
        raise Conflict("no undo is asked for: the request has been settled, or has lapsed")
    if to is not None and to != pending.to:
        raise Conflict(f"the request is now to go back to step {pending.to}, not {brief(to)}")
    others = tuple(other for other in pending.waiting_for if other != seat)
    return pending._replace(waiting_for=others) if agree else None
