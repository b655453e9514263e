"""How to build a game's records from their packed forms, worked out once for each game."""

from collections.abc import Callable
from inspect import ismemberdescriptor
from typing import Any, TypeAlias

import attrs

from turnfold.core.codec.decoding import Decoder, decoder
from turnfold.core.codec.shapes import Many, MaybeHidden, Record, Scalar, Shape
from turnfold.core.memo import memo
from turnfold.core.spec import spec_of
from turnfold.saves.validation import holds_seat

LEVELS = 2
"""How deep a field is taken apart. There must be an end, since a record may hold its own kind."""


@attrs.frozen(eq=False)
class Column:
    """How to decode any value of one shape, in whichever record."""

    shape: Shape
    decode: Decoder
    is_seat: bool
    holds_seat: bool
    item: "Column | None"
    plans: "Plans | None"


Plans: TypeAlias = dict[tuple[Any, ...], Callable[[Any, Any], Any]]
"""For each layout, a function of a packed record and of each column's values, by packed form."""


@memo
def plans_of(game: type) -> tuple[Plans, Plans]:
    """Those of a game's actions, and those of its events."""
    known: dict[object, Column] = {}

    def plans(records: tuple[Record, ...], level: int = 0) -> Plans:
        return {
            (record.tag, *(field.name for field in record.fields)): _builder(
                record.cls, {field.name: column(field.shape, level) for field in record.fields}
            )
            for record in records
        }

    def column(shape: Shape, level: int) -> Column:
        shape = shape.inner if isinstance(shape, MaybeHidden) else shape  # The host has no markers.
        is_open = isinstance(shape, (Many, Record)) and level < LEVELS
        # Shapes are tuples, so two of different kinds may be equal. Their reprs are not.
        key = shape, repr(shape), level if is_open else None
        if key not in known:
            known[key] = Column(
                shape,
                decoder(shape),
                isinstance(shape, Scalar) and shape.is_seat,
                holds_seat(shape),
                column(shape.item, level + 1) if is_open and isinstance(shape, Many) else None,
                plans((shape,), level + 1) if is_open and isinstance(shape, Record) else None,
            )
        return known[key]

    spec = spec_of(game)
    return plans(spec.actions), plans(spec.events)


def _builder(cls: type, columns: dict[str, Column]) -> Any:
    """Straight-line code takes half the time of a loop. Nothing from a save goes into it."""
    scope: dict[str, Any] = {"cls": cls, "blank": object.__new__}
    scope |= {f"column_{name}": column for name, column in columns.items()}
    values = {name: f"values[column_{name}][packed_{name}]" for name in columns}
    lines = ["_, " + "".join(f"packed_{name}, " for name in columns) + "= packed"]
    if _only_stores_fields(cls):  # Filling the slots is quicker than a frozen __init__.
        scope |= {f"put_{name}": getattr(cls, name).__set__ for name in columns}
        lines.append("record = blank(cls)")
        lines += [f"put_{name}(record, {value})" for name, value in values.items()]
    else:
        arguments = [f"{name}={value}" for name, value in values.items()]
        lines.append(f"record = cls({', '.join(arguments)})")
    exec("\n    ".join(["def build(packed, values):", *lines, "return record"]), scope)
    return scope["build"]


def _only_stores_fields(cls: type) -> bool:
    """Whether the class has slots, and an `__init__` that does nothing but fill them."""
    extras = "__attrs_init__", "__attrs_pre_init__", "__attrs_post_init__", "_attrs_cached_hash"
    return not any(hasattr(cls, name) for name in extras) and all(
        ismemberdescriptor(getattr(cls, field.name, None))
        and not (field.validator or field.converter)
        for field in attrs.fields(cls)
    )
