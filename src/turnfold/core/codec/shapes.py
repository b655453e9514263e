"""An author's annotations, read once into a small tree.

Copying, decoding, redaction, sampling and schemas all work from this tree, so they agree on what
a type means. An annotation that could not survive a save exactly is refused here.
"""

import types
import typing
from collections.abc import Iterator
from enum import Enum
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias

import attrs

from turnfold.core.errors import SetupError
from turnfold.core.memo import memo
from turnfold.core.piles import Hand, Pile
from turnfold.core.records import Tagged
from turnfold.core.seats import IS_SEAT
from turnfold.core.secrecy.audience import EVERYONE, Audience, audience_of
from turnfold.core.secrecy.hidden import MAY_BE_HIDDEN, Card


class Scalar(NamedTuple):
    """None, a bool, an int, a float, a str, or a subclass of int or str."""

    cls: type
    is_seat: bool = False


class Choice(NamedTuple):
    """An enum, or a `Literal` (which has no `cls`)."""

    cls: type[Enum] | None
    values: tuple[Any, ...]


class Many(NamedTuple):
    """A tuple of any length, a list, a `Pile` or a `Hand`."""

    kind: type
    item: "Shape"


class Row(NamedTuple):
    """A tuple of fixed length."""

    items: tuple["Shape", ...]


class Keyed(NamedTuple):
    """A dict."""

    key: "Shape"
    value: "Shape"


class OneOf(NamedTuple):
    members: tuple["Shape", ...]


class MaybeHidden(NamedTuple):
    """A place where a view may hold a `Hidden`."""

    inner: "Shape"


class TaggedUnion(NamedTuple):
    """A `Tagged` class and its subclasses, to which an expansion may add."""

    base: type[Tagged]

    @property
    def members(self) -> tuple["Record", ...]:
        subclasses = sorted(set(_subclasses(self.base)), key=lambda cls: cls.tag)
        return tuple(record_of(cls) for cls in subclasses or [self.base])


class Field(NamedTuple):
    name: str
    shape: "Shape"
    required: bool
    audience: Audience | None


class Record:
    """An attrs class. Its fields are read on first use, so a class may refer to itself."""

    def __init__(self, cls: type) -> None:
        self.cls = cls
        self.tag = cls.tag if issubclass(cls, Tagged) else None
        self.frozen = getattr(cls.__setattr__, "__name__", "") == "_frozen_setattrs"

    @cached_property
    def fields(self) -> tuple[Field, ...]:
        try:
            hints = typing.get_type_hints(self.cls, include_extras=True)
        except NameError as error:
            raise SetupError(
                f"{self.cls.__name__}: {error}; define the class at the top level of its module"
            ) from None
        return tuple(self._field(each, hints.get(each.name)) for each in attrs.fields(self.cls))

    def _field(self, field: "attrs.Attribute[Any]", hint: Any) -> Field:
        try:
            if not field.init or field.name.startswith("_") or not field.eq:
                raise SetupError("make it an ordinary field: public, in __init__ and compared")
            if field.alias != field.name:
                raise SetupError("a field has one name, in code and in a save; drop its alias")
            if field.name in ("type", "tag") and self.tag:
                raise SetupError(f"the name {field.name!r} is taken by the tag; choose another")
            if hint is None or type(hint) is type(attrs.field()):
                raise SetupError('give it a type, as in card: Rank = seen_by("seat")')
            shape = shape_of(hint)
        except SetupError as error:
            raise SetupError(f"{self.cls.__name__}.{field.name}: {error}") from None
        audience = audience_of(field)
        if audience and audience.face is not EVERYONE:
            shape = _allow_hidden(shape)
        return Field(field.name, shape, field.default is attrs.NOTHING, audience)


Shape: TypeAlias = Scalar | Choice | Many | Row | Keyed | OneOf | MaybeHidden | TaggedUnion | Record


@memo
def record_of(cls: type) -> Record:
    if "__attrs_attrs__" not in vars(cls):
        raise SetupError(f"{cls.__name__} needs attrs' @frozen, or @define if it is to change")
    return Record(cls)


