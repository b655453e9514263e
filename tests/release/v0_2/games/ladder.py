"""A hand that all but its holder see.

Together, play the numbers 1 to 4 in order. Cards are held facing outward. On your turn, play one
of yours by its position, or spend a hint to show another player one of theirs.
"""

from collections.abc import Iterable
from enum import IntEnum

from attrs import Factory, define, frozen

from turnfold import (
    EVERYONE,
    NOBODY,
    Action,
    Card,
    Event,
    Game,
    Pile,
    Result,
    Rng,
    Seat,
    all_but,
    seen_by,
)


class Rung(Card, IntEnum):
    ONE, TWO, THREE, FOUR = 1, 2, 3, 4


@define
class Table:
    hands: list[Pile[Rung]]
    """Piles, since a holder tells their cards apart by position."""
    deck: Pile[Rung] = Factory(Pile)
    played: list[Rung] = Factory(list)
    height: int = 0
    hints: int = 3
    turn: Seat = 0


@frozen
class Play(Action):
    position: int


@frozen
class Hint(Action):
    holder: Seat
    position: int


@frozen
class Shuffled(Event):
    cards: tuple[Rung, ...] = seen_by(NOBODY)

    def apply(self, table: Table) -> None:
        table.deck = Pile(self.cards)


@frozen
class Drawn(Event):
    seat: Seat
    card: Rung = seen_by(all_but("seat"))

    def apply(self, table: Table) -> None:
        table.deck.remove_top()
        table.hands[self.seat].add(self.card)


@frozen
class Hinted(Event):
    holder: Seat
    position: int
    card: Rung = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.hands[self.holder].show(self.position, self.card)
        table.hints -= 1


@frozen
class Played(Event):
    seat: Seat
    position: int
    climbs: bool
    card: Rung = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.hands[self.seat].remove_at(self.position)
        table.played.append(self.card)
        table.height += self.climbs


@frozen
class TurnPassed(Event):
    def apply(self, table: Table) -> None:
        table.turn = (table.turn + 1) % len(table.hands)


class Ladder(Game[Table]):
    """Together, play four numbers in order without seeing your own cards."""

    name = "ladder"
    players = (2, 3)
    draws = ("deck",)

    def empty(self, players: int) -> Table:
        return Table([Pile() for _ in range(players)])

    def setup(self, table: Table, rng: Rng) -> Iterable[Event]:
        yield Shuffled(rng.shuffled([*Rung] * 3, "deck"))
        for seat in range(len(table.hands)):
            yield Drawn(seat, table.deck.top)
            yield Drawn(seat, table.deck.top)

    def to_act(self, table: Table) -> Iterable[Seat]:
        return [table.turn] if table.deck and table.height < len(Rung) else []

    def legal(self, table: Table, seat: Seat) -> Iterable[Action]:
        yield from (Play(0), Play(1))
        for holder in range(len(table.hands)):
            if table.hints and holder != seat:
                yield from (Hint(holder, 0), Hint(holder, 1))

    def decide(self, table: Table, seat: Seat, action: Action, rng: Rng) -> Iterable[Event]:
        match action:
            case Hint(holder, position):
                yield Hinted(holder, position, table.hands[holder][position])
            case Play(position):
                card = table.hands[seat][position]
                yield Played(seat, position, card == table.height + 1, card)
                yield Drawn(seat, table.deck.top)
        yield TurnPassed()

    def result(self, table: Table) -> Result:
        seats = range(len(table.hands))
        return Result([table.height for _ in seats], seats if table.height == len(Rung) else [])

    def result_on_resigning(self, table: Table, seat: Seat) -> Result:
        """They play together, so nobody wins."""
        return self.result(table)
