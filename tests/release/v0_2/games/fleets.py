"""Fleets: secrets that are not cards, and that depend on each other.

Each player hides three ships on a grid. Then they take turns to fire at a square, and hear whether
it was a hit. A ship is shown once all its squares are hit. The first to sink a whole fleet wins.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from math import prod

from attrs import Factory, define, frozen

from turnfold import (
    EVERYONE,
    Action,
    Event,
    Game,
    Result,
    Rng,
    Seat,
    Secret,
    SetupError,
    Viewer,
    is_hidden,
    seen_by,
)

COLUMNS, ROWS = "ABCDEF", "123456"
GRID = [tuple(column + row for column in COLUMNS) for row in ROWS]
SQUARES = sorted(square for line in GRID for square in line)
NAMES = {4: "galleon", 3: "frigate", 2: "sloop"}
LENGTHS = tuple(NAMES)


@frozen
class Ship:
    squares: tuple[str, ...]

    def __str__(self) -> str:
        return f"{NAMES[len(self.squares)]} at {self.squares[0]}-{self.squares[-1]}"


POSITIONS = {
    length: [
        Ship(line[start : start + length])
        for line in [*GRID, *zip(*GRID, strict=True)]
        for start in range(len(line) - length + 1)
    ]
    for length in LENGTHS
}


@define
class Sea:
    """One player's ships, in the order of `LENGTHS`, and the shots that were fired at them."""

    ships: list[Secret[Ship]] = Factory(list)
    hits: list[str] = Factory(list)
    misses: list[str] = Factory(list)

    @property
    def is_beaten(self) -> bool:
        return len(self.hits) == sum(LENGTHS)


@define
class Table:
    seas: list[Sea]
    turn: Seat = 0

    @property
    def placing(self) -> list[Seat]:
        return [seat for seat, sea in enumerate(self.seas) if len(sea.ships) < len(LENGTHS)]


# What a player can ask for


@frozen
class Anchor(Action):
    ship: Ship


@frozen
class Fire(Action):
    square: str


SHOTS = [Fire(square) for square in SQUARES]


# What can happen


@frozen
class Anchored(Event):
    seat: Seat
    ship: Ship = seen_by("seat")

    def apply(self, table: Table) -> None:
        table.seas[self.seat].ships.append(self.ship)


@frozen
class Fired(Event):
    seat: Seat
    square: str
    is_hit: bool

    def apply(self, table: Table) -> None:
        sea = table.seas[1 - self.seat]
        (sea.hits if self.is_hit else sea.misses).append(self.square)
        table.turn = 1 - self.seat


@frozen
class Sunk(Event):
    owner: Seat
    ship: Ship = seen_by(EVERYONE)

    def apply(self, table: Table) -> None:
        table.seas[self.owner].ships[LENGTHS.index(len(self.ship.squares))] = self.ship


# The rules


def clear_of(ships: Iterable[Ship], squares: Iterable[str]) -> list[Ship]:
    taken = set(squares)
    return [ship for ship in ships if taken.isdisjoint(ship.squares)]


def squares_of(ships: Iterable[Ship]) -> list[str]:
    return [square for ship in ships if not is_hidden(ship) for square in ship.squares]


