"""The one filter. All that a seat or a spectator gets has passed through a redactor.

Redacting twice for one viewer changes nothing, so a seat's own save needs no second code path.
"""

from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import Any, TypeAlias, cast

from turnfold.core.codec.construction import construction_of
from turnfold.core.codec.shapes import Many, MaybeHidden, Row, Scalar, Shape, record_of
from turnfold.core.memo import LazyDict
from turnfold.core.records import Event, Step, make_step
from turnfold.core.seats import HOST, Viewer
from turnfold.core.secrecy.audience import EVERYONE, NOBODY, Who, includes
from turnfold.core.secrecy.hidden import HIDDEN, face_down
from turnfold.core.secrecy.sampled import Sampled


class Purpose(IntEnum):
    """Each purpose gets all that the one before it gets."""

    VIEW = 0
    NARRATION = 1  # Also what was glimpsed.
    LOG = 2  # Also what is remembered.


Redactor: TypeAlias = Callable[[Event, Viewer], Event | None]


def _redactors(purpose: Purpose) -> LazyDict[type[Event], Redactor | None]:
    return LazyDict(lambda cls: _make_redactor(cls, purpose))


_REDACTORS = tuple(map(_redactors, Purpose))
"""For each purpose, the redactor of each kind of event. A wholly public kind has none."""
_VIEW_REDACTORS = _REDACTORS[Purpose.VIEW]


def redact(events: Iterable[Event], viewer: Viewer, purpose: Purpose) -> tuple[Event, ...]:
    """The events as this viewer gets them. A private one leaves no gap."""
    if viewer is HOST:
        return tuple(events)
    redactors, seen = _REDACTORS[purpose], []
    for event in events:
        if (redactor := redactors[type(event)]) is None:
            seen.append(event)
        elif (copy := redactor(event, viewer)) is not None:
            seen.append(copy)
    return tuple(seen)


def fold_view(state: Any, steps: Iterable[Step], viewer: Viewer) -> None:
    """Apply what `redact` gives for a view, without first making a list of it."""
    redactors = _VIEW_REDACTORS
    for step in steps:
        for event in step.events:
            if (redactor := redactors[type(event)]) is None or viewer is HOST:
                event.apply(state)
            elif (copy := redactor(event, viewer)) is not None:
                copy.apply(state)


def redact_step(step: Step, viewer: Viewer) -> Step:
    """A step for this viewer's log. A seat sees its own actions, and no others."""
    if viewer is HOST:
        return step
    action = step.action if step.seat == viewer else None
    events = redact(step.events, viewer, Purpose.LOG)
    return make_step(step.index, step.seat, action, events, step.version)


def _make_redactor(cls: type[Event], purpose: Purpose) -> Redactor | None:
    """Straight-line code, as for a copy. For `card: Rank = seen_by("seat")` it comes to:

    def redactor(event, viewer):
        if viewer == event.seat: return event
        return rebuild(seat=event.seat, card=event.card if viewer == event.seat else HIDDEN)
    """
    if cls is Sampled:
        return cast(Redactor, Sampled.seen_by)
    fields = record_of(cls).fields
    seats = {field.name for field in fields if isinstance(field.shape, Scalar)}
    given: list[object] = []
    scope = {"given": given, "includes": includes, "cover": _cover, "HIDDEN": HIDDEN}
    scope["face_down"] = face_down

    def constant(value: object) -> str:
        given.append(value)
        return f"given[{len(given) - 1}]"

    def is_among(*groups: Who) -> str:
        if EVERYONE in groups:
            return "True"
        tests = [
            f"viewer == event.{who}"
            if who in seats
            else f"includes({constant(who)}, event, viewer)"
            for who in groups
            if who is not NOBODY
        ]
        return f"({' or '.join(tests) or False})"

    values = {field.name: f"event.{field.name}" for field in fields}
    sees_all = []
    for name, shape, _, audience, _ in fields:
        if audience and audience.face is not EVERYONE:
            groups = audience.face, audience.glimpsed_by, audience.remembered_by
            sees_all.append(sees := is_among(*groups[: purpose + 1]))
            marker = "HIDDEN"
            if isinstance(shape, (Many, Row)):
                marker = f"cover(event.{name}, {constant(shape)}, {is_among(audience.back)})"
            elif audience.back is not NOBODY:
                marker = f"(face_down(event.{name}) if {is_among(audience.back)} else HIDDEN)"
            values[name] += f" if {sees} else {marker}"
    if not sees_all and cls.private_to is None:
        return None
    lines = [
        f"if not {cls.private_to is None or is_among(cls.private_to)}: return None",
        f"if {' and '.join(sees_all) or True}: return event",
    ]
    return construction_of(cls).compile_rebuild("event, viewer", lines, [*values.values()], scope)


def _cover(value: Any, shape: Shape, back_is_seen: bool) -> Any:
    if isinstance(shape, Many):
        if isinstance(shape.item, MaybeHidden):
            return tuple(map(face_down, value)) if back_is_seen else (HIDDEN,) * len(value)
        return tuple([_cover(item, shape.item, back_is_seen) for item in value])
    if isinstance(shape, Row):
        return tuple(_cover(*pair, back_is_seen) for pair in zip(value, shape.items, strict=True))
    return face_down(value) if back_is_seen else HIDDEN
