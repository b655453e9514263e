"""Copies of a state, by a function written once for each class. Immutable parts are shared."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from typing import Any, TypeVar

import attrs

from turnfold.core.codec.codegen import compiled
from turnfold.core.codec.construction import HASH_CACHE, construction_of
from turnfold.core.codec.shapes import Keyed, Many, Record, Shape, TaggedUnion, record_of
from turnfold.core.codec.traversal import all_members, children, is_immutable, walk
from turnfold.core.flow.records import Task
from turnfold.core.memo import LazyDict
from turnfold.core.piles import Hand, Pile

T = TypeVar("T")


def copy_value(value: T) -> T:
    """A copy of a state, of a part of one or of plain data, that shares nothing mutable."""
    return _COPIERS[type(value)](value)  # type: ignore[no-any-return]


def copier(cls: type) -> Callable[[Any], Any]:
    return _COPIERS[cls]


def forget_copiers() -> None:
    """What they share depends on the subclasses that there were, and a new game may bring more."""
    _COPIERS.clear()


def _make_copier(cls: type) -> Callable[[Any], Any]:
    if cls in (list, tuple):
        return lambda items: cls([copy_value(item) for item in items])
    if cls is dict:
        return lambda items: {key: copy_value(item) for key, item in items.items()}
    if issubclass(cls, (Pile, Hand)):
        return cls.copy
    if not attrs.has(cls) or _can_share(record := record_of(cls)):
        return lambda value: value
    construction = construction_of(cls)
    values = {field.name: _expression(field.shape, f"old.{field.name}") for field in record.fields}
    if construction.caches_hash:
        values[HASH_CACHE] = "None"
    plain = cls.__setattr__ is object.__setattr__
    lines = [
        f"new.{name} = {value}" if plain else f"put(new, {name!r}, {value})"
        for name, value in values.items()
    ]
    scope = {"cls": cls, "blank": object.__new__, "put": object.__setattr__}
    scope |= {"copiers": _COPIERS, "Hand": Hand, "Pile": Pile}
    copy = compiled("old", ["new = blank(cls)", *lines, "return new"], scope)
    inside = (construction_of(part.cls) for part in walk(record) if isinstance(part, Record))
    if construction.has_hooks and any(each.allows_extras for each in inside):
        return lambda old: _with_extras(old, copy(old))
    return copy


_COPIERS = LazyDict(_make_copier)


def _can_share(shape: Shape) -> bool:
    """A tagged union with no member yet, or with one that cannot be read, may hold anything."""
    unions = (it for it in walk(shape, _members) if isinstance(it, TaggedUnion) and it.base != Task)
    is_known = all(0 < len(all_members(it)) == len(it.classes) for it in unions)
    return is_known and is_immutable(shape, _members)


def _members(union: TaggedUnion) -> tuple[Record, ...]:
    """No task may change, so those of all the other games need not be read."""
    return () if union.base is Task else all_members(union)


def _with_extras(old: Any, new: Any) -> Any:
    """Copy the attributes that are not fields too. They may refer to parts of the record."""
    pairs = list(_copied_parts(old, new))
    copies = {id(part): copy for part, copy in pairs}
    for part, copy in pairs:
        if copy is not part and attrs.has(type(part)):
            for name, value in construction_of(type(part)).extras(part).items():
                with suppress(TypeError):  # A lock or a file is shared.
                    value = deepcopy(value, copies)
                object.__setattr__(copy, name, value)
    return new


def _copied_parts(old: Any, new: Any) -> Iterator[tuple[Any, Any]]:
    yield old, new
    if new is not old:
        for pair in zip(children(old), children(new), strict=True):
            yield from _copied_parts(*pair)


def _expression(shape: Shape, source: str) -> str:
    if _can_share(shape):
        return source
    match shape:
        case Many(_, inner) | Keyed(_, inner) if _can_share(inner):
            return f"{source}.copy()"
        case Many(kind, Many(held, inner)) if kind is list and _can_share(inner):
            return f"[*map({held.__name__}.copy, {source})]"
        case Many(kind, inner) if kind is list:
            return f"[{_expression(inner, 'item')} for item in {source}]"
    return f"copiers[type({source})]({source})"
