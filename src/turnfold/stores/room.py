"""A match together with who plays it, as it stood at one moment."""

from typing import Any

from turnfold.core.match import Match
from turnfold.core.seats import Seat, read_seat
from turnfold.stores import clocks, consent
from turnfold.stores.listing import Summary, summary_of
from turnfold.stores.occupants import is_among
from turnfold.stores.seating import Occupant, UndoRequest
from turnfold.stores.stored_match import StoredMatch


class Room:
    """A snapshot of a match and of who holds its seats. Get one from `Store.room`."""

    __slots__ = ("_head", "_seating", "_state", "commitment", "id", "match")

    id: str
    """The match's id in the store."""
    match: Match[Any]
    """A detached copy of the match. Playing on it stores nothing."""
    commitment: str | None
    """The match's `commitment`, which the store computes only once."""

    def __init__(self, stored: StoredMatch) -> None:
        self.id = stored.id
        self.match = stored.match.copy()
        self.commitment = stored.commitment
        self._head, self._state, self._seating = stored.head, stored.state, stored.seating

    @property
    def summary(self) -> Summary:
        """The match as `Store.list` gives it."""
        head = self._head
        return summary_of(self.id, head.game, head.players, head.metadata, self._state)

    @property
    def is_large(self) -> bool:
        """Whether its options and metadata take over 64 KiB, which makes it slow to load."""
        return self._head.is_large

    @property
    def seats(self) -> tuple[Occupant, ...]:
        """The `Occupant` of each seat."""
        return self._seating.seats

    @property
    def turn_seconds(self) -> float | None:
        """How long a person has for each decision, or None if there is no clock."""
        return self._seating.turn_seconds

    @property
    def undo_request(self) -> UndoRequest | None:
        """The pending request for an undo, or None.

        It has the `seat` that asked, the step to go back `to`, and the seats that it is
        `waiting_for`.
        """
        return self._seating.undo_request

    @property
    def rematch(self) -> str | None:
        """The id of the rematch, or None until somebody has offered one."""
        return self._seating.rematch

    def seat_of(
        self, token: str | None = None, *, user: str | None = None, forfeited: bool = False
    ) -> Seat | None:
        """Return the seat that this token or user holds, or None.

        With `forfeited`, a seat that they gave up counts too.
        """
        for seat, each in enumerate(self.seats):
            is_theirs = (user is not None and each.user == user) or (
                token is not None and is_among(token, each.token_hashes)
            )
            if is_theirs and (forfeited or not each.forfeited):
                return seat
        return None

    def check_held(self, seat: Seat, occupant: Occupant) -> None:
        """Raise `Conflict` if the seat has changed hands since an earlier room gave `occupant`."""
        if error := self._seating.why_not_held(read_seat(seat, len(self.seats)), occupant):
            raise error

    def why_not_take_back(self, seat: Seat) -> str | None:
        """Return why the rules or the clock bar the seat's take-back, or None if it is allowed."""
        return clocks.why_not_take_back(self._seating, self.match, seat)

    def why_not_undo(self, seat: Seat) -> str | None:
        """Return why the seat may not ask for an undo, or None if it may."""
        return consent.why_not_undo(self._seating, self.match, read_seat(seat, len(self.seats)))

    def __repr__(self) -> str:
        return f"<Room of {self.match!r}>"
