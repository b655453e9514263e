"""How a seat changes hands: by the host's word, an invitation, resigning, or the clock."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve

from turnfold.core.errors import Conflict, IllegalAction, NotFound, SetupError
from turnfold.core.match import Match
from turnfold.core.records import Action, Result
from turnfold.core.seats import Seat, other_seats
from turnfold.core.spec import spec_of
from turnfold.stores import clocks
from turnfold.stores.occupants import hash_of, is_among
from turnfold.stores.seating import Occupant
from turnfold.stores.stored_match import StoredMatch
from turnfold.stores.times import now, to_datetime

REPLACEMENT = "ismcts"
"""The bot that plays on for a seat that has resigned."""

_MAX_TOKENS = 4


def replace(stored: StoredMatch, seat: Seat, occupant: Occupant) -> None:
    """The old occupant loses the seat, and no undo or take-back may cross this."""
    seating = stored.seating._replace(undo_floor=len(stored.match.steps) - 1)
    if _is_seated_elsewhere(stored, seat, occupant.user):
        raise SetupError("a user can hold only one seat of a match")
    seats = [*seating.seats]
    seats[seat] = evolve(occupant, number=seats[seat].number + 1)
    stored.reseat(seating._replace(seats=tuple(seats), undo_request=None))


def give_token(stored: StoredMatch, seat: Seat, token: str) -> None:
    """A user stays in the seat, and their clock runs on."""
    old = stored.seating.seats[seat]
    kept = old if old.user and not old.bot else Occupant(old.user)
    replace(stored, seat, evolve(kept, invited=False, token_hashes=(hash_of(token),)))


def join(stored: StoredMatch, invite: str, user: str | None, token: str) -> Seat:
    seats = stored.seating.seats
    seat = next((at for at, it in enumerate(seats) if is_among(invite, [it.invite_hash])), None)
    if seat is None:
        raise NotFound("this invitation is for no seat of this match")
    if not seats[seat].invited:
        raise Conflict("this invitation has been used")
    if stored.match.result:
        raise Conflict("the match is over")
    if _is_seated_elsewhere(stored, seat, user):
        raise Conflict("this user holds a seat of this match already")
    hashes = (hash_of(token),)
    stored.reseat(stored.seating.with_seat(seat, user=user, invited=False, token_hashes=hashes))
    return seat


def check_may_rematch(match: Match[Any]) -> None:
    if match.result is None:
        raise IllegalAction("a rematch has to wait until the match is over")


def accept_rematch(stored: StoredMatch, seat: Seat, user: str | None, token: str) -> None:
    """A repeat adds a token, so that a second device or a retry does not lock the first out."""
    occupant = stored.seating.seats[seat]
    if occupant.number or occupant.bot or occupant.invite_hash or occupant.user != user:
        raise Conflict(f"seat {seat} of the rematch is somebody else's")
    hashes = (*occupant.token_hashes, hash_of(token))[-_MAX_TOKENS:]
    seating = stored.seating.with_seat(seat, invited=False, token_hashes=hashes)
    (stored.reseat if occupant.invited else stored.keep)(seating)


def in_a_rematch(occupant: Occupant) -> Occupant:
    """A person who has resigned is back. An invitation that was never used is still good."""
    if occupant.bot and not occupant.forfeited:
        return Occupant(bot=occupant.bot)
    unused = occupant.invite_hash if occupant.invited else None
    return Occupant(occupant.user, invited=True, invite_hash=unused)


def resign(stored: StoredMatch, seat: Seat, how: str = "resigned") -> None:
    match, seats = stored.match, stored.seating.seats
    if match.result:
        raise IllegalAction("the match is over")
    if seats[seat].bot:
        raise IllegalAction(f"seat {seat} is a bot's, and a bot does not resign")
    if len(seats) > 2 and not all(seats[other].bot for other in other_seats(seat, len(seats))):
        replace(stored, seat, evolve(seats[seat], bot=REPLACEMENT, forfeited=True, invited=False))
        return
    result = _result_on_resigning(match, seat)
    reason = result.reason or f"{match.names[seat]} {how}"
    winners = [each for each in result.winners if each not in stored.seating.forfeited]
    stored.append(match.propose_end(reason, winners, scores=result.scores))


def time_out(
    stored: StoredMatch, seat: Seat, action: Action | Mapping[str, Any], revision: int | None
) -> None:
    """Once this is written the deadline is another, so of two servers only one gets through."""
    occupant, match = stored.seating.seats[seat], stored.match
    if occupant.deadline is None or occupant.deadline > to_datetime(now()):
        raise Conflict(f"seat {seat} has not run out of time")
    if occupant.timeouts + 1 >= clocks.MAX_TIMEOUTS:
        resign(stored, seat, "ran out of time")
        return
    step = match.propose(seat, action, revision=revision)
    if match.is_optional(step):
        raise IllegalAction("an optional action is no move")
    seating = stored.seating_after(step).with_seat(seat, timeouts=occupant.timeouts + 1)
    stored.append(step, seating=seating._replace(undo_floor=step.index))


def _is_seated_elsewhere(stored: StoredMatch, seat: Seat, user: str | None) -> bool:
    others = (each for at, each in enumerate(stored.seating.seats) if at != seat)
    return user is not None and any(each.user == user for each in others)


def _result_on_resigning(match: Match[Any], seat: Seat) -> Result:
    players, game = len(match.players), match.game
    if "result_on_resigning" in spec_of(type(game)).hooks:
        if isinstance(result := game.result_on_resigning(match.state, seat), Result):
            return result
        if result is not None:
            raise TypeError(f"result_on_resigning of {game.name} must give a Result, or None")
    return Result([0] * players, other_seats(seat, players))
