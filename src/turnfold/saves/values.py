"""From the data of one value back to the value, apart from any match."""

from typing import Any, TypeVar, cast

from attrs import frozen

from turnfold.catalog import find_game
from turnfold.core.codec.decoding import Decoder, decoder
from turnfold.core.codec.encoding import to_data
from turnfold.core.codec.plain import DataError, expected
from turnfold.core.codec.shapes import (
    Choice,
    Record,
    Scalar,
    Shape,
    TaggedUnion,
    record_of,
)
from turnfold.core.errors import MalformedAction, SaveError, SetupError, brief
from turnfold.core.game import Game
from turnfold.core.memo import memo
from turnfold.core.records import Action, Event, Step, Tagged, make_step
from turnfold.core.seats import Seat
from turnfold.core.spec import GameSpec, spec_of
from turnfold.saves.versions import check_version, upgraded

T = TypeVar("T")


def from_data(game: str | Game[Any] | type[Game[Any]], kind: type[T], data: object) -> T:
    """The inverse of `to_data`. `kind` is `Action`, `Event`, `Step` or one of the game's classes.

    Markers are accepted where a view or a log holds them.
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


@frozen
class _StepHead:
    index: int
    seat: Seat | None
    version: int = 1
    stacked: tuple[str, ...] = ()


def _step(game: Game[Any], data: Any) -> Step:
    """A step of an older version comes back upgraded, as it would from a save."""
    if type(data) is not dict:
        raise expected("an object", data)
    spec, action, events = spec_of(type(game)), data.pop("action", None), data.pop("events", None)
    head: _StepHead = decoder(record_of(_StepHead))(data)
    if head.index < 0:
        raise expected("a whole number from 0 up", head.index).under("index")
    check_version(head.version, game, "version")
    if type(events) is not list:
        raise expected("a list", events).under("events")

    def read(decode: Decoder, stored: Any, *path: str | int) -> list[Any]:
        try:
            return [decode(each) for each in upgraded(game, stored, head.version)]
        except DataError as error:
            raise error.under(*path) from None

    actions = [None] if action is None else read(spec.decode_action, action, "action")
    if len(actions) != 1:
        raise DataError("its upgrade must give exactly one action", "action")
    seen = [read(spec.decode_seen_event, each, "events", at) for at, each in enumerate(events)]
    is_upgraded = any(start >= head.version for start in game.upgrades)
    version = game.version if is_upgraded else head.version
    flat = tuple(event for some in seen for event in some)
    return make_step(head.index, head.seat, actions[0], flat, version, head.stacked)
