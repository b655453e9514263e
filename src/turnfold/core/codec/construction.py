"""Making a record from the values of its fields.

A caller's input goes through the class's `__init__`. A value that was stored has been through it
already, so it is rebuilt: converters and hooks may restore classes and set other attributes, but
each field ends with the data that was stored.
"""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from copy import deepcopy
from functools import cached_property, partial
from inspect import ismemberdescriptor
from typing import Any, TypeVar

import attrs

from turnfold.core.annotations import signature_of
from turnfold.core.codec.codegen import compiled
from turnfold.core.codec.encoding import exact_key, to_data
from turnfold.core.codec.shapes import record_of
from turnfold.core.codec.traversal import holds_marker
from turnfold.core.memo import lazy_property, memo
from turnfold.core.piles import Hand, Pile

T = TypeVar("T")

HASH_CACHE = "_attrs_cached_hash"

_put = object.__setattr__


class Construction:
    """What an attrs class does when it is made, besides storing its fields."""

    def __init__(self, cls: Any, is_checked: bool = True) -> None:
        """Unless `is_checked`, a record is made even if a validator or a hook refuses it."""
        self._cls, self._is_checked = cls, is_checked
        self._fields: dict[str, Any] = attrs.fields_dict(cls)
        self._extra_slots = [
            name
            for base in cls.__mro__
            if "__attrs_attrs__" not in vars(base)
            for name, member in vars(base).items()
            if ismemberdescriptor(member) and name not in self._fields
        ]
        self.allows_extras = bool(cls.__dictoffset__ or self._extra_slots)
        """Whether an instance can have attributes that are not fields."""
        self.has_own_init = "__attrs_init__" in vars(cls) or cls.__new__ is not object.__new__
        self.init_takes_fields = not self.has_own_init or _accepts(cls, self._fields)
        self.has_hooks = (
            hasattr(cls, "__attrs_pre_init__")
            or hasattr(cls, "__attrs_post_init__")
            or (self.has_own_init and (self.allows_extras or self.init_takes_fields))
        )
        hash_code = getattr(cls.__hash__, "__code__", None)
        self.caches_hash = hash_code is not None and HASH_CACHE in hash_code.co_names

    def make(self, given: Mapping[str, Any]) -> Any:
        """A record from a caller's input."""
        if self.init_takes_fields and self._is_checked:
            return self._cls(**given)
        return self._initialize(given, given)

    def evolve(self, old: Any, given: Mapping[str, Any]) -> Any:
        """`attrs.evolve`, but the fields that are kept are not converted a second time."""
        kept = _values_of(old)
        new = self._initialize({**kept, **given}, given)
        if self.has_hooks or self.has_own_init:
            # A hook may adapt a kept field to a given one. It may not just change it once more.
            again = self._initialize(kept, ())
            for name in kept.keys() - given.keys():
                if exact_key(getattr(again, name)) != exact_key(kept[name]):
                    _put(new, name, kept[name])
        return new

    def rebuild(self, stored: Mapping[str, Any]) -> Any:
        """A record with these very values. A field that is left out gets its default."""
        stored = {name: _restore_class(self._fields[name], value) for name, value in stored.items()}
        if not self.has_hooks:
            return self._initialize(stored, ())
        copies = {name: _copy_if_mutable(value) for name, value in stored.items()}
        record = self._initialize(copies, ())
        changed = [
            name
            for name, value in stored.items()
            if (now := getattr(record, name)) is not value and to_data(now) != to_data(value)
        ]
        for name in changed:
            _put(record, name, stored[name])
        is_frozen = changed and record_of(self._cls).frozen
        if is_frozen and self.extras(record) and not holds_marker(record):
            raise ValueError(
                f"{self._cls.__name__} changes {changed[0]} whenever it is made, so its other "
                "attributes cannot be worked out again; change it in a converter"
            )
        return record

    @lazy_property
    def rebuild_whole(self) -> Callable[[Mapping[str, Any]], Any]:
        """`rebuild`, and quicker, for when no field is left out."""
        values = [f"stored[{name!r}]" for name in self._fields]
        return self.compile_rebuild("stored", [], values, {})

    def compile_rebuild(
        self, parameters: str, lines: list[str], values: list[str], scope: Mapping[str, Any]
    ) -> Callable[..., Any]:
        """Runs the lines, and then rebuilds a record from an expression for each field."""
        names = {**scope, "cls": self._cls, "blank": object.__new__, "put": _put}
        by_name = dict(zip(self._fields, values, strict=True))
        if self.has_hooks:
            stored = ", ".join(f"{name!r}: {value}" for name, value in by_name.items())
            names["rebuild"] = self.rebuild
            return compiled(parameters, [*lines, f"return rebuild({{{stored}}})"], names)
        if self.caches_hash:
            by_name[HASH_CACHE] = "None"
        lines = [*lines, "record = blank(cls)"]
        for at, (name, value) in enumerate(by_name.items()):
            if name in self._fields and self._fields[name].converter:
                names[f"restore_class_{at}"] = partial(_restore_class, self._fields[name])
                value = f"restore_class_{at}({value})"
            slot: Any = getattr(self._cls, name, None)
            if ismemberdescriptor(slot):
                names[f"put_{at}"] = slot.__set__
                lines.append(f"put_{at}(record, {value})")
            else:
                lines.append(f"put(record, {name!r}, {value})")
        if self._is_checked and any(field.validator for field in self._fields.values()):
            names["validate"] = self._validate
            lines.append("validate(record)")
        return compiled(parameters, [*lines, "return record"], names)

    def extras(self, record: object) -> dict[str, Any]:
        """Its attributes that are neither fields nor caches."""
        if not self.allows_extras:
            return {}
        names = [*getattr(record, "__dict__", ()), *self._extra_slots]
        return {
            name: getattr(record, name)
            for name in names
            if name not in self._fields
            and name != HASH_CACHE
            and not isinstance(getattr(self._cls, name, None), cached_property)
            and hasattr(record, name)
        }

    def _initialize(self, values: Mapping[str, Any], unconverted: Collection[str]) -> Any:
        """What the `__init__` of attrs does, but with converters only for these and defaults."""
        cls, fields = self._cls, self._fields.values()
        if self.has_own_init and self.init_takes_fields:
            try:
                return cls(**values)
            except Exception:
                if self._must_pass(values):
                    raise
        record = object.__new__(cls)
        if pre_init := getattr(record, "__attrs_pre_init__", None):
            given = [(it, values.get(it.name, it.default)) for it in fields]
            given = given if signature_of(pre_init).parameters else []
            named = {field.name: value for field, value in given if field.kw_only}
            placed = [value for field, value in given if not field.kw_only]
            self._call_hook(values, partial(pre_init, *placed, **named))
        for field in fields:
            value = values[field.name] if field.name in values else _default(field, record)
            if field.converter and (field.name in unconverted or field.name not in values):
                value = _convert(field, record, value)
            _put(record, field.name, value)
        if self.caches_hash:
            _put(record, HASH_CACHE, None)
        self._validate(record)
        if post_init := getattr(record, "__attrs_post_init__", None):
            self._call_hook(values, post_init)
        return record

    def _validate(self, record: Any) -> None:
        self._call_hook(record, lambda: attrs.validate(record))

    def _call_hook(self, values: object, hook: Callable[[], object]) -> None:
        try:
            hook()
        except Exception:
            if self._must_pass(values):
                raise

    def _must_pass(self, values: object) -> bool:
        """A class's checks are written for true values, so they may fail on those of a view."""
        return self._is_checked and not holds_marker(values)


