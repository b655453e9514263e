"""What can happen, and who sees it.

An event that carries a card from one movie to another, or to the discards, does not name it. It
moves whatever lies there, so a marker stays a marker and a remembered card is followed.
"""

from attrs import frozen

from turnfold import EVERYONE, NOBODY, Event, Pile, Seat, seen_by
from turnfold.games.ill_tempered_squirrel.cards import Kind, MovieCard
from turnfold.games.ill_tempered_squirrel.table import Phase, Question, Spot, Table

# The deck


@frozen
class DeckShuffled(Event):
    """At setup, and from the discards whenever the deck runs out."""

    cards: tuple[MovieCard, ...] = seen_by(NOBODY)

    def apply(self, table: Table) -> None:
        table.deck = Pile(self.cards)
        table.discards.clear()


@frozen
class HandDealt(Event):
    seat: Seat
    cards: tuple[MovieCard, ...] = seen_by("seat", back=EVERYONE)

    def apply(self, table: Table) -> None:
        for card in self.cards:
            table.deck.remove_top()
            table.hands[self.seat].add(card)


@frozen
class CardDrawn(Event):
    seat: Seat
    card: MovieCard = seen_by("seat", back=EVERYONE)

    def apply(self, table: Table) -> None:
        table.deck.remove_top()
        table.hands[self.seat].add(self.card)


# A turn


@frozen
class Asked(Event):
    seat: Seat
    question: Question

    def apply(self, table: Table) -> None:
        table.turn = self.seat
        table.question = self.question


@frozen
class TurnPassed(Event):
    seat: Seat


@frozen
class CardPicked(Event):
    """Its player's last sight of it."""

    seat: Seat
    card: MovieCard = seen_by("seat", back=EVERYONE)

    def apply(self, table: Table) -> None:
        table.hands[self.seat].remove(self.card)
        table.held = self.card


@frozen
class CardPlaced(Event):
    seat: Seat
    movie: Seat
    kind: Kind
    card: MovieCard = seen_by(NOBODY, back=EVERYONE, remembered_by="seat")

    def apply(self, table: Table) -> None:
        table.held = None
        table.movies[self.movie].add(self.kind, self.card)


@frozen
class PhaseBegan(Event):
    phase: Phase

    def apply(self, table: Table) -> None:
        table.phase = self.phase
        table.question = None


# Events with an instruction


@frozen
class EventPlayed(Event):
    seat: Seat
    card: MovieCard = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.hands[self.seat].remove(self.card)
        table.event = self.card


@frozen
class EventSpent(Event):
    had_effect: bool
    card: MovieCard = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.event = table.chosen = None
        table.spent.append(self.card)


@frozen
class CardTurnedUp(Event):
    movie: Seat
    card: MovieCard = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.movies[self.movie].turn_up(self.card.kind, self.card)


@frozen
class CardLookedAt(Event):
    seat: Seat
    movie: Seat
    kind: Kind
    card: MovieCard = seen_by(NOBODY, back=EVERYONE, glimpsed_by="seat")

    def apply(self, table: Table) -> None:
        table.movies[self.movie].show(self.kind, self.card)


@frozen
class CardTurnedDown(Event):
    """Just before it is discarded."""

    movie: Seat
    kind: Kind
    card: MovieCard = seen_by(NOBODY, back=EVERYONE, remembered_by=EVERYONE)

    def apply(self, table: Table) -> None:
        table.movies[self.movie].take(self.kind)
        table.movies[self.movie].add(self.kind, self.card)


@frozen
class CardDiscarded(Event):
    movie: Seat
    kind: Kind

    def apply(self, table: Table) -> None:
        card, _ = table.movies[self.movie].take(self.kind)
        table.discards.add(card)


@frozen
class ElementChosen(Event):
    movie: Seat
    kind: Kind

    def apply(self, table: Table) -> None:
        table.chosen = Spot(self.movie, self.kind)


@frozen
class ElementsSwapped(Event):
    movie: Seat
    other: Seat
    kind: Kind

    def apply(self, table: Table) -> None:
        one, other = table.movies[self.movie], table.movies[self.other]
        there, back = one.take(self.kind), other.take(self.kind)
        other.add(self.kind, *there)
        one.add(self.kind, *back)


@frozen
class ElementMoved(Event):
    movie: Seat
    other: Seat
    kind: Kind

    def apply(self, table: Table) -> None:
        table.movies[self.other].add(self.kind, *table.movies[self.movie].take(self.kind))


@frozen
class CardsTraded(Event):
    seat: Seat
    target: Seat
    given: MovieCard = seen_by("seat", "target", back=EVERYONE)
    taken: MovieCard = seen_by("seat", "target", back=EVERYONE)

    def apply(self, table: Table) -> None:
        own, theirs = table.hands[self.seat], table.hands[self.target]
        own.remove(self.given)
        theirs.remove(self.taken)
        own.add(self.taken)
        theirs.add(self.given)


# The premiere


@frozen
class MovieAnnounced(Event):
    movie: Seat


@frozen
class CardRevealed(Event):
    """An Element or a Review."""

    movie: Seat
    card: MovieCard = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.movies[self.movie].turn_up(self.card.kind, self.card)


@frozen
class ReleaseEventRevealed(Event):
    movie: Seat
    position: int
    card: MovieCard = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.movies[self.movie].release_events.show(self.position, self.card)


@frozen
class MovieRated(Event):
    movie: Seat
    stars: int


@frozen
class WorstNamed(Event):
    """One for each winner."""

    movie: Seat
    shared: bool
    title: MovieCard = seen_by(EVERYONE)
