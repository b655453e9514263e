"""What many card games share: the standard 52 cards, and drawing with a reshuffle."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Final, TypeVar

from turnfold.core.piles import Hand, Pile
from turnfold.core.rng import Rng
from turnfold.core.secrecy.hidden import Card

__all__ = ["STANDARD_DECK", "PlayingCard", "Suit", "apply_draw", "next_draw"]

T = TypeVar("T")

_RANKS = "23456789TJQKA"


class Suit(StrEnum):
    """`CLUBS`, `DIAMONDS`, `HEARTS` and `SPADES`, which are "C", "D", "H" and "S"."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"


class PlayingCard(Card, StrEnum):
    """One of the standard 52, such as `PlayingCard("QS")` or `PlayingCard("TD")`.

    That text is its data form. Cards sort by `suit`, and then by `rank`.
    """

    rank: int
    """From 2 to 14, which is the Ace."""
    suit: Suit

    vars().update({rank + suit: rank + suit for suit in Suit for rank in _RANKS})

    def __init__(self, name: str) -> None:
        self.rank, self.suit = _RANKS.index(name[0]) + 2, Suit(name[1])
        self._order = 15 * [*Suit].index(self.suit) + self.rank

    __hash__ = str.__hash__

    def __lt__(self, other: "PlayingCard") -> bool:  # type: ignore[override]
        return self._order < other._order

    def __le__(self, other: "PlayingCard") -> bool:  # type: ignore[override]
        return self._order <= other._order

    def __gt__(self, other: "PlayingCard") -> bool:  # type: ignore[override]
        return self._order > other._order

    def __ge__(self, other: "PlayingCard") -> bool:  # type: ignore[override]
        return self._order >= other._order

    def __repr__(self) -> str:
        return f"PlayingCard({self.value!r})"


STANDARD_DECK: Final = tuple(PlayingCard)
"""A tuple of all 52 cards, in order."""


def next_draw(
    deck: Pile[T], discards: Iterable[T], count: int, rng: Rng, name: str = "shuffle"
) -> tuple[tuple[T, ...], tuple[T, ...]]:
    """For `decide`: the cards that are drawn, and the shuffled discards if the deck is too short.

    Put both in one event, the second `seen_by(NOBODY)`. Fewer are drawn if there are no more.
    """
    cards = deck[:count]
    reshuffled = rng.shuffled(discards, name) if len(cards) < count else ()
    return cards + reshuffled[: count - len(cards)], reshuffled


def apply_draw(
    deck: Pile[T], discards: Pile[T] | Hand[T] | list[T], count: int, reshuffled: Sequence[T]
) -> None:
    """For the `apply` of an event from `next_draw`: put `reshuffled` under the deck, and draw."""
    if reshuffled:
        discards.clear()
    for card in reshuffled:
        deck.add_bottom(card)
    for _ in range(count):
        deck.remove_top()
