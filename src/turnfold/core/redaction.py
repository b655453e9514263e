"""The one filter. All that a seat or a spectator gets has passed through `redact`.

Redacting twice for one viewer changes nothing, so a seat's own save needs no second code path.
"""

from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import Any, TypeAlias

from turnfold.core.audience import EVERYONE, NOBODY, Who, includes
from turnfold.core.hidden import HIDDEN, face_down
from turnfold.core.memo import memo
from turnfold.core.records import Event, Step, make_step
from turnfold.core.seats import HOST, Viewer
from turnfold.core.shapes import Many, Row, Shape, Veiled, record_of


class Purpose(IntEnum):
    """Each purpose gets all that the one before it gets."""

    VIEW = 0
    NARRATION = 1  # Also what was glimpsed.
    LOG = 2  # Also what is remembered.


Redactor: TypeAlias = Callable[[Event, Viewer], Event | None]


def redact(events: Iterable[Event], viewer: Viewer, purpose: Purpose) -> tuple[Event, ...]:
    """The events as this viewer gets them. A private one leaves no gap."""
    if viewer is HOST:
        return tuple(events)
    seen = []
    for event in events:
        redactor = _redactor(type(event), purpose)
        if redactor is None:
            seen.append(event)
        elif (copy := redactor(event, viewer)) is not None:
            seen.append(copy)
    return tuple(seen)


def redact_step(step: Step, viewer: Viewer) -> Step:
    """A step for this viewer's log. A seat sees its own actions, and no others."""
    if viewer is HOST:
        return step
    action = step.action if step.seat == viewer else None
    events = redact(step.events, viewer, Purpose.LOG)
    return make_step(step.index, step.seat, action, events, step.version)


@memo
def _redactor(cls: type[Event], purpose: Purpose) -> Redactor | None:
    """Work out once how to redact one kind of event. None means that it is wholly public."""
    fields = record_of(cls).fields
    secrets: list[tuple[str, list[Who], Who, Shape]] = []
    for field in fields:
        if (audience := field.audience) and audience.face is not EVERYONE:
            groups = (audience.face, audience.glimpsed_by, audience.remembered_by)[: purpose + 1]
            sees: list[Who] = [who for who in groups if who is not NOBODY]
            secrets.append((field.name, sees, audience.back, field.shape))
    private_to = cls.private_to
    if not secrets and private_to is None:
        return None
    names = [field.name for field in fields]

    def redactor(event: Event, viewer: Viewer) -> Event | None:
        if private_to is not None and not includes(private_to, event, viewer):
            return None
        values = {}
        for name, sees, back, shape in secrets:
            for who in sees:
                if includes(who, event, viewer):
                    break
            else:
                back_is_seen = back is not NOBODY and includes(back, event, viewer)
                values[name] = _cover(getattr(event, name), shape, back_is_seen)
        if not values:
            return event
        for name in names:
            if name not in values:
                values[name] = getattr(event, name)
        return cls(**values)

    return redactor


def _cover(value: Any, shape: Shape, back_is_seen: bool) -> Any:
    if isinstance(shape, Many):
        if isinstance(shape.item, Veiled) and not back_is_seen:
            return (HIDDEN,) * len(value)
        return tuple([_cover(item, shape.item, back_is_seen) for item in value])
    if isinstance(shape, Row):
        return tuple(_cover(*pair, back_is_seen) for pair in zip(value, shape.items, strict=True))
    return face_down(value) if back_is_seen else HIDDEN
