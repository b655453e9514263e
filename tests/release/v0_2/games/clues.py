"""Clues: a co-operative game in which you see every hand but your own.

Together, lay the tiles of each colour in a row from 1 to 5. On your turn, lay a tile, spend a token
to tell someone which of their tiles have one colour or number, or discard to win a token back. The
game ends at the third tile that does not fit, or one round after the last is drawn.
"""

from collections.abc import Iterable, Sequence
from enum import StrEnum, auto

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
    Place,
    Result,
    Rng,
    Seat,
    Secret,
    Viewer,
    all_but,
    is_hidden,
    other_seats,
    seen_by,
)


class Colour(StrEnum):
    AMBER = auto()
    BLUE = auto()
    GREEN = auto()
    PINK = auto()
    TEAL = auto()


Trait = Colour | int


@frozen(order=True)
class Tile(Card):
    colour: Colour
    number: int

    def has(self, trait: Trait) -> bool:
        return trait in (self.colour, self.number)

    def __str__(self) -> str:
        return f"{self.colour} {self.number}"


TOKENS, MISTAKES, NUMBERS = 8, 3, range(1, 6)
TILES = tuple(Tile(colour, n) for colour in Colour for n in (1, 1, 1, 2, 2, 3, 3, 4, 4, 5))
TRAITS: tuple[Trait, ...] = (*Colour, *NUMBERS)
BEST_SCORE = len(Colour) * len(NUMBERS)


@define
class Slot:
    """A tile in a hand, with what the clues have said of it."""

    tile: Secret[Tile]
    has: list[Trait] = Factory(list)
    lacks: list[Trait] = Factory(list)


@define
class Table:
    hands: list[list[Slot]]
    rows: dict[Colour, list[Tile]]
    bag: Pile[Tile] = Factory(Pile)
    discards: Hand[Tile] = Factory(Hand)
    tokens: int = TOKENS
    mistakes: int = 0
    turn: Seat = 0
    turns_left: int | None = None
    """Counted once the bag is empty."""

    @property
    def score(self) -> int:
        return sum(map(len, self.rows.values()))


# What a player can ask for


@frozen
class Lay(Action):
    position: int


@frozen
class Discard(Action):
    position: int


@frozen
class Tell(Action):
    seat: Seat
    trait: Trait


# What can happen


@frozen
class Shuffled(Event):
    tiles: tuple[Tile, ...] = seen_by(NOBODY)

    def apply(self, table: Table) -> None:
        table.bag = Pile(self.tiles)


@frozen
class Drew(Event):
    seat: Seat
    tile: Tile = seen_by(all_but("seat"))

    def apply(self, table: Table) -> None:
        table.bag.remove_top()
        table.hands[self.seat].append(Slot(self.tile))


@frozen
class Told(Event):
    teller: Seat
    seat: Seat
    trait: Trait
    positions: tuple[int, ...]

    def apply(self, table: Table) -> None:
        table.tokens -= 1
        for position, slot in enumerate(table.hands[self.seat]):
            known = slot.has if position in self.positions else slot.lacks
            if self.trait not in known:
                known.append(self.trait)


@frozen
class Laid(Event):
    seat: Seat
    position: int
    tile: Tile = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        del table.hands[self.seat][self.position]
        table.rows[self.tile.colour].append(self.tile)


@frozen
class Discarded(Event):
    seat: Seat
    position: int
    is_mistake: bool
    tile: Tile = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        del table.hands[self.seat][self.position]
        table.discards.add(self.tile)
        table.mistakes += self.is_mistake


@frozen
class TokenWon(Event):
    def apply(self, table: Table) -> None:
        table.tokens += 1


@frozen
class TurnPassed(Event):
    seat: Seat
    turns_left: int | None

    def apply(self, table: Table) -> None:
        table.turn, table.turns_left = self.seat, self.turns_left


# The rules


def take_turn(table: Table, seat: Seat, action: Action) -> Iterable[Event]:
    match action:
        case Tell(other, trait):
            matching = (at for at, slot in enumerate(table.hands[other]) if slot.tile.has(trait))
            yield Told(seat, other, trait, tuple(matching))
        case Discard(position):
            yield Discarded(seat, position, False, table.hands[seat][position].tile)
            yield TokenWon()
        case Lay(position):
            tile = table.hands[seat][position].tile
            if tile.number != len(table.rows[tile.colour]) + 1:
                yield Discarded(seat, position, True, tile)
                return
            yield Laid(seat, position, tile)
            if tile.number == NUMBERS[-1] and table.tokens < TOKENS:
                yield TokenWon()


def is_over(table: Table) -> bool:
    return table.mistakes == MISTAKES or table.turns_left == 0 or table.score == BEST_SCORE


