"""A tiny game with one of everything, to test the engine on."""

from attrs import Factory, define, frozen

from turnfold import (
    EVERYONE,
    NOBODY,
    Action,
    Card,
    Event,
    Game,
    Hand,
    Pile,
    Result,
    Seat,
    seen_by,
)


@frozen(order=True)
class Tile(Card):
    name: str

    @property
    def back(self):
        return self.name[0]


TILES = tuple(Tile(colour + number) for colour in "rg" for number in "1234")


@define
class Table:
    hands: list[Hand[Tile]]
    moves: list[int]
    deck: Pile[Tile] = Factory(Pile)
    laid: Pile[Tile] = Factory(Pile)
    total: int = 0


@frozen
class Add(Action):
    amount: int = 1


@frozen
class Roll(Action): ...


@frozen
class Draw(Action): ...


@frozen
class Lay(Action):
    tile: Tile


@frozen
class Peek(Action): ...


@frozen
class Probe(Action):
    """Reads the top of the deck, and mostly does nothing about it."""


@frozen
class Crash(Action):
    where: str


@frozen
class Shuffled(Event):
    tiles: tuple[Tile, ...] = seen_by(NOBODY)

    def apply(self, table):
        table.deck = Pile(self.tiles)


@frozen
class Drawn(Event):
    seat: Seat
    tile: Tile = seen_by("seat", back=EVERYONE)

    def apply(self, table):
        table.deck.remove_top()
        table.hands[self.seat].add(self.tile)


@frozen
class Laid(Event):
    seat: Seat
    from_hand: Tile = seen_by("seat", back=EVERYONE)
    face_down: Tile = seen_by(NOBODY, back=EVERYONE, remembered_by="seat")

    def apply(self, table):
        table.hands[self.seat].remove(self.from_hand)
        table.laid.add(self.face_down)


@frozen
class Peeked(Event):
    private_to = "seat"
    seat: Seat
    tile: Tile = seen_by(NOBODY, glimpsed_by="seat")

    def apply(self, table):
        table.deck.show(0, self.tile)


@frozen
class Added(Event):
    amount: int

    def apply(self, table):
        table.total += self.amount
        if self.amount == 13:
            raise ZeroDivisionError("a bug in apply")


@frozen
class Moved(Event):
    seat: Seat

    def apply(self, table):
        table.moves[self.seat] += 1


@frozen
class Options:
    rounds: int = 4
    together: bool = False
    buggy: bool = False


class Tiles(Game[Table]):
    name = "tiles"
    players = range(2, 4)
    options = Options()
    draws = ("deck", "die")

    def empty(self, players):
        return Table([Hand()] * players, [0] * players)

    def setup(self, table, rng):
        yield Shuffled(rng.shuffled(TILES, "deck"))
        for seat in range(len(table.hands)):
            yield Drawn(seat, table.deck.top)

    def to_act(self, table):
        least = min(table.moves)
        behind = [seat for seat, moves in enumerate(table.moves) if moves == least]
        return (
            () if least >= self.options.rounds else behind if self.options.together else behind[:1]
        )

    def legal(self, table, seat):
        yield from (Add(1), Add(2), Roll())
        yield from (Draw(), Peek(), Probe()) if table.deck else ()
        yield from (Lay(tile) for tile in table.hands[seat])
        yield from (Crash("decide"), Crash("apply")) if self.options.buggy else ()

    def decide(self, table, seat, action, rng):
        yield Moved(seat)
        match action:
            case Add(amount):
                yield Added(amount)
            case Roll():
                yield Added(rng.roll(6, "die"))
            case Draw():
                yield Drawn(seat, table.deck.top)
            case Lay(tile):
                yield Laid(seat, tile, tile)
            case Peek():
                yield Peeked(seat, table.deck.top)
            case Probe() if table.deck.top is None:
                yield Added(0)
            case Crash("apply"):
                yield Added(13)
            case Crash():
                raise ZeroDivisionError("a bug in decide")

    def result(self, table):
        return Result.highest(len(hand) for hand in table.hands)
