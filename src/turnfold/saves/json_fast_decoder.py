"""From the text of a step straight to its records, decoding each distinct line and field once.

It takes only the usual step: one of the host's copy, laid out as turnfold writes it, which needs no
upgrade. For any other, or at the first doubt, it gives None, and the reader takes the step as data,
with every check and the right words for a fault.
"""

import json
import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from turnfold.core.codec.construction import construction_of
from turnfold.core.codec.decoding import Decoder, Decoders
from turnfold.core.codec.plain import MAX_DEPTH
from turnfold.core.codec.shapes import Record, Shape
from turnfold.core.header import MatchConfig
from turnfold.core.memo import LazyDict, memo
from turnfold.core.seats import HOST
from turnfold.core.spec import spec_of
from turnfold.saves.json_scanner import Scanner, parse_whole
from turnfold.saves.limits import measure
from turnfold.saves.reading import Decoded
from turnfold.saves.validation import check_fit, check_seats, holds_seat

_STEP = re.compile(
    r"[ \t\r\n]*"
    r'\{"index": (\d+), "seat": (null|\d+), "action": (null|\{.*\})(?:, "version": (\d+))?, '
    r'"events": \[\n {6}(\{.*\}(?:,\n {6}\{.*\})*)\n {4}\]\}',
    re.ASCII,
)
_BETWEEN_EVENTS = ",\n      "
_DEPTH = MAX_DEPTH - 2
"""Around an event are the list of events and the step."""
_MOST_RECORDS = 4096

_text = partial(json.dumps, ensure_ascii=False)


class JsonFastDecoder:
    def __init__(self, config: MatchConfig) -> None:
        spec, players = spec_of(type(config.game)), len(config.players)
        version = config.game.version
        self._is_usual = config.viewer is HOST and config.rules_version == version
        self._version = None if version == 1 else str(version)
        self._seats = {"null": None, **{str(seat): seat for seat in range(players)}}
        actions, events = _layouts_of(type(config.game))
        self._actions = _Records(actions, spec.stored.action, players)
        self._events = _Records(events, spec.stored.event, players)

    def step(self, scanner: Scanner, index: int) -> Decoded | None:
        """The scanner moves on only if this gives the step."""
        if not self._is_usual or not (found := scanner.match(_STEP)):
            return None
        number, seat_text, action_text, version, lines = found.groups()
        is_setup = seat_text == "null"
        if number != str(index) or version != self._version or is_setup != (action_text == "null"):
            return None
        try:
            seat, action = self._seats[seat_text], None if is_setup else self._actions[action_text]
            events = tuple(map(self._events.__getitem__, lines.split(_BETWEEN_EVENTS)))
        except Exception:
            return None
        scanner.skip(found)
        return seat, action, events, ()


class _Records(dict[str, Any]):
    """The record of each line. A miss does without the extra call that a `LazyDict` makes."""

    __slots__ = ("_builders", "_decode", "_players", "_values")

    def __init__(self, layouts: "_Layouts", decode: Decoder, players: int) -> None:
        self._builders, self._decode, self._players = layouts.builders, decode, players
        self._values = [LazyDict(partial(_value, *each, players)) for each in layouts.columns]

    def __missing__(self, line: str) -> Any:
        if len(self) > _MOST_RECORDS:
            for cache in self, *self._values:
                cache.clear()
        try:
            record = self._builders[line.partition(",")[0]](line, self._values)
        except Exception:  # A field may hold the name of the next, and so be cut short.
            record = self._decode(_parsed(line, _DEPTH))
            check_fit(record, self._players, HOST)
        self[line] = record
        return record


class _Layouts:
    """How to build each of these records from its line, by way of the text of each field.

    If each of those texts is one whole value, the line can be parsed in no other way.
    """

    def __init__(self, records: Iterable[Record], decoders: Decoders) -> None:
        self._decoders = decoders
        self._column_at: dict[object, int] = {}
        self.columns: list[tuple[Decoder, Shape | None]] = []
        """For each shape of field: its decoder, and the shape if that holds a seat."""
        self.builders: dict[str, Callable[[str, Any], Any]] = dict(map(self._builder, records))
        """By the line's text up to its first comma."""

    def _builder(self, record: Record) -> tuple[str, Callable[[str, Any], Any]]:
        start, fields = f'{{"type": {_text(record.tag)}', record.fields
        keys = [re.escape(f", {_text(field.name)}: ") for field in fields]
        # Atomic groups keep the time linear, whatever the line holds.
        texts = "".join(f"(?>(.*?){key})" for key in keys[1:])
        pattern = re.escape(start) + (f"{keys[0]}{texts}(.*)" if fields else "") + "}"
        unpack = f"[{', '.join(f'text_{at}' for at in range(len(fields)))}] = split(line).groups()"
        values = [f"values[{self._column(it.shape)}][text_{at}]" for at, it in enumerate(fields)]
        scope = {"split": re.compile(pattern).fullmatch}
        build = construction_of(record.cls).compile_rebuild("line, values", [unpack], values, scope)
        return start if fields else start + "}", build

    def _column(self, shape: Shape) -> int:
        # Shapes are tuples, so two of different kinds may be equal. Their reprs are not.
        if (key := (shape, repr(shape))) not in self._column_at:
            self._column_at[key] = len(self.columns)
            self.columns.append((self._decoders.of(shape), shape if holds_seat(shape) else None))
        return self._column_at[key]


@memo
def _layouts_of(game: type) -> tuple[_Layouts, _Layouts]:
    """Those of a game's actions, and those of its events."""
    spec = spec_of(game)
    return _Layouts(spec.actions, spec.stored), _Layouts(spec.events, spec.stored)


def _value(decode: Decoder, with_seats: Shape | None, players: int, text: str) -> Any:
    value = decode(_parsed(text, _DEPTH - 1))
    if with_seats:
        check_seats(value, with_seats, players)
    return value


def _parsed(text: str, depth: int) -> Any:
    data = parse_whole(text)
    if len(text) > depth and text.count("[") + text.count("{") > depth:
        measure(data, depth=depth)
    return data
