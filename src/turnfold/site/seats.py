"""Who holds the screen. A match has one token here, which stands for all of its people."""

from turnfold.api.problems import Unauthorized
from turnfold.core.seats import Seat
from turnfold.stores import Room


def people_in(room: Room) -> list[Seat]:
    """With those who have resigned, since they are still at the screen."""
    return [seat for seat, each in enumerate(room.seats) if each.forfeited or not each.bot]


def seat_shown(room: Room, token: str | None, holder: Seat | None) -> Seat | None:
    """None for a spectator, which a shared screen is until somebody has taken it."""
    if token is None:
        return None
    if (own := room.seat_of(token, forfeited=True)) is None:
        raise Unauthorized("this token is for no seat of this match")
    if len(people := people_in(room)) == 1:
        return own
    if room.match.result:
        return holder if holder in people else own
    return holder if holder in people and not room.seats[holder].bot else None


def next_holder(room: Room, shown: Seat | None) -> Seat | None:
    """The person who needs the screen, unless the one who has it is asked too."""
    request = room.undo_request
    asked = request.waiting_for if request else room.match.to_act
    people = [seat for seat in asked if not room.seats[seat].bot]
    return people[0] if people and shown not in people else None
