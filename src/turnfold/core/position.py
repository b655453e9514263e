"""A state with its randomness and no log: what a search plays on."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Generic, Self, TypeVar

from turnfold.core.records import Action, Event, Result
from turnfold.core.seats import Seat

S = TypeVar("S")


class Position(ABC, Generic[S]):
    """A state and its randomness with no log, for search.

    Get one from `match.position()` or `observation.sample(seed)`. A refused action changes nothing.
    If the game's own code fails, the position can no longer be used.
    """

    __slots__ = ()

    @property
    @abstractmethod
    def state(self) -> S:
        """The full state, with every secret."""

    @property
    @abstractmethod
    def to_act(self) -> tuple[Seat, ...]:
        """The seats that may act now."""

    @property
    @abstractmethod
    def result(self) -> Result | None:
        """The `Result`, or `None` until the match is over."""

    @abstractmethod
    def legal(self, seat: Seat) -> tuple[Action, ...]:
        """The seat's legal actions, in a stable order. It has none unless it is to act."""

    @abstractmethod
    def forms(self, seat: Seat, *, optional: bool = False) -> tuple[Action, ...]:
        """The seat's legal actions that have blanks, or its optional ones that do."""

    @abstractmethod
    def optional(self, seat: Seat) -> tuple[Action, ...]:
        """What the seat may do though nobody waits for it."""

    @abstractmethod
    def play(self, seat: Seat, action: Action | Mapping[str, Any]) -> tuple[Event, ...]:
        """Check and apply an action or its data form. Returns its events, with their secrets."""

    @abstractmethod
    def copy(self) -> Self:
        """An independent position."""
