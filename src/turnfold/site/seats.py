"""Who holds the screen. That decides the seat, as a login does on a server: no token is used."""

from turnfold.core.seats import Seat
from turnfold.stores import Room


def people_in(room: Room) -> list[Seat]:
    """With those who have resigned, since they are still at the screen."""
    return [seat for seat, each in enumerate(room.seats) if each.forfeited or not each.bot]


def seat_shown(room: Room, holder: Seat | None) -> Seat | None:
    """None for a spectator, which a shared screen is until somebody has taken it."""
    people = people_in(room)
    if len(people) == 1 or (people and room.match.result):
        return holder if holder in people else people[0]
    return holder if holder in people and not room.seats[holder].bot else None


def next_holder(room: Room, shown: Seat | None) -> Seat | None:
    """The person who needs the screen, unless the one who has it is asked too."""
    request = room.undo_request
    asked = request.waiting_for if request else room.match.to_act
    people = [seat for seat in asked if not room.seats[seat].bot]
    return people[0] if people and shown not in people else None
