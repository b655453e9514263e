"""From a packed step straight to its records, decoding each distinct value once.

This is what makes a binary save quick to load. It takes only the usual step: the host's copy of a
seat's move, in the game's current version. For any other, or at the first doubt, it gives None,
and the reader takes the step as data, with every check and the right words for a fault.
"""

from collections.abc import Callable
from functools import partial
from operator import getitem
from typing import Any

import attrs

from turnfold.core.blueprint import blueprint_of
from turnfold.core.decoding import Decoder, decoder
from turnfold.core.header import Terms
from turnfold.core.memo import memo
from turnfold.core.plain import MAX_DEPTH, MAX_ITEM_BYTES
from turnfold.core.records import Event, MatchEnded
from turnfold.core.seats import HOST
from turnfold.core.shapes import Record, Shape
from turnfold.saves.fitting import check_fit, check_seats, seat_fields
from turnfold.saves.packing import Table
from turnfold.saves.reading import Move


class _Cache(dict[Any, Any]):
    """Works out a missing value. A hit runs no Python code."""

    __slots__ = ("_make",)

    def __init__(self, make: Callable[[Any], Any]) -> None:
        self._make = make

    def __missing__(self, key: Any) -> Any:
        value = self[key] = self._make(key)
        return value


class Shortcut:
    def __init__(self, terms: Terms, table: Table) -> None:
        self._table = table
        self._players = len(terms.names)
        self._version = terms.game.version
        self._is_open = terms.viewer is HOST
        actions, events = _by_layout(type(terms.game))
        self._fields = _Cache(lambda column: _Cache(partial(self._field, column)))
        self._action_plans = _Cache(partial(self._plan, actions))
        self._event = _Cache(partial(self._record, _Cache(partial(self._plan, events)))).__getitem__
        self._moves = _Cache(self._move)

    def step(self, parts: list[Any]) -> tuple[Move, tuple[Event, ...]] | None:
        if not self._is_open:
            return None
        try:
            return self._moves[parts[0]], tuple(map(self._event, parts[1:]))
        except Exception:
            return None

    def _move(self, packed: tuple[Any, ...]) -> Move:
        scalars = self._table.scalars
        match self._table.layouts[packed[0]], packed:
            case (None, "seat", "action"), (_, seat, action):
                version = 1
            case (None, "seat", "action", "version"), (_, seat, action, number):
                version = scalars[number]
            case _:
                raise LookupError
        seat = scalars[seat]
        if type(version) is not int or version != self._version:
            raise LookupError
        if seat is None and scalars[action] is None:
            return Move(None, None, version, ())
        if type(seat) is not int or not 0 <= seat < self._players:
            raise LookupError
        return Move(seat, self._record(self._action_plans, action), version, ())

    def _plan(self, known: "_Layouts", layout: int) -> tuple[type, list[_Cache]]:
        cls, columns = known[self._table.layouts[layout]]
        return cls, [self._fields[column] for column in columns]

    def _record(self, plans: _Cache, packed: tuple[Any, ...]) -> Any:
        cls, fields = plans[packed[0]]
        if len(packed) != len(fields) + 1:
            raise LookupError
        record = cls(*map(getitem, fields, packed[1:]))
        if cls is MatchEnded:
            check_fit(record, self._players, HOST)
        return record

    def _field(self, column: "_Column", packed: Any) -> Any:
        table = self._table
        if type(packed) is int:
            value = column.decode(table.scalars[packed])
        else:
            value = column.decode(table.unpack(packed, MAX_ITEM_BYTES, MAX_DEPTH - 3))
        if column.holds_seats:
            check_seats(value, column.shape, self._players)
        return value


@attrs.frozen(eq=False)
class _Column:
    """How to decode every field of one shape, in whichever record."""

    shape: Shape
    decode: Decoder
    holds_seats: bool


_Layouts = dict[tuple[Any, ...], tuple[type, list[_Column]]]


@memo
def _by_layout(game: type) -> tuple[_Layouts, _Layouts]:
    """A game's actions and its events, by the layouts with which they are written."""
    columns: dict[tuple[Shape, str], _Column] = {}

    def plan(record: Record) -> tuple[type, list[_Column]]:
        found = []
        for field in record.fields:
            column = _Column(field.shape, decoder(field.shape), field in seat_fields(record))
            # Shapes are tuples, so two of different kinds may be equal. Their reprs are not.
            found.append(columns.setdefault((field.shape, repr(field.shape)), column))
        return record.cls, found

    blueprint = blueprint_of(game)
    actions, events = (
        {(each.tag, *(field.name for field in each.fields)): plan(each) for each in records}
        for records in (blueprint.actions, blueprint.events)
    )
    return actions, events
