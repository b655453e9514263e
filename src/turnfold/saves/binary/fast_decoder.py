"""From a packed step straight to its records, decoding each distinct value once.

This is what makes a binary save quick to load. It takes only the usual step: one of the host's
copy, which needs no upgrade. For any other, or at the first doubt, it gives None, and the
reader takes the step as data, with every check and the right words for a fault.

Each cache is a dict that computes what it lacks, so that a hit runs no Python code. Those of
records and values miss often, so they do without the extra call that a `LazyDict` makes.
"""

from functools import partial
from typing import Any, cast

from turnfold.core.codec.plain import MAX_DEPTH, MAX_ITEM_BYTES
from turnfold.core.header import MatchConfig
from turnfold.core.memo import LazyDict
from turnfold.core.seats import Seat
from turnfold.saves.binary.builders import LEVELS, Builders, Column, builders_of
from turnfold.saves.binary.packing import Table
from turnfold.saves.reading import Decoded
from turnfold.saves.validation import check_seats
from turnfold.saves.versions import check_version, needs_upgrade

_VALUE_DEPTH = MAX_DEPTH - 3 - LEVELS
"""Around the levels of a field are its event, the list of events and the step."""

_MOST_RECORDS = 4096
"""Where events seldom repeat, a cache of them all would only slow a long match down."""


class FastDecoder:
    def __init__(self, config: MatchConfig, table: Table) -> None:
        self._columns = columns = _Columns(table, len(config.players))
        actions, events = builders_of(type(config.game))
        self._scalars = table.scalars
        self._seats = LazyDict(partial(_seat, config, table))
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


def _seat(config: MatchConfig, table: Table, packed_head: Any) -> Seat | None:
    seat, version = table.unpack(packed_head, MAX_ITEM_BYTES), 1
    if type(seat) is dict and len(seat) == 2:
        seat, version = seat["seat"], seat["version"]
    check_version(version, config.game, "version")
    is_seat = seat is None or (type(seat) is int and 0 <= seat < len(config.players))
    if not is_seat or needs_upgrade(config.game, version):
        raise LookupError
    return cast("Seat | None", seat)


class _Columns(dict[Column, Any]):
    """The cache of each column."""

    __slots__ = ("players", "table")

    def __init__(self, table: Table, players: int) -> None:
        self.table, self.players = table, players

    def __missing__(self, column: Column) -> Any:
        cache = _Records(self, column.builders) if column.builders else _Values(self, column)
        self[column] = cache
        return cache


class _Records(dict[Any, Any]):
    __slots__ = ("_builders", "_columns", "_layouts")

    def __init__(self, columns: _Columns, builders: Builders) -> None:
        self._columns, self._builders, self._layouts = columns, builders, columns.table.layouts

    def __missing__(self, packed: Any) -> Any:
        if type(packed) is not tuple:
            raise LookupError
        if len(self) > _MOST_RECORDS:
            self.clear()
        record = self[packed] = self._builders[self._layouts[packed[0]]](packed, self._columns)
        return record


class _Values(dict[Any, Any]):
    __slots__ = ("_column", "_columns")

    def __init__(self, columns: _Columns, column: Column) -> None:
        self._columns, self._column = columns, column

    def __missing__(self, packed: Any) -> Any:
        column, columns = self._column, self._columns
        if type(packed) is int:
            value = column.decode(columns.table.scalars[packed])
        elif column.item and packed[0] is None:
            value = self[packed] = tuple(map(columns[column.item].__getitem__, packed[1:]))
            return value
        else:
            value = column.decode(columns.table.unpack(packed, MAX_ITEM_BYTES, _VALUE_DEPTH))
        if column.holds_seat and not (column.is_seat and value < columns.players):
            check_seats(value, column.shape, columns.players)
        self[packed] = value
        return value
