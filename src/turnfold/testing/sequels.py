"""What one move shows to one viewer."""

from typing import Any, NamedTuple

from turnfold.core.codec.copying import copy_value
from turnfold.core.engine import Engine
from turnfold.core.records import Action, Event
from turnfold.core.seats import Seat, Viewer
from turnfold.core.secrecy.redaction import Purpose, redact
from turnfold.testing.lines import guarded
from turnfold.testing.verdicts import FAULTS


class Sequel(NamedTuple):
    """What came of a move, for one viewer."""

    position: Engine[Any]
    events: tuple[Event, ...]
    memory: Any


def sequel_of(
    position: Engine[Any], seat: Seat, action: Action, viewer: Viewer, memory: Any
) -> Sequel | None:
    """None if the move cannot be played: the rules may never bring about this twin."""
    position, memory = guarded(position.copy()), copy_value(memory)
    try:
        events = redact(position.play(seat, action), viewer, Purpose.LOG)
        for event in events:
            event.apply(memory)
    except FAULTS:
        return None
    return Sequel(position, events, memory)
