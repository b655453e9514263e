"""A game with every kind of blank, and optional actions that do and do not change the table."""

from enum import StrEnum, auto

from attrs import define, frozen

from turnfold import (
    Action,
    Card,
    Event,
    Game,
    Hand,
    Open,
    Result,
    Seat,
    between,
    order_of,
    other_seats,
    seen_by,
    some_of,
    text,
)


class Ware(Card, StrEnum):
    FIG = auto()
    RUG = auto()
    TEA = auto()
    PEARL = auto()
    SILK = auto()


STALLS = [(Ware.FIG, Ware.FIG, Ware.RUG, Ware.TEA), (Ware.PEARL, Ware.SILK), (Ware.TEA,)]
MOVES = 12


@define
class Table:
    stalls: list[Hand[Ware]]
    moves: int = 0
    ceiling: int = 100


@frozen
class Wait(Action): ...


@frozen
class Bid(Action):
    amount: Open[int]


@frozen
class Weigh(Action):
    wares: Open[tuple[Ware, ...]]


@frozen
class Arrange(Action):
    wares: Open[tuple[Ware, ...]]


@frozen
class Haggle(Action):
    partners: Open[tuple[Seat, ...]]
    price: Open[int]
    note: Open[str]


@frozen
class Say(Action):
    words: Open[str]


@frozen
class Heckle(Action):
    """Halves the most that may be bid."""


@frozen
class Stocked(Event):
    seat: Seat
    wares: tuple[Ware, ...] = seen_by("seat")

    def apply(self, table):
        table.stalls[self.seat] = Hand(self.wares)


@frozen
class Moved(Event):
    def apply(self, table):
        table.moves += 1


@frozen
class Said(Event):
    seat: Seat
    words: str


@frozen
class Heckled(Event):
    def apply(self, table):
        table.ceiling = max(2, table.ceiling // 2)


class Bazaar(Game[Table]):
    name = "bazaar"
    players = (2, 3)

    def empty(self, players):
        return Table([Hand() for _ in range(players)])

    def setup(self, table, rng):
        return [Stocked(seat, STALLS[seat]) for seat in range(len(table.stalls))]

    def to_act(self, table):
        return [table.moves % len(table.stalls)] if table.moves < MOVES else []

    def legal(self, table, seat):
        stall, price = table.stalls[seat], between(2, table.ceiling)
        others = some_of(other_seats(seat, len(table.stalls)), 1)
        yield from (Wait(), Bid(price), Weigh(some_of(stall, 1, 3)), Arrange(order_of(stall)))
        yield Haggle(others, price, text(10))

    def optional_actions(self, table, seat):
        return [Heckle(), Say(text(40, ["Hello"]))]

    def why_not(self, view, seat, action):
        return "thirteen is unlucky" if action == Bid(13) else None

    def decide(self, table, seat, action, rng):
        if isinstance(action, Say):
            return [Said(seat, action.words)]
        return [Heckled() if action == Heckle() else Moved()]

    def result(self, table):
        return Result.highest(len(stall) for stall in table.stalls)

    def unseen(self, view):
        return {
            ("stalls", seat): [ware for ware in STALLS[seat] if ware not in list(stall)]
            for seat, stall in enumerate(view.stalls)
        }