@memo
def construction_of(cls: type, is_checked: bool = True) -> Construction:
    return Construction(cls, is_checked)


def replace(record: T, name: str, value: object) -> T:
    """A record like this one, but with this very value in one field."""
    new: T = construction_of(type(record)).rebuild_whole(_values_of(record) | {name: value})
    return new


def reason(error: Exception) -> str:
    """The validators of attrs give their message, and then the objects that it is about."""
    has_more = len(error.args) > 1 and isinstance(error.args[0], str)
    return str(error.args[0] if has_more else error) or type(error).__name__


def _values_of(record: Any) -> dict[str, Any]:
    return {field.name: getattr(record, field.name) for field in attrs.fields(type(record))}


def _accepts(cls: Any, names: Collection[str]) -> bool:
    try:
        signature_of(cls).bind(**dict.fromkeys(names))
    except (TypeError, ValueError):
        return False
    return True


def _default(field: Any, record: object) -> Any:
    default = field.default
    if not isinstance(default, attrs.Factory):  # type: ignore[arg-type]
        return default
    return default.factory(record) if default.takes_self else default.factory()


def _convert(field: Any, record: object, value: object) -> Any:
    converter: Any = field.converter
    if not hasattr(converter, "takes_self"):
        return converter(value)
    more = [record] * converter.takes_self + [field] * converter.takes_field
    return converter.converter(value, *more)


def _restore_class(field: Any, value: object) -> Any:
    """Data does not keep the class in `suit: str = field(converter=Suit)`, so it is put back."""
    if field.converter and type(value) is not field.converter:
        with suppress(Exception):
            if to_data(converted := _convert(field, None, value)) == to_data(value):
                return converted
    return value


def _copy_if_mutable(value: object) -> Any:
    """A hook may change a list in place, and the stored one must outlast that."""
    cls: type = type(value)
    is_mutable = cls in (list, dict, Pile, Hand) or (attrs.has(cls) and not record_of(cls).frozen)
    return deepcopy(value) if is_mutable else value
