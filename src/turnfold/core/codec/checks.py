"""What a record's class must satisfy to be copied and saved. Each refusal says how to mend it."""

import re
from collections.abc import Iterable
from typing import Any

from turnfold.core.codec.construction import construction_of
from turnfold.core.codec.shapes import (
    Choice,
    Keyed,
    Many,
    OneOf,
    Record,
    Shape,
    TaggedUnion,
    overrides,
    plain_value,
)
from turnfold.core.codec.traversal import (
    Members,
    classes_in,
    data_kinds,
    is_immutable,
    walk,
    walk_all,
)
from turnfold.core.errors import SetupError
from turnfold.core.piles import Hand, Pile
from turnfold.core.records import Event


def check_tags(records: Iterable[Record]) -> None:
    owners = {"hidden": "the hidden marker"}
    for record in records:
        tag, name = str(record.tag), record.cls.__name__
        if not re.fullmatch(r"[a-z][a-z0-9_]*", tag):
            raise SetupError(f"{name} has the tag {tag!r}; set a `tag` in snake case")
        if tag in owners:
            raise SetupError(f"{name} and {owners[tag]} share the tag {tag!r}; rename one")
        owners[tag] = name


def check_records(roots: Iterable[Record], members: Members) -> None:
    """These records, and all within them."""
    for record in _records_in(roots, members):
        name = record.cls.__name__
        if not overrides(record.cls, "__eq__"):
            raise SetupError(f"{name} must compare by value; drop eq=False")
        if issubclass(record.cls, (list, dict, set)):
            raise SetupError(f"only the fields of {name} are kept; put its items in a field")
        for field in record.fields:
            place = f"{name}.{field.name}"
            if field.audience and not issubclass(record.cls, Event):
                raise SetupError(f"{place}: seen_by works only on a field of an event itself")
            for shape in walk(field.shape, members):
                if problem := _problem_with(shape, members):
                    raise SetupError(f"{place}: {problem}")


def check_stored(roots: Iterable[Record], members: Members) -> None:
    """What more is asked of the records that a save holds."""
    for record in (roots := list(roots)):
        name = record.cls.__name__
        if not record.frozen:
            raise SetupError(f"{name} must not change once made, so give it @frozen")
        for field in record.fields:
            if not is_immutable(field.shape, members):
                place = _mutable_field_within(field.shape, members) or f"{name}.{field.name}"
                raise SetupError(f"{place} could be changed later; use tuples and @frozen classes")
    for record in _records_in(roots, members):
        name, construction = record.cls.__name__, construction_of(record.cls)
        if construction.allows_extras and not construction.init_takes_fields:
            raise SetupError(
                f"{name}.__init__ may set more than its fields, and cannot be called with them; "
                "let it take them by name, or give the class and its bases slots"
            )
        for field in record.fields:
            for shape in walk(field.shape, members):
                if isinstance(shape, OneOf) and (clash := _clash_in(shape, members)):
                    raise SetupError(f"{name}.{field.name}: {clash}; give them different values")


def _mutable_field_within(shape: Shape, members: Members) -> str | None:
    for record in (each for each in walk(shape, members) if isinstance(each, Record)):
        for field in record.fields if record.frozen else ():
            if not is_immutable(field.shape, lambda _: ()):
                return f"{record.cls.__qualname__}.{field.name}"
    return None


def _records_in(roots: Iterable[Record], members: Members) -> list[Record]:
    return [shape for shape in walk_all(roots, members) if isinstance(shape, Record)]


def _problem_with(shape: Shape, members: Members) -> str | None:
    match shape:
        case Keyed(key, _) if data_kinds(key) not in ({str}, {int}):
            return "a dict's keys must be all text or all whole numbers"
        case Many(kind, item) if kind in (Pile, Hand) and not is_immutable(item, members):
            return f"what a {kind.__name__} holds must be @frozen"
        case Many(kind, item) if kind is Hand:
            for cls in classes_in(item, members):
                if not overrides(cls, "__lt__"):
                    return f"a Hand sorts its cards: make {cls.__name__} a StrEnum or order=True"
        case OneOf(sides):
            kinds = [
                kind
                for side in sides
                if not isinstance(side, (Choice, TaggedUnion))
                for kind in data_kinds(side)
            ]
            if len(kinds) != len(set(kinds)):
                return "the sides of this union look alike once saved; make them Tagged classes"
        case TaggedUnion():
            check_tags(members(shape))
    return None


def _clash_in(one_of: OneOf, members: Members) -> str | None:
    unions = [side for side in one_of.members if isinstance(side, TaggedUnion)]
    check_tags(dict.fromkeys(record for union in unions for record in members(union)))
    by_data: dict[str, Any] = {}
    for side in one_of.members:
        for value in side.values if isinstance(side, Choice) else ():
            data = repr(plain_value(value))
            if (first := by_data.setdefault(data, value)) != value:
                return f"{first} and {value} are both saved as {data}"
    return None
