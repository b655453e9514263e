"""How to build a game's records from their packed forms, worked out once for each game."""

from collections.abc import Callable
from typing import Any, TypeAlias

import attrs

from turnfold.core.codec.construction import construction_of
from turnfold.core.codec.decoding import Decoder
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
    builders: "Builders | None"


Builders: TypeAlias = dict[tuple[Any, ...], Callable[[Any, Any], Any]]
"""For each layout, a function of a packed record and of each column's values, by packed form."""


@memo
def builders_of(game: type) -> tuple[Builders, Builders]:
    """Those of a game's actions, and those of its events."""
    spec = spec_of(game)
    known: dict[object, Column] = {}

    def builders(records: tuple[Record, ...], level: int = 0) -> Builders:
        return {
            (record.tag, *(field.name for field in record.fields)): _builder(
                record.cls, [column(field.shape, level) for field in record.fields]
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
                spec.stored.of(shape),
                isinstance(shape, Scalar) and shape.is_seat,
                holds_seat(shape),
                column(shape.item, level + 1) if is_open and isinstance(shape, Many) else None,
                builders((shape,), level + 1) if is_open and isinstance(shape, Record) else None,
            )
        return known[key]

    return builders(spec.actions), builders(spec.events)


def _builder(cls: type, columns: list[Column]) -> Callable[[Any, Any], Any]:
    scope = {f"column_{at}": column for at, column in enumerate(columns)}
    values = [f"values[column_{at}][packed_{at}]" for at in range(len(columns))]
    unpack = "_, " + "".join(f"packed_{at}, " for at in range(len(columns))) + "= packed"
    return construction_of(cls).compile_rebuild("packed, values", [unpack], values, scope)
