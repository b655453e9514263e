"""One player alone, who has to remember.

Say whether each card will be higher or lower than the last. Once, you may glance at the bottom
card of the deck. Call more than half of them right to win.
"""

from collections.abc import Iterable

from attrs import Factory, define, frozen

from turnfold import EVERYONE, NOBODY, Action, Card, Event, Game, Pile, Result, Rng, Seat, seen_by


class Number(Card, int): ...


@define
class Table:
    deck: Pile[Number] = Factory(Pile)
    turned: list[Number] = Factory(list)
    right: int = 0
    may_peek: bool = True


@frozen
class Call(Action):
    higher: bool


@frozen
class Peek(Action): ...


@frozen
class Shuffled(Event):
    cards: tuple[Number, ...] = seen_by(NOBODY)

    def apply(self, table: Table) -> None:
        table.deck = Pile(self.cards)


@frozen
class Turned(Event):
    card: Number = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.deck.remove_top()
        table.turned.append(self.card)


@frozen
class Scored(Event):
    def apply(self, table: Table) -> None:
        table.right += 1


@frozen
class Peeked(Event):
    seat: Seat
    card: Number = seen_by(NOBODY, glimpsed_by="seat")

    def apply(self, table: Table) -> None:
        table.deck.show(len(table.deck) - 1, self.card)
        table.may_peek = False


class HigherLower(Game[Table]):
    """Say whether the next card is higher or lower."""

    name = "higher-lower"
    players = (1,)
    draws = ("deck",)

    def empty(self, players: int) -> Table:
        return Table()

    def setup(self, table: Table, rng: Rng) -> Iterable[Event]:
        yield Shuffled(rng.shuffled(map(Number, range(1, 7)), "deck"))
        yield Turned(table.deck.top)

    def to_act(self, table: Table) -> Iterable[Seat]:
        return [0] if table.deck else []

    def legal(self, table: Table, seat: Seat) -> Iterable[Action]:
        yield from (Call(higher=True), Call(higher=False))
        if table.may_peek:
            yield Peek()

    def decide(self, table: Table, seat: Seat, action: Action, rng: Rng) -> Iterable[Event]:
        match action:
            case Peek():
                yield Peeked(seat, table.deck[len(table.deck) - 1])
            case Call(higher):
                yield Turned(table.deck.top)
                if (table.turned[-1] > table.turned[-2]) == higher:
                    yield Scored()

    def result(self, table: Table) -> Result:
        return Result([table.right], winners=[0] if table.right >= 3 else [])
