"""From values to plain JSON data."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from enum import Enum
from operator import attrgetter
from typing import Any

import attrs

from turnfold.core.codec.codegen import compiled
from turnfold.core.codec.plain import as_scalar
from turnfold.core.memo import LazyDict
from turnfold.core.piles import Hand, Pile
from turnfold.core.records import Step, Tagged
from turnfold.core.secrecy.hidden import Hidden

NOT_IN_DATA = "turnfold.not_in_data"
"""In a field's metadata, leaves it out of the data form. It is for values that are never read."""

_PLAIN = frozenset({str, int, bool, float, type(None)})
_OWN_KEYS = frozenset({str, int, type(None)})


def to_data(value: object) -> Any:
    """Plain JSON data for an action, event, state, view, step, header, result or list of them."""
    cls = type(value)
    return value if cls in _PLAIN else _ENCODERS[cls](value)


def step_with(step: Step, action: Any, events: list[Any]) -> dict[str, Any]:
    """A step's data, given that of its action and its events."""
    data = {"index": step.index, "seat": step.seat, "action": action, "events": events}
    if step.version != 1:
        data["version"] = step.version
    if step.stacked:
        data["stacked"] = list(step.stacked)
    return data


def exact_key(value: object) -> Hashable:
    """Equal only for values that have the same classes and the same data throughout.

    `==` cannot tell that: 1 == 1.0 == True, and a class may compare as it likes.
    """
    cls = type(value)
    return value if cls in _OWN_KEYS else _KEYS[cls](value)


def _make_encoder(cls: type) -> Callable[[Any], Any]:
    if issubclass(cls, Hidden):
        return _marker
    if issubclass(cls, Enum):
        return attrgetter("_value_")
    if issubclass(cls, str):
        return str.__str__
    if issubclass(cls, int):
        return int.__int__
    if cls is Step:
        return lambda step: step_with(step, to_data(step.action), list(map(to_data, step.events)))
    if attrs.has(cls):
        tag = [f"'type': {cls.tag!r}"] if issubclass(cls, Tagged) else []
        names = [field.name for field in attrs.fields(cls) if NOT_IN_DATA not in field.metadata]
        fields = [f"{name!r}: {_converted(name)}" for name in names]
        line = f"return {{{', '.join(tag + fields)}}}"
        return compiled("record", [line], {"plain": _PLAIN, "by_class": _ENCODERS})
    if issubclass(cls, Mapping):
        return lambda items: {str(to_data(key)): to_data(item) for key, item in items.items()}
    if issubclass(cls, tuple) and hasattr(cls, "_asdict"):
        return lambda row: to_data(row._asdict())
    if issubclass(cls, (Sequence, Pile, Hand)) and not issubclass(cls, (bytes, bytearray)):
        return lambda items: [to_data(item) for item in items]
    return _scalar


def _make_key(cls: type) -> Callable[[Any], Any]:
    if issubclass(cls, Enum):
        return attrgetter("__class__", "_value_")
    if issubclass(cls, (tuple, list)):
        return lambda items: (cls, *map(exact_key, items))
    if issubclass(cls, (str, int)):
        plain = _ENCODERS[cls]
        return lambda value: (cls, plain(value))
    if attrs.has(cls):
        line = f"return cls, {', '.join(_converted(field.name) for field in attrs.fields(cls))}"
        return compiled("record", [line], {"cls": cls, "plain": _OWN_KEYS, "by_class": _KEYS})
    return lambda value: (cls, repr(to_data(value)))


_ENCODERS = LazyDict(_make_encoder)
_KEYS = LazyDict(_make_key)


def _converted(name: str) -> str:
    """A field is converted by what it holds, not by its annotation, since it may be a marker."""
    return f"value if (kind := type(value := record.{name})) in plain else by_class[kind](value)"


def _scalar(value: Any) -> Any:
    if getattr(value, "ndim", 0) and hasattr(value, "tolist"):  # Such as a NumPy array.
        return to_data(value.tolist())
    if type(plain := as_scalar(value)) not in _PLAIN:
        raise TypeError(f"a value of type {type(value).__name__} has no data form")
    return plain


def _marker(marker: Hidden) -> dict[str, str]:
    return {"type": "hidden"} if marker.back is None else {"type": "hidden", "back": marker.back}
