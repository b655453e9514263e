"""What a well-typed action or event may still get wrong, short of breaking a rule.

The reader refuses these so that they cannot fail later, and the writer so that its saves load.
"""

from typing import Any

from turnfold.core.codec.plain import DataError, expected
from turnfold.core.codec.shapes import (
    Field,
    Many,
    MaybeHidden,
    OneOf,
    Record,
    Row,
    Scalar,
    Shape,
    TaggedUnion,
    record_of,
)
from turnfold.core.codec.traversal import classes_in, walk
from turnfold.core.memo import memo
from turnfold.core.records import Action, Event, MatchEnded, Result
from turnfold.core.seats import HOST, Viewer
from turnfold.core.secrecy.audience import includes
from turnfold.core.secrecy.hidden import Hidden
from turnfold.core.secrecy.redaction import Purpose, redact


def check_fit(record: Action | Event, players: int, viewer: Viewer) -> None:
    """Refuse a record that has no place in this viewer's copy of a match of this size."""
    _check_record(record, players)
    if type(record) is MatchEnded:
        check_result(record.result, players)
    if viewer is not HOST and isinstance(record, Event):
        _check_secrets(record, viewer)


def check_result(result: Result, players: int) -> None:
    if len(result.scores) != players:
        raise DataError(f"expected one for each of {players} players", "result", "scores")


def holds_seat(shape: Shape) -> bool:
    return any(isinstance(part, Scalar) and part.is_seat for part in walk(shape))


@memo
def _seat_fields(record: Record) -> tuple[Field, ...]:
    return tuple(field for field in record.fields if holds_seat(field.shape))


def _check_record(value: Any, players: int) -> None:
    for field in _seat_fields(record_of(type(value))):
        try:
            check_seats(getattr(value, field.name), field.shape, players)
        except DataError as error:
            raise error.under(field.name) from None


def check_seats(value: Any, shape: Shape, players: int) -> None:
    match shape:
        case Scalar(is_seat=True) if value >= players:
            raise expected(f"a seat from 0 to {players - 1}", value)
        case MaybeHidden(inner) if not isinstance(value, Hidden):
            check_seats(value, inner, players)
        case Many(_, item):
            for each in value:
                check_seats(each, item, players)
        case Row(items):
            for each, item in zip(value, items, strict=True):
                check_seats(each, item, players)
        case OneOf(members):
            sides = [member for member in members if type(value) in classes_in(member)]
            if len(sides) == 1:  # A Literal may overlap a seat, and then it is not one for sure.
                check_seats(value, sides[0], players)
        case Record() | TaggedUnion():
            _check_record(value, players)


def _check_secrets(event: Event, viewer: Viewer) -> None:
    try:
        seen = redact((event,), viewer, Purpose.LOG)
    except Exception as error:  # An audience may be a property, which is the game's code.
        raise DataError(f"it cannot be told who sees this {event.tag} ({error})") from error
    if not seen:
        raise DataError(f"this {event.tag} is private, and this viewer did not see it")
    for field in record_of(type(event)).fields:
        value = getattr(event, field.name)
        if value != getattr(seen[0], field.name):
            raise DataError("it holds a secret that this viewer did not see", field.name)
        if (audience := field.audience) and _is_redacted(value):
            groups = audience.face, audience.glimpsed_by, audience.remembered_by
            if any(includes(who, event, viewer) for who in groups):
                raise DataError("it is hidden, but this viewer saw it", field.name)


def _is_redacted(value: object) -> bool:
    """Redaction puts a marker in place of a field, or of each item of a tuple."""
    return any(map(_is_redacted, value)) if type(value) is tuple else isinstance(value, Hidden)
