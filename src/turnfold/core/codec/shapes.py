"""An author's annotations, read once into a small tree.

Copying, decoding, redaction, sampling and schemas all work from this tree, so they agree on what
a type means. An annotation that could not survive a save exactly is refused here.
"""

import types
import typing
from collections.abc import Callable, Iterator
from enum import Enum, Flag
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias

import attrs

from turnfold.core.annotations import evaluate, own_annotations, substitute, type_arguments
from turnfold.core.errors import SetupError
from turnfold.core.memo import lazy_property, memo
from turnfold.core.piles import Hand, Pile
from turnfold.core.records import MAY_BE_BLANK, Action, Tagged
from turnfold.core.seats import IS_SEAT
from turnfold.core.secrecy.audience import EVERYONE, Audience, audience_of
from turnfold.core.secrecy.hidden import MAY_BE_HIDDEN


class Scalar(NamedTuple):
    """None, a bool, an int, a float, a str, or a subclass of int or str."""

    cls: type
    is_seat: bool = False


class Choice(NamedTuple):
    """An enum, or a `Literal` (which has no `cls`)."""

    cls: type[Enum] | None
    values: tuple[Any, ...]

    @property
    def is_flag(self) -> bool:
        """Whether the values may also be combined."""
        return issubclass(self.cls or object, Flag)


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
    def classes(self) -> list[type[Tagged]]:
        """Each attrs class that fits, in any game: the base first, and siblings oldest first."""
        return list(dict.fromkeys(_attrs_classes(self.base)))


class Field(NamedTuple):
    name: str
    shape: "Shape"
    required: bool
    audience: Audience | None
    is_open: bool


class Record:
    """An attrs class. Its fields are read on first use, so a class may refer to itself."""

    def __init__(self, cls: type) -> None:
        self.cls = cls
        self.tag = cls.tag if issubclass(cls, Tagged) else None
        self.frozen = getattr(cls.__setattr__, "__name__", "") == "_frozen_setattrs"

    @lazy_property
    def fields(self) -> tuple[Field, ...]:
        return tuple(map(self._field, attrs.fields(self.cls)))

    def _field(self, field: "attrs.Attribute[Any]") -> Field:
        try:
            if not field.init or field.name.startswith("_") or not field.eq:
                raise SetupError("make it an ordinary field: public, in __init__ and compared")
            if field.alias != field.name:
                raise SetupError("a field has one name, in code and in a save; drop its alias")
            if field.name in ("type", "tag") and self.tag:
                raise SetupError(f"the name {field.name!r} is taken by the tag; choose another")
            hint = self._hint(field)
            if is_open := MAY_BE_BLANK in getattr(hint, "__metadata__", ()):
                if not issubclass(self.cls, Action):
                    raise SetupError("only an action's field can be Open")
                if field.validator or field.converter:
                    raise SetupError("an Open field has no validator or converter; use why_not")
                inner, *marks = typing.get_args(hint)
                hint = Annotated[inner, None, *(mark for mark in marks if mark != MAY_BE_BLANK)]
            shape = shape_of(hint)
        except SetupError as error:
            raise SetupError(f"{self.cls.__name__}.{field.name}: {error}") from None
        audience = audience_of(field)
        if audience and audience.face is not EVERYONE:
            shape = _allow_hidden(shape)
        return Field(field.name, shape, field.default is attrs.NOTHING, audience, is_open)

    def _hint(self, field: "attrs.Attribute[Any]") -> Any:
        owners = (cls for cls in self.cls.__mro__ if field.name in own_annotations(cls))
        owner = next(owners, self.cls)
        written = own_annotations(owner).get(field.name, field.type or attrs.NOTHING)
        if written is attrs.NOTHING or type(written) is type(attrs.field()):
            raise SetupError('give it a type, as in card: Rank = seen_by("seat")')
        hint = _evaluated(lambda: evaluate(written, owner))
        return substitute(hint, type_arguments(self.cls, owner))


Shape: TypeAlias = Scalar | Choice | Many | Row | Keyed | OneOf | MaybeHidden | TaggedUnion | Record


@memo
def record_of(cls: type) -> Record:
    if "__attrs_attrs__" not in vars(cls):
        raise SetupError(f"{cls.__name__} needs attrs' @frozen, or @define if it is to change")
    return Record(cls)


