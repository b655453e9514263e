"""From the text of a step straight to its records, decoding each distinct line and field once.

It takes only the usual step: one of the host's copy, laid out as turnfold writes it, which needs no
upgrade. For any other, or at the first doubt, it gives None, and the reader takes the step as data,
with every check and the right words for a fault.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, TypeAlias

from turnfold.core.codec.construction import construction_of
from turnfold.core.codec.decoding import Decoder
from turnfold.core.codec.plain import MAX_DEPTH
from turnfold.core.codec.shapes import Record, Shape
from turnfold.core.header import MatchConfig, compact_json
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

_Builders: TypeAlias = Mapping[str, Callable[[str, Any], Any]]
"""By a line's text up to its first comma, a function of the line and of each reader's values."""


class JsonFastDecoder:
    def __init__(self, config: MatchConfig) -> None:
        spec, players = spec_of(type(config.game)), len(config.players)
        version = config.game.version
        self._is_usual = config.viewer is HOST and config.rules_version == version
        self._version = None if version == 1 else str(version)
        self._seats = {"null": None, **{str(seat): seat for seat in range(players)}}
        actions, events = _builders_of(type(config.game))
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

    def __init__(self, builders: _Builders, decode: Decoder, players: int) -> None:
        self._builders, self._decode, self._players = builders, decode, players
        self._values = LazyDict[Any, Any](lambda read: LazyDict(partial(read, players)))

    def __missing__(self, line: str) -> Any:
        if len(self) > _MOST_RECORDS:
            self.clear()
            self._values.clear()
        try:
            record = self._builders[line.partition(",")[0]](line, self._values)
        except Exception:  # A field may hold the name of the next, and so be cut short.
            record = self._decode(_parsed(line, _DEPTH))
            check_fit(record, self._players, HOST)
        self[line] = record
        return record


@memo
def _builders_of(game: type) -> tuple[_Builders, _Builders]:
    """Those of a game's actions, and those of its events. Each is compiled when first needed."""

    def builders(records: Iterable[Record]) -> _Builders:
        by_start = {_opening(it) + ("" if it.fields else "}"): it for it in records}
        return LazyDict(lambda start: _builder(game, by_start[start]))

    spec = spec_of(game)
    return builders(spec.actions), builders(spec.events)


def _opening(record: Record) -> str:
    return f'{{"type": {compact_json(record.tag)}'


def _builder(game: type, record: Record) -> Callable[[str, Any], Any]:
    """It cuts the line at each key. If each field's text is one whole value, the cuts were right.

    A key that is missing leaves an empty text, which is no value.
    """
    lines, values, scope = ["text_0 = line[:-1]"], [], {}
    for at, field in enumerate(record.fields, 1):
        key = f", {compact_json(field.name)}: "
        lines.append(f"text_{at - 1}, _, text_{at} = text_{at - 1}.partition({key!r})")
        values.append(f"values[read_{at}][text_{at}]")
        scope[f"read_{at}"] = _reader(game, field.shape, repr(field.shape))
    lines.append(f"if text_0 != {_opening(record)!r} or line[-1] != '}}': raise LookupError")
    return construction_of(record.cls).compile_rebuild("line, values", lines, values, scope)


@memo
def _reader(game: type, shape: Shape, _repr: str) -> Callable[..., Any]:
    """Shapes are tuples, so two of different kinds may be equal. Their reprs are not."""
    return partial(_value, spec_of(game).stored.of(shape), shape if holds_seat(shape) else None)


def _value(decode: Decoder, with_seats: Shape | None, players: int, text: str) -> Any:
    value = decode(_parsed(text, _DEPTH - 1))
    if with_seats:
        check_seats(value, with_seats, players)
    return value


def _parsed(text: str, depth: int) -> Any:
    data = parse_whole(text)
    if text.count("[") + text.count("{") > depth:
        measure(data, depth=depth)
    return data
