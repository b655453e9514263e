"""From the text of a step straight to its records, decoding each distinct line once.

It takes only the usual step: one of the host's copy, laid out as turnfold writes it, which needs no
upgrade. For any other, or at the first doubt, it gives None, and the reader takes the step as data,
with every check and the right words for a fault.
"""

import re
from functools import partial
from typing import Any

from turnfold.core.codec.decoding import Decoder
from turnfold.core.codec.plain import MAX_DEPTH
from turnfold.core.header import MatchConfig
from turnfold.core.memo import LazyDict
from turnfold.core.seats import HOST
from turnfold.core.spec import spec_of
from turnfold.saves.json_scanner import Scanner, parse_whole
from turnfold.saves.limits import measure
from turnfold.saves.reading import Decoded
from turnfold.saves.validation import check_fit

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


class JsonFastDecoder:
    def __init__(self, config: MatchConfig) -> None:
        spec, players = spec_of(type(config.game)), len(config.players)
        version = config.game.version
        self._is_usual = config.viewer is HOST and config.rules_version == version
        self._version = None if version == 1 else str(version)
        self._seats = {"null": None, **{str(seat): seat for seat in range(players)}}
        self._actions = LazyDict(partial(_record, spec.stored.action, players))
        self._events = LazyDict(partial(_record, spec.stored.event, players))

    def step(self, scanner: Scanner, index: int) -> Decoded | None:
        """The scanner moves on only if this gives the step."""
        if not self._is_usual or not (found := scanner.match(_STEP)):
            return None
        number, seat_text, action_text, version, lines = found.groups()
        is_setup = seat_text == "null"
        if number != str(index) or version != self._version or is_setup != (action_text == "null"):
            return None
        if len(self._events) + len(self._actions) > _MOST_RECORDS:
            self._events.clear()
            self._actions.clear()
        try:
            seat, action = self._seats[seat_text], None if is_setup else self._actions[action_text]
            events = tuple(map(self._events.__getitem__, lines.split(_BETWEEN_EVENTS)))
        except Exception:
            return None
        scanner.skip(found)
        return seat, action, events, ()


def _record(decode: Decoder, players: int, text: str) -> Any:
    data = parse_whole(text)
    if text.count("[") + text.count("{") > _DEPTH:
        measure(data, depth=_DEPTH)
    record = decode(data)
    check_fit(record, players, HOST)
    return record