class Clues(Game[Table]):
    """Lay five rows together, with tiles that only the others can see."""

    name = "clues"
    players = range(2, 6)
    draws = ("bag",)

    def empty(self, players: int) -> Table:
        return Table([[] for _ in range(players)], {colour: [] for colour in Colour})

    def setup(self, table: Table, rng: Rng) -> Iterable[Event]:
        yield Shuffled(rng.shuffled(TILES, "bag"))
        for seat in range(len(table.hands)):
            for _ in range(5 if len(table.hands) < 4 else 4):
                yield Drew(seat, table.bag.top)

    def to_act(self, table: Table) -> Iterable[Seat]:
        return [] if is_over(table) else [table.turn]

    def legal(self, table: Table, seat: Seat) -> Iterable[Action]:
        positions = range(len(table.hands[seat]))
        yield from map(Lay, positions)
        if table.tokens < TOKENS:
            yield from map(Discard, positions)
        for other in other_seats(seat, len(table.hands)) if table.tokens else ():
            tiles = [slot.tile for slot in table.hands[other]]
            held = {tile.colour for tile in tiles} | {tile.number for tile in tiles}
            yield from (Tell(other, trait) for trait in TRAITS if trait in held)

    def decide(self, table: Table, seat: Seat, action: Action, rng: Rng) -> Iterable[Event]:
        yield from take_turn(table, seat, action)
        if is_over(table):
            return
        if table.bag and not isinstance(action, Tell):
            yield Drew(seat, table.bag.top)
        players = len(table.hands)
        left = players if table.turns_left is None else table.turns_left - 1
        yield TurnPassed((seat + 1) % players, None if table.bag else left)

    def result(self, table: Table) -> Result:
        seats = range(len(table.hands))
        return Result([table.score for _ in seats], seats if table.score == BEST_SCORE else [])

    def result_on_resigning(self, table: Table, seat: Seat) -> Result:
        """They play together, so nobody wins."""
        return self.result(table)

    def could_be(self, view: Table, place: Place, tile: Tile) -> bool:
        match place:
            case ("hands", seat, position, "tile"):
                slot = view.hands[seat][position]
                return all(map(tile.has, slot.has)) and not any(map(tile.has, slot.lacks))
        return True

    # The words

    def label(self, view: Table, action: Action, names: Sequence[str]) -> str:
        match action:
            case Tell(seat, trait):
                return f"Tell {names[seat]} about their {trait}s"
            case Lay(position) | Discard(position):
                clues = clues_on(view.hands[view.turn][position])
                return f"{action.tag.capitalize()} tile {LETTERS[position]}{clues}"
        return super().label(view, action, names)

    def why_not(self, view: Table, seat: Seat, action: Action) -> str | None:
        if isinstance(action, Tell):
            return "a clue must match a tile of another player" if view.tokens else "no tokens left"
        if isinstance(action, Discard) and view.tokens == TOKENS:
            return "there is no token to win back"
        return "you have no tile there"

    def narrate(self, event: Event, names: Sequence[str]) -> str | None:
        match event:
            case Drew(seat, tile):
                return f"{names[seat]} draws {'a tile' if is_hidden(tile) else tile}."
            case Told(teller, seat, trait, positions):
                letters = ", ".join(LETTERS[position] for position in positions)
                return f"{names[teller]} tells {names[seat]} about their {trait}s: {letters}."
            case Laid(seat, _, tile):
                return f"{names[seat]} lays {tile}."
            case Discarded(seat, _, True, tile):
                return f"{names[seat]} tries {tile}, which does not fit. That is a mistake."
            case Discarded(seat, _, False, tile):
                return f"{names[seat]} discards {tile}."
            case TokenWon():
                return "A token comes back."
            case TurnPassed(_, left) if left == len(names):
                return "The bag is empty. Everyone has one more turn."
        return None

    def draw(self, view: Table, viewer: Viewer, names: Sequence[str]) -> Iterable[str]:
        yield "Rows: " + ", ".join(f"{colour} {len(row)}" for colour, row in view.rows.items())
        yield f"Tokens: {view.tokens}. Mistakes: {view.mistakes} of {MISTAKES}."
        left = "" if view.turns_left is None else f" Turns left: {view.turns_left}."
        yield f"Tiles in the bag: {len(view.bag)}.{left}"
        yield "Discards: " + (", ".join(map(str, view.discards)) or "none")
        for name, hand in zip(names, view.hands, strict=True):
            yield f"{name}:"
            for letter, slot in zip(LETTERS, hand, strict=False):
                yield f"  {letter}  {slot.tile}{clues_on(slot)}"


LETTERS = "ABCDE"


def clues_on(slot: Slot) -> str:
    """Once a tile's colour is known, the colours that it lacks go without saying."""
    settled = set(map(type, slot.has))
    words = [*map(str, slot.has), *(f"not {it}" for it in slot.lacks if type(it) not in settled)]
    return f" ({', '.join(words)})" if words else ""
