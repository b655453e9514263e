"""Walking shapes and values, and the questions that a walk answers."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, TypeAlias

import attrs

from turnfold.core.codec.shapes import (
    Choice,
    Keyed,
    Many,
    MaybeHidden,
    OneOf,
    Record,
    Row,
    Scalar,
    Shape,
    TaggedUnion,
    plain_value,
    record_of,
)
from turnfold.core.errors import SetupError
from turnfold.core.memo import memo
from turnfold.core.piles import Hand, Pile
from turnfold.core.secrecy.hidden import Card, Hidden

Members: TypeAlias = Callable[[TaggedUnion], tuple[Record, ...]]
"""Says which records a tagged union stands for."""


def all_members(union: TaggedUnion) -> tuple[Record, ...]:
    """Those of its classes that can be read, the base last. `TaggedUnions` has one game's."""
    records = []
    for record in map(record_of, reversed(union.classes)):
        with suppress(SetupError):
            records.append(_fully_read(record))
    return tuple(records)


@memo
def _fully_read(record: Record) -> Record:
    """The record, once its fields and those of the records in them have been read."""
    list(walk(record, lambda union: ()))
    return record


def parts(shape: Shape, members: Members = all_members) -> tuple[Shape, ...]:
    """The shapes directly inside this one."""
    match shape:
        case Record():
            return tuple(field.shape for field in shape.fields)
        case OneOf():
            return shape.members
        case TaggedUnion():
            return members(shape)
        case Many(_, inner) | MaybeHidden(inner):
            return (inner,)
        case Row(items):
            return items
        case Keyed(key, value):
            return key, value
    return ()


def walk(
    shape: Shape, members: Members = all_members, seen: set[Record] | None = None
) -> Iterator[Shape]:
    """This shape and all within it, each record once."""
    seen = set() if seen is None else seen
    if isinstance(shape, Record):
        if shape in seen:
            return
        seen.add(shape)
    yield shape
    for part in parts(shape, members):
        if type(part) is Scalar or type(part) is Choice:  # Most are, and need no generator.
            yield part
        else:
            yield from walk(part, members, seen)


def walk_all(roots: Iterable[Shape], members: Members) -> list[Shape]:
    seen: set[Record] = set()
    return [shape for root in roots for shape in walk(root, members, seen)]


def is_immutable(shape: Shape, members: Members = all_members) -> bool:
    return not any(
        isinstance(part, Keyed)
        or (isinstance(part, Many) and part.kind is not tuple)
        or (isinstance(part, Record) and not part.frozen)
        for part in walk(shape, members)
    )


def classes_in(shape: Shape, members: Members = all_members) -> tuple[type, ...]:
    """The classes of the values that may stand in a place of this shape."""
    match shape:
        case Scalar(cls):
            return (cls,)
        case Choice(_, values):
            return tuple(dict.fromkeys(map(type, values)))
        case Record():
            return (shape.cls,)
        case OneOf() | TaggedUnion():
            return tuple(cls for part in parts(shape, members) for cls in classes_in(part, members))
        case Many(kind, _):
            return (kind,)
        case Keyed():
            return (dict,)
        case MaybeHidden(inner):
            return classes_in(inner, members)
    return (tuple,)


def data_kinds(shape: Shape) -> set[type]:
    """The Python types of a shape's data form, markers aside."""
    match shape:
        case Scalar(cls):
            return {next((kind for kind in (bool, str, int) if issubclass(cls, kind)), cls)}
        case Choice(_, values):
            return {type(plain_value(value)) for value in values}
        case Many() | Row():
            return {list}
        case MaybeHidden(inner):
            return data_kinds(inner)
        case OneOf(members):
            return {kind for member in members for kind in data_kinds(member)}
    return {dict}


def holds_card(shape: Shape, members: Members) -> bool:
    return any(
        isinstance(part, (Scalar, Choice, Record)) and issubclass(part.cls or object, Card)
        for part in walk(shape, members)
    )


def children(value: Any) -> list[Any]:
    """The values directly inside a record, a tuple, a list or a dict, keys included."""
    if attrs.has(type(value)):
        return [getattr(value, field.name, None) for field in attrs.fields(type(value))]
    if isinstance(value, dict):
        return [*value, *value.values()]
    return [*value] if isinstance(value, (tuple, list)) else []


def holds_marker(value: Any) -> bool:
    inside = value if isinstance(value, (Pile, Hand)) else children(value)
    return isinstance(value, Hidden) or any(map(holds_marker, inside))