class Fleets(Game[Table]):
    """Hide three ships, and find the other player's first."""

    name = "fleets"
    players = (2,)

    def empty(self, players: int) -> Table:
        return Table([Sea() for _ in range(players)])

    def setup(self, table: Table, rng: Rng) -> Iterable[Event]:
        return []

    def to_act(self, table: Table) -> Iterable[Seat]:
        return [] if table.seas[table.turn].is_beaten else table.placing or [table.turn]

    def legal(self, table: Table, seat: Seat) -> Iterable[Action]:
        ships, target = table.seas[seat].ships, table.seas[1 - seat]
        if len(ships) < len(LENGTHS):
            return map(Anchor, clear_of(POSITIONS[LENGTHS[len(ships)]], squares_of(ships)))
        tried = {*target.hits, *target.misses}
        return [shot for shot in SHOTS if shot.square not in tried]

    def decide(self, table: Table, seat: Seat, action: Action, rng: Rng) -> Iterable[Event]:
        match action:
            case Anchor(ship):
                yield Anchored(seat, ship)
            case Fire(square):
                target = table.seas[1 - seat]
                struck = [ship for ship in target.ships if square in ship.squares]
                yield Fired(seat, square, bool(struck))
                if struck and set(struck[0].squares) <= set(target.hits):
                    yield Sunk(1 - seat, struck[0])

    def result(self, table: Table) -> Result:
        return Result.highest(len(table.seas[1 - seat].hits) for seat in (0, 1))

    def fill_secrets(self, view: Table, rng: Rng) -> Table:
        for sea in view.seas:
            sea.ships = random_fleet(sea, rng)
        return view

    # The words

    def label(self, view: Table, action: Action, names: Sequence[str]) -> str:
        if isinstance(action, Anchor):
            return f"Anchor the {action.ship}"
        assert isinstance(action, Fire)
        return f"Fire at {action.square}"

    def why_not(self, view: Table, seat: Seat, action: Action) -> str | None:
        if seat in view.placing:
            length = LENGTHS[len(view.seas[seat].ships)]
            return f"anchor your {NAMES[length]} on {length} free squares in a line"
        return f"fire at a square from {SQUARES[0]} to {SQUARES[-1]} that you have not yet tried"

    def narrate(self, event: Event, names: Sequence[str]) -> str | None:
        match event:
            case Anchored(seat, ship):
                return f"{names[seat]} anchors a {'ship' if is_hidden(ship) else ship}."
            case Fired(seat, square, is_hit):
                return f"{names[seat]} fires at {square}, and {'hits' if is_hit else 'misses'}."
            case Sunk(owner, ship):
                return f"{names[owner]} loses the {ship}."
        return None

    def draw(self, view: Table, viewer: Viewer, names: Sequence[str]) -> Iterable[str]:
        charts = [chart(sea, name) for sea, name in zip(view.seas, names, strict=True)]
        width = max(map(len, charts[0])) + 6
        yield from (left.ljust(width) + right for left, right in zip(*charts, strict=True))
        yield "# ship   x hit   * sunk   o miss"


def chart(sea: Sea, name: str) -> list[str]:
    marks = dict.fromkeys(squares_of(sea.ships), "#") | dict.fromkeys(sea.misses, "o")
    marks |= dict.fromkeys(sea.hits, "x")
    for ship in sea.ships:
        if not is_hidden(ship) and set(ship.squares) <= set(sea.hits):
            marks |= dict.fromkeys(ship.squares, "*")
    lines = [" ".join(marks.get(square, ".") for square in line) for line in GRID]
    return [f"{name}'s sea", "  " + " ".join(COLUMNS), *map("{} {}".format, ROWS, lines)]


# Where the hidden ships could be


TRIES = 10_000
"""Ships that have not been hit are placed at random, and again if they overlap."""

Options = list[list[Ship]]
"""For each ship of a fleet, where it may lie."""


def random_fleet(sea: Sea, rng: Rng) -> list[Ship]:
    """Every fleet that would have given these answers is equally likely."""
    ways, totals = ways_to_lie(tuple(sea.ships), frozenset(sea.hits), frozenset(sea.misses))
    for _ in range(TRIES if any(totals) else 0):
        options = ways[bisect_left(totals, rng.roll(totals[-1]))]
        fleet = [rng.choice(positions) for positions in options]
        if len(squares := squares_of(fleet)) == len(set(squares)):
            return fleet
    raise SetupError("no fleet fits these shots")


@lru_cache(maxsize=16)  # A bot asks for many samples of one view.
def ways_to_lie(
    ships: tuple[Ship, ...], hits: frozenset[str], misses: frozenset[str]
) -> tuple[list[Options], list[int]]:
    """The ways to cover the hits, and a running count of the fleets in them."""
    options = [
        [it for it in clear_of(POSITIONS[length], misses) if not hits.issuperset(it.squares)]
        if is_hidden(ship)  # Then it is not sunk.
        else [ship]
        for ship, length in zip(ships, LENGTHS, strict=False)
    ]
    ways = list(covering(options, hits))
    return ways, list(accumulate(prod(map(len, way)) for way in ways))


def covering(options: Options, hits: frozenset[str]) -> Iterator[Options]:
    """Try each ship that could lie on the first hit, and so on until none is left."""
    if not hits:
        yield options
        return
    for at, positions in enumerate(options):
        for ship in positions:
            if min(hits) in ship.squares:
                rest = [clear_of(others, ship.squares) for others in options]
                rest[at] = [ship]
                yield from covering(rest, hits.difference(ship.squares))
