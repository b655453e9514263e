"""The data of a view after each of many events. A field that no event has changed keeps its own."""

from operator import is_
from typing import Any

import attrs

from turnfold.core.codec.copying import copy_value
from turnfold.core.codec.encoding import to_data
from turnfold.core.piles import Hand, Pile
from turnfold.core.records import Tagged


class ViewEncoder:
    """What it gives shares parts with what it gave before, so it must not be changed."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[Any, Any]] = {}
        """By field: a copy of its value, and its data."""

    def data(self, view: Any) -> dict[str, Any]:
        data = {"type": view.tag} if isinstance(view, Tagged) else {}
        for field in attrs.fields(type(view)):
            value, known = getattr(view, field.name), self._known.get(field.name)
            if known is None or not _is_unchanged(known[0], value):
                known = self._known[field.name] = copy_value(value), to_data(value)
            data[field.name] = known[1]
        return data


def _is_unchanged(copy: Any, value: Any) -> bool:
    """A copy shares its immutable parts. They are compared by identity, since True == 1."""
    if copy is value or type(copy) is not type(value):
        return copy is value
    if isinstance(value, dict):
        return _is_unchanged([*copy, *copy.values()], [*value, *value.values()])
    if isinstance(value, (list, tuple, Pile, Hand)):
        return len(copy) == len(value) and (
            all(map(is_, copy, value)) or all(map(_is_unchanged, copy, value))
        )
    return attrs.has(type(value)) and all(
        _is_unchanged(getattr(copy, field.name), getattr(value, field.name))
        for field in attrs.fields(type(value))
    )
