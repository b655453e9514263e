"""A view as numbers. It is given the view and its seat, and nothing else of the match."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from typing import Any, TypeAlias
from zlib import crc32

import attrs

from turnfold.core.codec.encoding import to_data
from turnfold.core.codec.shapes import (
    Field,
    Keyed,
    Many,
    MaybeHidden,
    OneOf,
    Scalar,
    Shape,
    record_of,
)
from turnfold.core.codec.traversal import parts
from turnfold.core.game import Place
from turnfold.core.header import compact_json
from turnfold.core.memo import memo
from turnfold.core.piles import Hand, Pile
from turnfold.core.records import Tagged
from turnfold.core.seats import Seat
from turnfold.core.secrecy.hidden import Card, Hidden

SPARES = 32
_DEPTH = 8
"""How many cards at the top of a pile, or each end of a list, are told apart by position."""

Feature: TypeAlias = tuple[Place, str, Any]
"""A place, what is said of it, and of which value."""


class Columns:
    """A column for each feature that was seen. Any other is hashed into the spare columns."""

    def __init__(self, seen: Iterable[Feature], players: int) -> None:
        places: dict[Place, dict[Place, None]] = defaultdict(dict)
        facts: dict[Place, dict[tuple[str, Any], None]] = defaultdict(dict)
        for place, verb, value in seen:
            # What was seen in one hand, or at one position, could be in any other.
            pattern = tuple(key if isinstance(key, str) else None for key in place)
            places[pattern][place] = facts[pattern][verb, value] = None
        known = [(place, *fact) for key in places for place in places[key] for fact in facts[key]]
        known.sort(key=_order)
        self._columns = {feature: column for column, feature in enumerate(known, players)}
        self.names = (
            *(f"my seat is {seat}" for seat in range(players)),
            *map(_name, known),
            *(f"spare {spare}" for spare in range(SPARES)),
        )

    def numbers(self, found: Mapping[Feature, float], seat: Seat) -> list[tuple[int, float]]:
        """Amounts to add to columns. The rest are 0."""
        numbers = [(seat, 1.0)]
        for feature, amount in found.items():
            column = self._columns.get(feature)
            if column is None:
                column = len(self.names) - 1 - crc32(ascii(_name(feature)).encode()) % SPARES
            numbers.append((column, amount))
        return numbers


def features(view: Any) -> dict[Feature, float]:
    found: dict[Feature, float] = {}
    _describe(view, (), False, found)
    return found


def features_of_field(record: Any, field: Field, place: Place) -> dict[Feature, float]:
    found: dict[Feature, float] = {}
    _describe(getattr(record, field.name), (*place, field.name), _holds_seats(field.shape), found)
    return found


def _describe(value: Any, place: Place, is_seat: bool, found: dict[Feature, float]) -> None:
    if value is None or isinstance(value, (Hidden, Card, Enum, str)):
        found[place, "is", value] = 1
    elif isinstance(value, (int, float)):
        found[(place, "is", value) if is_seat else (place, "", "")] = 1 if is_seat else value
    elif isinstance(value, dict):
        for key, item in value.items():
            found[place, "has", key] = 1
            _describe(item, (*place, key), is_seat, found)
    elif attrs.has(type(value)):
        if isinstance(value, Tagged):
            found[place, "is a", value.tag] = 1
        for name, holds_seats in _fields(type(value)):
            _describe(getattr(value, name), (*place, name), holds_seats, found)
    else:
        _describe_items(value, place, is_seat, found)


def _describe_items(value: Any, place: Place, is_seat: bool, found: dict[Feature, float]) -> None:
    items = list(value)
    found[place, "length", ""] = len(items)
    positions: Sequence[int] = range(len(items))
    if isinstance(value, (Pile, Hand)) or all(isinstance(item, (Card, Hidden)) for item in items):
        for item in items:
            found[place, "count of", item] = found.get((place, "count of", item), 0) + 1
        if isinstance(value, (Pile, Hand)):
            positions = positions[: _DEPTH if isinstance(value, Pile) else 0]
        elif len(items) > _DEPTH:
            positions = [*range(_DEPTH), *range(max(_DEPTH - len(items), -_DEPTH), 0)]
    for at in positions:
        _describe(items[at], (*place, at), is_seat, found)


@memo
def _fields(cls: type) -> list[tuple[str, bool]]:
    return [(field.name, _holds_seats(field.shape)) for field in record_of(cls).fields]


def _holds_seats(shape: Shape) -> bool:
    if isinstance(shape, Keyed):
        return _holds_seats(shape.value)
    if isinstance(shape, (Many, OneOf, MaybeHidden)):
        return any(map(_holds_seats, parts(shape)))
    return isinstance(shape, Scalar) and shape.is_seat


def name_of(value: object) -> str:
    data = str(value) if isinstance(value, Hidden) else to_data(value)
    if isinstance(value, Card) and isinstance(data, dict):
        data = data.get("id", data)
    return data if isinstance(data, str) else compact_json(data)


def _name(feature: Feature) -> str:
    place, verb, value = feature
    return " ".join(filter(None, (".".join(map(name_of, place)), verb, name_of(value))))


def _order(feature: Feature) -> tuple[Any, ...]:
    place, verb, value = feature
    keys = [(key, "") if isinstance(key, int) else (0, name_of(key)) for key in place]
    return keys, verb, name_of(value)
