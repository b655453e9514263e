"""The cards as they lie on the table. Each carries its whole face, so a view can be drawn alone."""

from enum import StrEnum, auto
from typing import Self

from attrs import frozen

from turnfold import Card

HAND_SIZE = 6


class Kind(StrEnum):
    """In the order in which a movie is read out."""

    TITLE = auto()
    ACTOR = auto()
    MONSTER = auto()
    PLOT = auto()
    SET_LOCATION = auto()
    SPECIAL_EFFECTS = auto()
    FINALE = auto()
    RELEASE_EVENT = auto()
    REVIEW = auto()
    MOVIE_EVENT = auto()


ELEMENTS = tuple(Kind)[:7]
RELEASE_BACK = "release"
BACKS = {kind: kind.value for kind in (*ELEMENTS, Kind.MOVIE_EVENT)}


class Effect(StrEnum):
    """What an Event can tell its player to do."""

    SHOW = auto()
    LOOK = auto()
    DISCARD = auto()
    SWAP = auto()
    MOVE = auto()
    TRADE = auto()
    DISCARD_REVIEW = auto()


REACH = {
    Effect.SHOW: (*ELEMENTS, Kind.REVIEW),
    Effect.LOOK: (*ELEMENTS, Kind.REVIEW),
    Effect.DISCARD: ELEMENTS,
    Effect.SWAP: ELEMENTS,
    Effect.MOVE: ELEMENTS,
    Effect.TRADE: (),
    Effect.DISCARD_REVIEW: (Kind.REVIEW,),
}
"""The kinds of card on a movie that each effect can act on."""


@frozen(cache_hash=True)
class MovieCard(Card):
    """It has stars and goes on a movie, or has an effect and is spent. Copies share an id."""

    id: str
    kind: Kind
    name: str
    text: str
    stars: int
    effect: Effect | None
    only: tuple[Kind, ...]
    """If any are listed, the effect acts on these kinds alone."""

    @property
    def back(self) -> str:
        return BACKS.get(self.kind, RELEASE_BACK)

    def __lt__(self, other: Self) -> bool:
        return self.id < other.id


def title_of(kind: str) -> str:
    """A kind or a back as it is printed, such as "Set Location"."""
    return kind.replace("_", " ").title()
