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
    """Get one from `Store.room`. It does not change, and playing on its match stores nothing."""

    __slots__ = ("_head", "_seating", "_state", "commitment", "id", "match")

    def __init__(self, stored: StoredMatch) -> None:
        self.id = stored.id
        self.match: Match[Any] = stored.match.copy()
        self.commitment = stored.commitment
        self._head, self._state, self._seating = stored.head, stored.state, stored.seating

    @property
    def summary(self) -> Summary:
        head = self._head
        return summary_of(self.id, head.game, head.players, head.metadata, self._state)

    @property
    def is_large(self) -> bool:
        """Whether its options and metadata are so large that it is slow to load."""
        return self._head.is_large

    @property
    def seats(self) -> tuple[Occupant, ...]:
        return self._seating.seats

    @property
    def turn_seconds(self) -> float | None:
        return self._seating.turn_seconds

    @property
    def undo_request(self) -> UndoRequest | None:
        return self._seating.undo_request

    @property
    def rematch(self) -> str | None:
        """Its id, once somebody has asked for one."""
        return self._seating.rematch

    def seat_of(
        self, token: str | None = None, *, user: str | None = None, forfeited: bool = False
    ) -> Seat | None:
        """The seat that this token or user holds. With `forfeited`, also one that they gave up."""
        for seat, each in enumerate(self.seats):
            is_theirs = (user is not None and each.user == user) or (
                token is not None and is_among(token, each.token_hashes)
            )
            if is_theirs and (forfeited or not each.forfeited):
                return seat
        return None

    def check_held(self, seat: Seat, occupant: Occupant) -> None:
        """A `Conflict` if the seat has changed hands since an earlier room gave `occupant`."""
        if error := self._seating.why_not_held(read_seat(seat, len(self.seats)), occupant):
            raise error

    def why_not_take_back(self, seat: Seat) -> str | None:
        """As on a match, and the clock may bar one too."""
        return clocks.why_not_take_back(self._seating, self.match, seat)

    def why_not_undo(self, seat: Seat) -> str | None:
        """Why the seat may not ask for an undo, or None if it may."""
        return consent.why_not_undo(self._seating, self.match, read_seat(seat, len(self.seats)))

    def __repr__(self) -> str:
        return f"<Room of {self.match!r}>"
