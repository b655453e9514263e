"""What one move shows to one viewer."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from turnfold.core.copying import copy_value
from turnfold.core.hidden import Card, Hidden
from turnfold.core.places import leaves
from turnfold.core.position import Position
from turnfold.core.records import Action, Event
from turnfold.core.redaction import Purpose, redact
from turnfold.core.seats import Seat, Viewer
from turnfold.core.shapes import record_of


class Sequel(NamedTuple):
    """What came of a move, for one viewer."""

    position: Position[Any]
    events: tuple[Event, ...]
    memory: Any


def sequel_of(
    position: Position[Any], seat: Seat, action: Action, viewer: Viewer, memory: Any
) -> Sequel | None:
    """None if the move cannot be played: the rules may never bring about this twin."""
    position, memory = position.copy(), copy_value(memory)
    try:
        events = redact(position.play(seat, action), viewer, Purpose.LOG)
        for event in events:
            event.apply(memory)
    except Exception:
        return None
    return Sequel(position, events, memory)


def faces_in(events: Iterable[Event]) -> Counter[Any]:
    """The cards that these events show. A field that names its audience counts as cards."""
    return Counter(
        value
        for event in events
        for place, _, value in leaves(event)
        if isinstance(value, Card)
        or (not isinstance(value, Hidden) and place[0] in _declared(type(event)))
    )


def _declared(cls: type[Event]) -> list[str]:
    return [field.name for field in record_of(cls).fields if field.audience]