def shape_of(hint: Any) -> Shape:
    origin, args = typing.get_origin(hint), typing.get_args(hint)
    if (origin or hint) in (tuple, list, dict, Pile, Hand) and not args:
        name = (origin or hint).__name__
        example = {"tuple": "int, ...", "dict": "str, int"}.get(name, "int")
        raise SetupError(f"say what the {name} holds, as in {name}[{example}]")
    if origin is Annotated:
        inner = Scalar(int, is_seat=True) if IS_SEAT in args[1:] else shape_of(args[0])
        return _allow_hidden(inner) if MAY_BE_HIDDEN in args[1:] else inner
    if origin in (typing.Union, types.UnionType):
        return OneOf(tuple(shape_of(arg) for arg in args))
    if origin is Literal:
        return _choice(None, args)
    if origin is tuple and args[-1:] != (...,):
        return Row(tuple(shape_of(arg) for arg in args))
    if origin in (tuple, list):
        return Many(origin, shape_of(args[0]))
    if origin in (Pile, Hand):
        return Many(origin, MaybeHidden(shape_of(args[0])))
    if origin is dict:
        return Keyed(shape_of(args[0]), shape_of(args[1]))
    if alias := getattr(hint, "__supertype__", None) or getattr(hint, "__value__", None):
        return shape_of(alias)  # A NewType, or a `type` statement.
    if isinstance(hint, type) and origin is None:
        if issubclass(hint, Enum):
            return _choice(hint, tuple(hint))
        if hint in (types.NoneType, bool, float) or issubclass(hint, (int, str)):
            return Scalar(hint)
        if issubclass(hint, Tagged):
            return TaggedUnion(hint)
        if attrs.has(hint):
            return record_of(hint)
    if (origin or hint) in (set, frozenset):
        raise SetupError("a set has no fixed order; use a tuple or a Hand")
    raise SetupError(
        f"{getattr(hint, '__name__', hint)} cannot be saved exactly; use int, str, bool, float, an "
        "enum, an attrs class, or tuple[...], list[...], dict[...], Pile[...] or Hand[...] of these"
    )


def plain_value(choice: Any) -> Any:
    """What stands for one of a `Choice`'s values in data."""
    return choice.value if isinstance(choice, Enum) else choice


def parts(shape: Shape) -> tuple[Shape, ...]:
    """The shapes directly inside this one."""
    match shape:
        case Record():
            return tuple(field.shape for field in shape.fields)
        case OneOf() | TaggedUnion():
            return shape.members
        case Many(_, inner) | MaybeHidden(inner):
            return (inner,)
        case Row(items):
            return items
        case Keyed(key, value):
            return key, value
    return ()


def walk(shape: Shape, seen: set[Record] | None = None) -> Iterator[Shape]:
    """This shape and all within it, each record once."""
    seen = set() if seen is None else seen
    if isinstance(shape, Record):
        if shape in seen:
            return
        seen.add(shape)
    yield shape
    for part in parts(shape):
        yield from walk(part, seen)


def is_immutable(shape: Shape) -> bool:
    return not any(
        isinstance(part, Keyed)
        or (isinstance(part, Many) and part.kind is not tuple)
        or (isinstance(part, Record) and not part.frozen)
        for part in walk(shape)
    )


def classes_in(shape: Shape) -> tuple[type, ...]:
    """The classes of the values that may stand in a place of this shape."""
    match shape:
        case Scalar(cls):
            return (cls,)
        case Choice(_, values):
            return tuple(dict.fromkeys(map(type, values)))
        case Record():
            return (shape.cls,)
        case OneOf() | TaggedUnion():
            return tuple(cls for member in shape.members for cls in classes_in(member))
        case Many(kind, _):
            return (kind,)
        case Keyed():
            return (dict,)
        case MaybeHidden(inner):
            return classes_in(inner)
    return (tuple,)


def holds_card(shape: Shape) -> bool:
    return any(
        isinstance(part, (Scalar, Choice, Record)) and issubclass(part.cls or object, Card)
        for part in walk(shape)
    )


def overrides(cls: type, method: str) -> bool:
    """Whether the class has a better method of this name than `object`'s."""
    return any(method in vars(each) for each in cls.__mro__[:-1])


def _choice(cls: type[Enum] | None, values: tuple[Any, ...]) -> Choice:
    if not all(type(plain_value(value)) in (str, int, bool) for value in values):
        raise SetupError("the values of an enum or a Literal must be text or whole numbers")
    return Choice(cls, values)


def _allow_hidden(shape: Shape) -> Shape:
    match shape:
        case MaybeHidden():
            return shape
        case Many(kind, item):
            return Many(kind, _allow_hidden(item))
        case Row(items):
            return Row(tuple(_allow_hidden(item) for item in items))
    return MaybeHidden(shape)


def _subclasses(cls: type[Tagged]) -> Iterator[type[Tagged]]:
    for subclass in cls.__subclasses__():
        # attrs replaces a class to give it slots, and the original lingers with no fields.
        if "__attrs_attrs__" in vars(subclass):
            yield subclass
        yield from _subclasses(subclass)
