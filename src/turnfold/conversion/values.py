"""From the data of one value back to the value, apart from any match."""

from typing import Any, TypeVar, cast

from turnfold.catalog import find_game
from turnfold.core.codec.decoding import Decoder
from turnfold.core.codec.encoding import to_data
from turnfold.core.codec.plain import MAX_INT, DataError, as_json_int, expected
from turnfold.core.codec.shapes import (
    Choice,
    Record,
    Scalar,
    Shape,
    TaggedUnion,
)
from turnfold.core.errors import MalformedAction, SaveError, SetupError, brief
from turnfold.core.game import Game
from turnfold.core.memo import memo
from turnfold.core.records import Action, Event, Step, Tagged
from turnfold.core.spec import GameSpec, spec_of
from turnfold.saves.steps import decode_step

T = TypeVar("T")


def from_data(game: str | Game[Any] | type[Game[Any]], kind: type[T], data: object) -> T:
    """The inverse of `to_data`.

    `kind` is `Action`, `Event`, `Step` or a class of the game, such as its state class. Any other
    raises `SetupError`. `Hidden` markers are accepted where a view or a log holds them, and a step
    of an older version is upgraded. Bad data raises `SaveError` with the path to the fault, or for
    an action, what `Match.play` would raise.
    """
    rules = find_game(game)
    spec = spec_of(type(rules))
    if not isinstance(kind, type) or not is_kind_of(spec, kind):
        raise SetupError(
            f"kind is Action, Event, Step or a class of {spec.name}, "
            f"such as {spec.state.cls.__name__}, not {brief(kind)}"
        )
    try:
        plain = to_data(data)
        value: Any = _step(rules, plain) if kind is Step else _decoder(spec, kind)(plain)
    except (DataError, TypeError, RecursionError) as error:
        problem = "nested too deeply" if isinstance(error, RecursionError) else error
        if issubclass(kind, Action):
            raise MalformedAction(f"malformed action: {problem}") from None
        raise SaveError(f"malformed {kind.__name__}: {problem}") from None
    return cast(T, value)


def is_kind_of(spec: GameSpec, cls: type) -> bool:
    """Whether `from_data` takes this class for this game."""
    return cls is Step or cls in shapes_by_class(spec)


@memo
def shapes_by_class(spec: GameSpec) -> dict[type, Shape]:
    """The game's own classes, with the bases of its `Tagged` ones."""
    found: dict[type, Shape] = {}
    for shape in spec.shapes:
        match shape:
            case TaggedUnion(base):
                found[base] = shape
            case Record(cls=cls) if issubclass(cls, Tagged):
                bases = [it for it in cls.__mro__ if issubclass(it, Tagged) and it is not Tagged]
                found |= {base: TaggedUnion(base) for base in bases}
            case Record(cls=cls) | Scalar(cls) | Choice(type() as cls):
                if cls.__module__ != "builtins":
                    found[cls] = shape
    return found


@memo
def _decoder(spec: GameSpec, kind: type) -> Decoder:
    if issubclass(kind, (Action, Event)):
        parts = [part for part in (*spec.actions, *spec.events) if issubclass(part.cls, kind)]
        if parts:
            return (spec.stored if issubclass(kind, Action) else spec.seen).tagged(parts)
    return spec.seen.of(shapes_by_class(spec)[kind])


def _step(game: Game[Any], data: Any) -> Step:
    if type(data) is not dict:
        raise expected("an object", data)
    index = as_json_int(data.get("index"))
    if type(index) is not int or not 0 <= index <= MAX_INT:
        raise expected("a whole number from 0 up", index).under("index")
    return decode_step(data | {"index": index}, game)
