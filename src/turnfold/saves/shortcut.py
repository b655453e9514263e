"""From a packed step straight to its records, decoding each distinct value once.

This is what makes a binary save quick to load. It takes only the usual step: one of the host's
copy, which needs no upgrade. For any other, or at the first doubt, it gives None, and the
reader takes the step as data, with every check and the right words for a fault.

Each cache is a dict that works out what it lacks, so that a hit runs no Python code.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

from attrs import frozen

from turnfold.core.blueprint import blueprint_of
from turnfold.core.decoding import Decoder, decoder
from turnfold.core.header import Terms
from turnfold.core.memo import memo
from turnfold.core.plain import MAX_DEPTH, MAX_ITEM_BYTES
from turnfold.core.seats import Seat
from turnfold.core.shapes import Many, Record, Scalar, Shape, Veiled
from turnfold.saves.fitting import check_seats, holds_seat
from turnfold.saves.packing import Table
from turnfold.saves.reading import Decoded
from turnfold.saves.versions import check_version

_FIELD_DEPTH = MAX_DEPTH - 5
"""Around a value are at most a list, a record, its event, the list of events and the step."""


@frozen(eq=False)
class _Column:
    """How to decode any value of one shape, in whichever record."""

    shape: Shape
    decode: Decoder
    is_seat: bool
    holds_seat: bool
    item: "_Column | None" = None
    plans: "_Plans | None" = None


_Plans: TypeAlias = dict[tuple[Any, ...], Callable[[Any, "_Columns"], Any]]
"""For each layout, what builds the record that is written so."""


class Shortcut:
    def __init__(self, terms: Terms, table: Table) -> None:
        self._columns = columns = _Columns(table, len(terms.names))
        actions, events = _plans_of(type(terms.game))
        self._scalars = table.scalars
        self._seats = _Seats(terms, table)
        self._actions = _Records(columns, actions)
        self._event = _Records(columns, events).__getitem__

    def step(self, array: Any) -> Decoded | None:
        try:
            seat = self._seats[array[1]]
            if seat is not None:
                return seat, self._actions[array[2]], tuple(map(self._event, array[3:])), ()
            if self._scalars[array[2]] is None:
                return None, None, tuple(map(self._event, array[3:])), ()
        except Exception:
            pass
        return None

    def close(self) -> None:
        """The caches refer to each other, and would wait for the garbage collector."""
        self._columns.clear()


class _Seats(dict[Any, Seat | None]):
    """The seat of each head."""

    def __init__(self, terms: Terms, table: Table) -> None:
        self._terms, self._table = terms, table

    def __missing__(self, packed: Any) -> Seat | None:
        seat, version = self._table.unpack(packed, MAX_ITEM_BYTES), 1
        if type(seat) is dict and len(seat) == 2:
            seat, version = seat["seat"], seat["version"]
        is_seat = seat is None or (type(seat) is int and 0 <= seat < len(self._terms.names))
        game = self._terms.game
        check_version(version, game, "version")
        if not is_seat or any(start >= version for start in game.upgrades):
            raise LookupError
        self[packed] = seat
        return self[packed]


class _Columns(dict[_Column, Any]):
    """The cache of each column."""

    __slots__ = ("players", "table")

    def __init__(self, table: Table, players: int) -> None:
        self.table, self.players = table, players

    def __missing__(self, column: _Column) -> Any:
        cache = _Records(self, column.plans) if column.plans else _Values(self, column)
        self[column] = cache
        return cache


class _Records(dict[Any, Any]):
    __slots__ = ("_columns", "_layouts", "_plans")

    def __init__(self, columns: _Columns, plans: _Plans) -> None:
        self._columns, self._plans, self._layouts = columns, plans, columns.table.layouts

    def __missing__(self, packed: Any) -> Any:
        if type(packed) is not tuple:
            raise LookupError
        record = self[packed] = self._plans[self._layouts[packed[0]]](packed, self._columns)
        return record


class _Values(dict[Any, Any]):
    __slots__ = ("_column", "_columns")

    def __init__(self, columns: _Columns, column: _Column) -> None:
        self._columns, self._column = columns, column

    def __missing__(self, packed: Any) -> Any:
        column, columns = self._column, self._columns
        if type(packed) is int:
            value = column.decode(columns.table.scalars[packed])
        elif column.item and packed[0] is None:
            value = self[packed] = tuple(map(columns[column.item].__getitem__, packed[1:]))
            return value
        else:
            value = column.decode(columns.table.unpack(packed, MAX_ITEM_BYTES, _FIELD_DEPTH))
        if column.holds_seat and not (column.is_seat and value < columns.players):
            check_seats(value, column.shape, columns.players)
        self[packed] = value
        return value


@memo
def _plans_of(game: type) -> tuple[_Plans, _Plans]:
    """Those of a game's actions, and those of its events."""
    known: dict[object, _Column] = {}

    def plans(records: tuple[Record, ...], level: int = 0) -> _Plans:
        return {
            (record.tag, *(field.name for field in record.fields)): _builder(
                record.cls, [column(field.shape, level) for field in record.fields]
            )
            for record in records
        }

    def column(shape: Shape, level: int) -> _Column:
        """Only the first two levels are taken apart, since a record may hold its own kind."""
        shape = shape.inner if isinstance(shape, Veiled) else shape  # The host has no markers.
        is_open = isinstance(shape, (Many, Record)) and level < 2
        # Shapes are tuples, so two of different kinds may be equal. Their reprs are not.
        key = shape, repr(shape), level if is_open else None
        if key not in known:
            known[key] = _Column(
                shape,
                decoder(shape),
                isinstance(shape, Scalar) and shape.is_seat,
                holds_seat(shape),
                column(shape.item, level + 1) if is_open and isinstance(shape, Many) else None,
                plans((shape,), level + 1) if is_open and isinstance(shape, Record) else None,
            )
        return known[key]

    blueprint = blueprint_of(game)
    return plans(blueprint.actions), plans(blueprint.events)


def _builder(cls: type, columns: list[_Column]) -> Any:
    """Straight-line code takes half the time of a loop. Nothing from a save goes into it."""
    numbers = range(len(columns))
    values = "".join(f"value{at}, " for at in numbers)
    fields = "".join(f"caches[column{at}][value{at}], " for at in numbers)
    scope = {"cls": cls, **{f"column{at}": columns[at] for at in numbers}}
    exec(f"def build(packed, caches):\n _, {values} = packed\n return cls({fields})", scope)
    return scope["build"]
