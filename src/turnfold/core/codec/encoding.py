"""From values to plain JSON data."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from typing import TYPE_CHECKING, Any

import attrs

from turnfold.core.memo import memo
from turnfold.core.piles import Hand, Pile
from turnfold.core.records import Step, Tagged
from turnfold.core.secrecy.hidden import Hidden

if TYPE_CHECKING:
    from cattrs import Converter

_PLAIN = frozenset({str, int, bool, float, type(None)})


def to_data(value: object) -> Any:
    """Plain JSON data for an action, event, state, view, step, header, result or list of them."""
    cls = type(value)
    return value if cls in _PLAIN else _encoder(cls)(value)


@memo
def converter() -> "Converter":
    # Imported on first use: playing converts nothing, and cattrs is slow to import.
    from cattrs import Converter

    return Converter()


@memo
def _encoder(cls: type) -> Callable[[Any], Any]:
    if issubclass(cls, Hidden):
        return _marker
    if issubclass(cls, Enum):
        return lambda member: member.value
    if issubclass(cls, str):
        return str.__str__
    if issubclass(cls, int):
        return int
    if cls is Step:
        return _step
    if attrs.has(cls):
        return _record_encoder(cls)
    if issubclass(cls, Mapping):
        return lambda items: {str(to_data(key)): to_data(item) for key, item in items.items()}
    if issubclass(cls, tuple) and hasattr(cls, "_asdict"):
        return lambda row: to_data(row._asdict())
    if issubclass(cls, (Sequence, Pile, Hand)) and not issubclass(cls, (bytes, bytearray)):
        return lambda items: [to_data(item) for item in items]
    raise TypeError(f"a value of type {cls.__name__} has no data form")


def _record_encoder(cls: type) -> Callable[[Any], Any]:
    from cattrs.gen import make_dict_unstructure_fn, override

    # Each value is converted by what it is, not by its annotation, since it may be a marker.
    hooks: dict[str, Any] = {f.name: override(unstruct_hook=to_data) for f in attrs.fields(cls)}
    fields: Callable[[Any], Any] = make_dict_unstructure_fn(cls, converter(), **hooks)
    if not issubclass(cls, Tagged):
        return fields
    tag = cls.tag
    return lambda record: {"type": tag, **fields(record)}


def _marker(marker: Hidden) -> dict[str, str]:
    return {"type": "hidden"} if marker.back is None else {"type": "hidden", "back": marker.back}


def _step(step: Step) -> dict[str, Any]:
    data = {
        "index": step.index,
        "seat": step.seat,
        "action": to_data(step.action),
        "events": [to_data(event) for event in step.events],
    }
    if step.version != 1:
        data["version"] = step.version
    if step.stacked:
        data["stacked"] = list(step.stacked)
    return data