def shape_of(hint: Any, aliases: tuple[Any, ...] = ()) -> Shape:
    """`aliases` are those of the `type` statements around this hint."""
    origin, args = typing.get_origin(hint), typing.get_args(hint)
    if (origin or hint) in (tuple, list, dict, Pile, Hand) and not args:
        name = (origin or hint).__name__
        example = {"tuple": "int, ...", "dict": "str, int"}.get(name, "int")
        raise SetupError(f"say what the {name} holds, as in {name}[{example}]")

    def of(inner: Any) -> Shape:
        return shape_of(inner, aliases)

    if origin is Annotated:
        if MAY_BE_BLANK in args[1:]:
            raise SetupError("Open goes round the whole type, as in Open[tuple[Kind, ...]]")
        inner = Scalar(int, is_seat=True) if IS_SEAT in args[1:] else of(args[0])
        return _allow_hidden(inner) if MAY_BE_HIDDEN in args[1:] else inner
    if origin in (typing.Union, types.UnionType):
        sides = [side.members if isinstance(side, OneOf) else (side,) for side in map(of, args)]
        distinct = {(member, repr(member)): member for side in sides for member in side}
        return OneOf(tuple(distinct.values()))
    if origin is Literal:
        return _choice(None, args)
    if origin is tuple and args[-1:] != (...,):
        return Row(tuple(map(of, args)))
    if origin in (tuple, list):
        return Many(origin, of(args[0]))
    if origin in (Pile, Hand):
        return Many(origin, MaybeHidden(of(args[0])))
    if origin is dict:
        return Keyed(of(args[0]), of(args[1]))
    if type(origin or hint).__name__ == "TypeAliasType":
        return _alias(origin or hint, args, aliases)
    if hasattr(hint, "__supertype__"):  # A NewType.
        return of(hint.__supertype__)
    if hint is None:
        return Scalar(types.NoneType)
    if isinstance(hint, type) and origin is None:
        if issubclass(hint, Enum):
            return _choice(hint, tuple(hint))
        if hint in (types.NoneType, bool, float) or issubclass(hint, (int, str)):
            return Scalar(hint)
        if issubclass(hint, Tagged):
            return TaggedUnion(hint)
        if attrs.has(hint):
            return record_of(hint)
    if isinstance(hint, _Resolved):
        return hint.shape
    raise SetupError(_why_refused(origin or hint))


def generic_advice(cls: type) -> str:
    name = cls.__name__
    return f"{name} is generic; use a subclass that gives its types, as in class Mine({name}[int])"


def _why_refused(hint: Any) -> str:
    if hint in (set, frozenset):
        return "a set has no fixed order; use a tuple or a Hand"
    if isinstance(hint, typing.TypeVar):
        return f"nothing says what the type variable {hint.__name__} stands for"
    if isinstance(hint, (str, typing.ForwardRef)):
        name = getattr(hint, "__forward_arg__", hint)
        return f"{name!r} is in quotes in a type alias; if it holds itself, use an attrs class"
    if isinstance(hint, type) and (attrs.has(hint) or issubclass(hint, Tagged)):
        return generic_advice(hint)
    return (
        f"{getattr(hint, '__name__', hint)} cannot be saved exactly; use int, str, bool, float, an "
        "enum, an attrs class, or tuple[...], list[...], dict[...], Pile[...] or Hand[...] of these"
    )


class _Resolved:
    """Stands in a hint for an alias's argument, which may use that alias without recursion."""

    def __init__(self, shape: Shape) -> None:
        self.shape = shape


def _alias(alias: Any, args: tuple[Any, ...], around: tuple[Any, ...]) -> Shape:
    if alias in around:
        raise SetupError(f"the type {alias.__name__} holds itself, which only an attrs class may")
    parameters = alias.__type_params__
    if not all(isinstance(each, typing.TypeVar) for each in parameters):
        raise SetupError(f"the type {alias.__name__} takes any number of types; write it out")
    given = {each: each.__default__ for each in parameters if getattr(each, "has_default", bool)()}
    given |= zip(parameters, [_Resolved(shape_of(arg, around)) for arg in args], strict=False)
    return shape_of(substitute(_evaluated(lambda: alias.__value__), given), (*around, alias))


def _evaluated(annotation: Callable[[], Any]) -> Any:
    try:
        return annotation()
    except NameError as error:
        raise SetupError(
            f"{error}; define the class at the top level of its module, "
            "or import it there outside TYPE_CHECKING"
        ) from None
    except Exception as error:
        raise SetupError(f"its type cannot be evaluated: {error}") from None


def plain_value(choice: Any) -> Any:
    """What stands for one of a `Choice`'s values in data."""
    return choice.value if isinstance(choice, Enum) else choice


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


def _attrs_classes(cls: type[Tagged]) -> Iterator[type[Tagged]]:
    # attrs replaces a class to give it slots, and the original lingers with no fields.
    if "__attrs_attrs__" in vars(cls):
        yield cls
    for subclass in cls.__subclasses__():
        yield from _attrs_classes(subclass)
