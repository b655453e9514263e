"""What lies on the table."""

from enum import StrEnum, auto

from attrs import Factory, define, frozen

from turnfold import Hand, Pile, Seat, Secret
from turnfold.games.ill_tempered_squirrel.cards import Kind, MovieCard


class Phase(StrEnum):
    FILMING = auto()
    RELEASE = auto()
    PREMIERE = auto()
    """The movies are read out, and the game is over."""


class Question(StrEnum):
    """What the player whose turn it is has to say. Each is answered by the action of its name."""

    PLAY = auto()
    PUT = auto()
    CHOOSE = auto()
    SEND = auto()
    TRADE = auto()


@frozen
class Spot:
    movie: Seat
    kind: Kind


@define
class Movie:
    cards: Pile[MovieCard] = Factory(Pile)
    """Its Elements and its Review, the latest first."""
    kinds: list[Kind] = Factory(list)
    """The kind of each of those cards, in the same order."""
    face_up: list[Kind] = Factory(list)
    """The kinds that have been turned up."""
    release_events: Pile[MovieCard] = Factory(Pile)
    """The latest first."""

    def card(self, kind: Kind) -> MovieCard:
        return self.cards[self.kinds.index(kind)]

    def add(self, kind: Kind, card: MovieCard, face_up: bool = False) -> None:
        if kind is Kind.RELEASE_EVENT:
            self.release_events.add(card)
            return
        self.cards.add(card)
        self.kinds.insert(0, kind)
        if face_up:
            self.face_up.append(kind)

    def take(self, kind: Kind) -> tuple[MovieCard, bool]:
        """Remove a card. Returns it, and whether it lay face up."""
        card = self.cards.remove_at(self.kinds.index(kind))
        self.kinds.remove(kind)
        if face_up := kind in self.face_up:
            self.face_up.remove(kind)
        return card, face_up

    def show(self, kind: Kind, card: MovieCard) -> None:
        self.cards.show(self.kinds.index(kind), card)

    def turn_up(self, kind: Kind, card: MovieCard) -> None:
        self.show(kind, card)
        if kind not in self.face_up:
            self.face_up.append(kind)

    def stars(self) -> int:
        return sum(card.stars for card in (*self.cards, *self.release_events))


@define
class Table:
    hands: list[Hand[MovieCard]]
    """By seat, as are `movies`."""
    movies: list[Movie]
    deck: Pile[MovieCard] = Factory(Pile)
    """Top first, as are `discards`."""
    discards: Pile[MovieCard] = Factory(Pile)
    """Elements and Reviews, face down. They make the next deck."""
    spent: list[MovieCard] = Factory(list)
    """The Events that have been resolved, in that order. They never come back."""
    phase: Phase = Phase.FILMING
    turn: Seat = 0
    question: Question | None = None
    """The type of action that `turn` owes, or None at the end."""
    held: Secret[MovieCard] | None = None
    """The card that is on its way from a hand to a movie."""
    event: MovieCard | None = None
    """The Event that is being resolved."""
    chosen: Spot | None = None
    """The Element that this Event is about to swap or move."""

    def having(self, kind: Kind) -> list[Seat]:
        return [seat for seat, movie in enumerate(self.movies) if kind in movie.kinds]

    def lacking(self, kind: Kind) -> list[Seat]:
        """The movies with room for this kind. There is always room for a Release Event."""
        return [seat for seat, movie in enumerate(self.movies) if kind not in movie.kinds]
