"""Read-only proxies for the parts of a state, which pass all that is read through a `Reader`.

They follow the state as events change it. They are not real lists, tuples or dicts, whose items
Python's own functions can take without calling any method.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, Protocol

from turnfold.core.codec.construction import construction_of
from turnfold.core.codec.shapes import record_of
from turnfold.core.memo import memo
from turnfold.core.piles import Hand, Pile
from turnfold.core.secrecy.hidden import Hidden


class Reader(Protocol):
    def read(self, value: Any) -> Any:
        """What the rules get in place of this part of the state."""

    def read_card(self, card: Any) -> Any:
        """The same for a card in a `Pile` or a `Hand`."""

    def read_extra(self, record: Any, name: str) -> Any:
        """The same for an attribute that is not a field."""


def proxy_for(target: Any, reader: Reader) -> Any:
    """The target is a list, a tuple, a dict, a `Pile`, a `Hand` or a record."""
    cls: type = type(target)
    if container := _container_proxy(cls):
        return container(target, reader)
    return _record_proxy(cls, *construction_of(cls).extras(target))(target, reader)


def copy_fields(copy: Any, record: Any, convert: Callable[[Any], Any]) -> Any:
    """Set each field of the copy from the record's, with no validator or converter run."""
    for field in record_of(type(copy)).fields:
        object.__setattr__(copy, field.name, convert(getattr(record, field.name)))
    return copy


class _Container:
    """What a subclass does not answer item by item is asked of a copy, which reads every item."""

    def __init__(self, target: Any, reader: Reader) -> None:
        self._target = target
        self._reader = reader

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return type(self._target)

    def real_copy(self) -> Any:
        return type(self._target)(self)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.real_copy(), name)

    def __len__(self) -> int:
        return len(self._target)

    def __getitem__(self, key: Any) -> Any:
        found = self._target[key]
        if isinstance(key, slice):
            return type(found)(map(self._read, found))
        return self._read(found)

    def __iter__(self) -> Iterator[Any]:
        return map(self._read, self._target)

    def __reversed__(self) -> Iterator[Any]:
        return map(self._read, reversed(self._target))

    def _read(self, item: Any) -> Any:
        return self._reader.read(item)


def _on_a_copy(name: str) -> Callable[..., Any]:
    def method(self: _Container, *others: Any) -> Any:
        ours = self.real_copy()
        theirs = [each.real_copy() if isinstance(each, _Container) else each for each in others]
        return theirs[0] + ours if name == "__radd__" else getattr(ours, name)(*theirs)

    return method


_ON_A_COPY = "eq ne lt le gt ge hash add radd mul rmul or ror repr reduce_ex"
for _name in _ON_A_COPY.split():
    setattr(_Container, f"__{_name}__", _on_a_copy(f"__{_name}__"))


class _Sequence(_Container, Sequence[Any]):
    pass


class _Dict(_Container, Mapping[Any, Any]):
    def __contains__(self, key: object) -> bool:
        return key in self._target


class _Cards(_Container):
    def __contains__(self, card: object) -> bool:
        known = [each for each in self._target if not isinstance(each, Hidden)]
        return card in known or card in self.real_copy()

    def _read(self, item: Any) -> Any:
        return self._reader.read_card(item)


class _Pile(_Cards):
    @property
    def top(self) -> Any:
        return self[0]


class _Hand(_Cards):
    def __iter__(self) -> Iterator[Any]:
        """Every card is read first, since a hidden one may sort before those that are known."""
        return iter([*super().__iter__()])


_CONTAINERS = {list: _Sequence, tuple: _Sequence, dict: _Dict, Pile: _Pile, Hand: _Hand}


@memo
def _container_proxy(cls: type) -> Any:
    return next(filter(None, map(_CONTAINERS.get, cls.__mro__)), None)


@memo
def _record_proxy(cls: type, *extras: str) -> Any:
    """A subclass, so that the record's own methods read its fields through the proxy too."""

    def start(self: Any, target: Any, reader: Reader) -> None:
        object.__setattr__(self, "proxied", (target, reader, {}))

    def read_field(name: str, self: Any) -> Any:
        target, reader, _ = self.proxied
        return reader.read(getattr(target, name))

    def read_extra(name: str, self: Any) -> Any:
        target, reader, _ = self.proxied
        return reader.read_extra(target, name)

    def read_cached(name: str, self: Any) -> Any:
        """A `cached_property` itself would ask for `__dict__`, which reads every field."""
        _, _, cache = self.proxied
        if name not in cache:
            cache[name] = getattr(cls, name).func(self)
        return cache[name]

    def copy(self: Any) -> Any:
        return copy_fields(object.__new__(cls), self, lambda value: value)

    getters = {
        **{it: read_cached for it in dir(cls) if isinstance(getattr(cls, it, 0), cached_property)},
        **dict.fromkeys(extras, read_extra),
        **{field.name: read_field for field in record_of(cls).fields},
    }
    namespace = {name: property(partial(get, name)) for name, get in getters.items()} | {
        "__slots__": ("proxied",),
        "__init__": start,
        "__class__": property(lambda self: cls),
        "__dict__": property(lambda self: vars(copy(self))),
        "__reduce_ex__": lambda self, protocol: copy(self).__reduce_ex__(protocol),
    }
    return type(cls)(cls.__name__, (cls,), namespace)
