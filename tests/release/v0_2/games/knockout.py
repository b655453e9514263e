"""Players who are knocked out.

Name a suit that another player holds. If you are right they lose that card, and if not you
discard one of yours face down. With no cards you are out. The last player left wins.
"""

from collections.abc import Iterable
from enum import StrEnum, auto

from attrs import Factory, define, frozen

from turnfold import EVERYONE, NOBODY, Action, Card, Event, Game, Hand, Result, Rng, Seat, seen_by


class Suit(Card, StrEnum):
    CLUB = auto()
    HEART = auto()
    SPADE = auto()


@define
class Table:
    hands: list[Hand[Suit]]
    discards: list[Hand[Suit]]
    spare: Hand[Suit] = Factory(Hand)
    out: list[Seat] = Factory(list)
    turn: Seat = 0
    must_discard: bool = False

    def rivals(self, seat: Seat) -> list[Seat]:
        """The others who are still in, from this player's left."""
        others = [*range(seat + 1, len(self.hands)), *range(seat)]
        return [other for other in others if other not in self.out]


@frozen
class Accuse(Action):
    rival: Seat
    suit: Suit


@frozen
class Discard(Action):
    suit: Suit


@frozen
class Dealt(Event):
    seat: Seat
    cards: tuple[Suit, ...] = seen_by("seat")

    def apply(self, table: Table) -> None:
        table.hands[self.seat] = Hand(self.cards)


@frozen
class SetAside(Event):
    cards: tuple[Suit, ...] = seen_by(NOBODY)

    def apply(self, table: Table) -> None:
        table.spare = Hand(self.cards)


@frozen
class Accused(Event):
    seat: Seat
    rival: Seat
    rightly: bool
    suit: Suit = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.must_discard = not self.rightly
        if self.rightly:
            table.hands[self.rival].remove(self.suit)
            table.discards[self.rival].add(self.suit)


@frozen
class Discarded(Event):
    seat: Seat
    card: Suit = seen_by("seat")

    def apply(self, table: Table) -> None:
        table.must_discard = False
        table.hands[self.seat].remove(self.card)
        table.discards[self.seat].add(self.card)


@frozen
class KnockedOut(Event):
    seat: Seat

    def apply(self, table: Table) -> None:
        table.out.append(self.seat)


@frozen
class TurnPassed(Event):
    to: Seat

    def apply(self, table: Table) -> None:
        table.turn = self.to


class Knockout(Game[Table]):
    """Name a suit that another player holds, and be the last one in."""

    name = "knockout"
    players = (3, 4)
    draws = ("deck",)

    def empty(self, players: int) -> Table:
        return Table([Hand() for _ in range(players)], [Hand() for _ in range(players)])

    def setup(self, table: Table, rng: Rng) -> Iterable[Event]:
        deck = rng.shuffled([*Suit] * 3, "deck")
        for seat in range(len(table.hands)):
            yield Dealt(seat, deck[2 * seat : 2 * seat + 2])
        yield SetAside(deck[2 * len(table.hands) :])

    def to_act(self, table: Table) -> Iterable[Seat]:
        return [table.turn] if table.rivals(table.turn) else []

    def legal(self, table: Table, seat: Seat) -> Iterable[Action]:
        if table.must_discard:  # Asked even of a pair, or the others would learn of the pair.
            return map(Discard, table.hands[seat].distinct())
        return [Accuse(rival, suit) for rival in table.rivals(seat) for suit in Suit]

    def decide(self, table: Table, seat: Seat, action: Action, rng: Rng) -> Iterable[Event]:
        match action:
            case Accuse(rival, suit):
                yield Accused(seat, rival, suit in table.hands[rival], suit)
            case Discard(suit):
                yield Discarded(seat, suit)
        for holder, hand in enumerate(table.hands):
            if not hand and holder not in table.out:
                yield KnockedOut(holder)
        if not table.must_discard and table.rivals(seat):
            yield TurnPassed(table.rivals(seat)[0])

    def result(self, table: Table) -> Result:
        """A point for each player outlasted."""
        order = [*table.out, table.turn]
        return Result.highest(order.index(seat) for seat in range(len(table.hands)))
