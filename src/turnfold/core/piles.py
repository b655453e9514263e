"""The two containers that let one reducer serve both the truth and a view.

Each takes real cards and hidden markers alike, and knows exactly what an onlooker could. A loop
over either visits what it held when the loop began, so the loop may yield events that change it.
"""

from bisect import insort
from collections.abc import Iterable, Iterator
from operator import attrgetter, index
from typing import Any, Generic, Self, SupportsIndex, TypeVar, overload

from turnfold.core.secrecy.hidden import HIDDEN, Hidden, back_of, face_down

T = TypeVar("T")

_back = attrgetter("back")


class Pile(Generic[T]):
    """Cards in order, with the top at position 0. Positions are public. A shuffle is a new `Pile`.

    It has a length and is indexed like a list, but a slice is a tuple. A loop visits what the pile
    held when the loop began.
    """

    __slots__ = ("_cards",)

    def __init__(self, cards: Iterable[T] = ()) -> None:
        self._cards = list(cards)  # Kept bottom first, so that the top is cheap to change.
        self._cards.reverse()

    @property
    def top(self) -> T:
        """The top card."""
        try:
            return self._cards[-1]
        except IndexError:
            raise IndexError("the pile is empty") from None

    def add(self, card: T) -> None:
        """Put a card on top."""
        self._cards.append(card)

    def add_bottom(self, card: T) -> None:
        """Put a card underneath."""
        self._cards.insert(0, card)

    def remove_top(self) -> T:
        """Remove the top card, and return it."""
        try:
            return self._cards.pop()
        except IndexError:
            raise IndexError("the pile is empty") from None

    def remove_at(self, position: SupportsIndex) -> T:
        """Remove the card at this position, and return it."""
        try:
            return self._cards.pop(~index(position))
        except (IndexError, OverflowError):
            raise self._out_of_range(position) from None

    def show(self, position: SupportsIndex, card: T) -> None:
        """Record which card lies here. A viewer who gets a marker keeps what they knew."""
        at = ~index(position)
        try:
            there = self._cards[at]
        except IndexError:
            raise self._out_of_range(position) from None
        if not isinstance(card, Hidden) or (isinstance(there, Hidden) and there.back is None):
            self._cards[at] = card

    def clear(self) -> None:
        """Remove every card."""
        self._cards.clear()

    def copy(self) -> Self:
        """A new pile of the same cards."""
        other = object.__new__(type(self))
        other._cards = self._cards.copy()
        return other

    def _out_of_range(self, position: SupportsIndex) -> IndexError:
        return IndexError(f"a pile of {len(self)} has no position {position}")

    @overload
    def __getitem__(self, position: SupportsIndex) -> T: ...

    @overload
    def __getitem__(self, position: slice) -> tuple[T, ...]: ...

    def __getitem__(self, position: Any) -> Any:
        """A slice is a tuple, top first, so that it can go straight into an event."""
        try:
            return self._cards[~index(position)]
        except IndexError:
            raise self._out_of_range(position) from None
        except TypeError:
            if not isinstance(position, slice):
                raise
        return tuple(self._cards[::-1][position])

    def __iter__(self) -> Iterator[T]:
        return reversed(self._cards.copy())

    def __reversed__(self) -> Iterator[T]:
        return iter(self._cards.copy())

    def __contains__(self, card: object) -> bool:
        return card in self._cards

    def __len__(self) -> int:
        return len(self._cards)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pile) and self._cards == other._cards

    def __repr__(self) -> str:
        return f"Pile({list(self)!r})"


class Hand(Generic[T]):
    """Cards with no order to leak: the known ones sorted, and then the `Hidden` markers by back.

    Its cards must be sortable. It has a length, and a loop visits what it held when the loop began.
    """

    __slots__ = ("_hidden", "_known")

    def __init__(self, cards: Iterable[T] = ()) -> None:
        self._known: list[Any] = []
        self._hidden: tuple[Any, ...] = ()
        for card in cards:
            self.add(card)

    def add(self, card: T) -> None:
        """Add a card or a marker."""
        if not isinstance(card, Hidden):
            insort(self._known, card)
        elif card.back is None:  # These come first, so there is nothing to sort.
            self._hidden = (card, *self._hidden)
        else:
            self._hidden = _in_order([*self._hidden, card])

    def remove(self, card: T) -> None:
        """Remove a card. Removing a marker hides each known card that it could have been."""
        if isinstance(card, Hidden):
            if self._known or card.back is None:
                self._forget(card.back)
        elif card in self._known:
            self._known.remove(card)
            return
        hidden = self._hidden
        if hidden and hidden[-1].back is None:  # Then none shows a back, and any one will do.
            self._hidden = hidden[1:]
            return
        backs, back = [*map(_back, hidden)], back_of(card)
        if back not in backs and None not in backs:
            raise ValueError("the hand does not hold that card")
        at = backs.index(back) if back in backs else 0
        self._hidden = hidden[:at] + hidden[at + 1 :]

    def show(self, *cards: T) -> None:
        """Record that it holds these cards, which stay in it. Markers reveal nothing."""
        shown = [card for card in cards if not isinstance(card, Hidden)]
        rest = self.copy()
        for card in shown:
            rest.remove(card)
        self.clear()
        for card in (*rest, *shown):
            self.add(card)

    def _forget(self, back: str | None) -> None:
        """Any card with this back may be the one that leaves, so one copy of each is in doubt."""
        if not self._known and not (self._hidden and self._hidden[-1].back is not None):
            return
        doubtful = [c for c in dict.fromkeys(self._known) if back is None or back_of(c) == back]
        markers = list(self._hidden)
        for card in doubtful:
            self._known.remove(card)
            markers.append(face_down(card))
        if back is None:  # Not even the back was seen, so one of each back is in doubt too.
            backs = [marker.back for marker in markers]
            for seen in dict.fromkeys(backs):
                markers[backs.index(seen)] = HIDDEN
        self._hidden = _in_order(markers)

    def count(self, card: T) -> int:
        """How many of this card the hand is known to hold."""
        return self._known.count(card)

    def distinct(self) -> list[T]:
        """One of each card, in order."""
        return list(dict.fromkeys(self if self._hidden else self._known))

    def clear(self) -> None:
        """Remove every card."""
        self._known.clear()
        self._hidden = ()

    def copy(self) -> Self:
        """A new hand of the same cards."""
        other = object.__new__(type(self))
        other._known = self._known.copy()
        other._hidden = self._hidden
        return other

    def __iter__(self) -> Iterator[T]:
        return iter([*self._known, *self._hidden] if self._hidden else self._known.copy())

    def __reversed__(self) -> Iterator[T]:
        return iter([*self][::-1])

    def __contains__(self, card: object) -> bool:
        return card in self._known or card in self._hidden

    def __len__(self) -> int:
        return len(self._known) + len(self._hidden)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Hand)
            and self._known == other._known
            and self._hidden == other._hidden
        )

    def __repr__(self) -> str:
        return f"Hand({list(self)!r})"


def _in_order(markers: list[Hidden]) -> tuple[Hidden, ...]:
    """Those with no back come first."""
    if None not in map(_back, markers):
        return tuple(sorted(markers, key=_back))
    return tuple(sorted(markers, key=lambda marker: (marker.back is not None, marker.back or "")))
