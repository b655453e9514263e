"""Copies of a state, by a function written once for each class. Immutable parts are shared."""

from collections.abc import Callable
from typing import Any, TypeVar

import attrs

from turnfold.core.codec.shapes import Keyed, Many, Shape, is_immutable, record_of
from turnfold.core.memo import memo
from turnfold.core.piles import Hand, Pile

T = TypeVar("T")


def copy_value(value: T) -> T:
    """A copy of a state, of a part of one or of plain data, that shares nothing mutable."""
    return copier(type(value))(value)  # type: ignore[no-any-return]


@memo
def copier(cls: type) -> Callable[[Any], Any]:
    if cls in (list, tuple):
        return lambda items: cls([copy_value(item) for item in items])
    if cls is dict:
        return lambda items: {key: copy_value(item) for key, item in items.items()}
    if issubclass(cls, (Pile, Hand)):
        return cls.copy
    if not attrs.has(cls) or is_immutable(record := record_of(cls)):
        return lambda value: value
    # Straight-line code is several times faster than a loop over the fields. Only the author's
    # field names, which attrs has already compiled, go into it.
    plain = cls.__setattr__ is object.__setattr__
    lines = ["def copy(old):", "    new = blank(cls)"]
    for field in record.fields:
        value = _expression(field.shape, f"old.{field.name}")
        put = f"new.{field.name} = {value}" if plain else f"put(new, {field.name!r}, {value})"
        lines.append(f"    {put}")
    scope: dict[str, Any] = {
        "cls": cls,
        "blank": object.__new__,
        "put": object.__setattr__,
        "copy_value": copy_value,
        "Hand": Hand,
        "Pile": Pile,
    }
    exec("\n".join([*lines, "    return new"]), scope)
    return scope["copy"]  # type: ignore[no-any-return]


def _expression(shape: Shape, source: str) -> str:
    if is_immutable(shape):
        return source
    match shape:
        case Many(_, inner) | Keyed(_, inner) if is_immutable(inner):
            return f"{source}.copy()"
        case Many(kind, Many(held, inner)) if kind is list and is_immutable(inner):
            return f"[*map({held.__name__}.copy, {source})]"
        case Many(kind, inner) if kind is list:
            return f"[{_expression(inner, 'item')} for item in {source}]"
    return f"copy_value({source})"
