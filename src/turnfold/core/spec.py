"""A game's declarations, gathered and checked once, when the game is first used.

Each refusal names the class and the field, and says how to mend it.
"""

import re
import sys
import typing
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

import attrs

from turnfold.core.codec.copying import copier
from turnfold.core.codec.decoding import data_kinds, tagged
from turnfold.core.codec.shapes import (
    Choice,
    Keyed,
    Many,
    MaybeHidden,
    OneOf,
    Record,
    Row,
    Shape,
    TaggedUnion,
    classes_in,
    holds_card,
    is_immutable,
    overrides,
    parts,
    record_of,
    walk,
)
from turnfold.core.declarations import check_game, check_part, ignored_hooks
from turnfold.core.errors import SetupError
from turnfold.core.game import Game
from turnfold.core.memo import memo
from turnfold.core.piles import Hand, Pile
from turnfold.core.records import Action, Event, MatchEnded
from turnfold.core.secrecy.audience import EVERYONE, Who, names_in


class GameSpec:
    """All that the engine derives from a game's class."""

    def __init__(self, cls: type[Game[Any]]) -> None:
        check_game(cls)
        self.name = cls.name
        found = list(dict.fromkeys(_parts(cls)))
        for part in found:
            check_part(part)
        self.state = record_of(_state_class(cls))
        self.options = record_of(type(cls.options))
        self.actions = tuple(record_of(part) for part in found if issubclass(part, Action))
        self.events = tuple(
            record_of(part) for part in [*found, MatchEnded] if issubclass(part, Event)
        )
        self._check()
        self.event_types = frozenset(event.cls for event in self.events) - {MatchEnded}
        self.action_types = frozenset(action.cls for action in self.actions)
        self.copy = copier(self.state.cls)
        self.decode_action = tagged(lambda: self.actions)
        self.decode_event = tagged(lambda: self.events)
        self.decode_seen_event = tagged(lambda: self.events, markers=True)
        self.moves_compete = _moves_compete(cls)

    def _check(self) -> None:
        if not self.actions:
            raise SetupError("it has no actions; list them, or their module, in `parts`")
        if len(self.events) == 1:
            raise SetupError("it has no events; list them, or their module, in `parts`")
        if self.state.frozen:
            raise SetupError(f"events change {self.state.cls.__name__}, so give it @define")
        _check_tags((*self.actions, *self.events))
        for record in (*self.actions, *self.events, self.options):
            _check_immutable(record)
        seen: set[Record] = set()
        for root in (*self.events, *self.actions, self.state, self.options):
            for shape in walk(root, seen):
                if isinstance(shape, Record):
                    _check_record(shape)
        for event in self.events:
            _check_audiences(event)


@memo
def spec_of(cls: type[Game[Any]]) -> GameSpec:
    try:
        return GameSpec(cls)
    except SetupError as error:
        raise SetupError(f"the game {cls.__name__} cannot load: {error}") from None


def _moves_compete(cls: type[Game[Any]]) -> Callable[[Game[Any], Any], bool] | None:
    """The game's hook, or None if its moves never compete. `moves_compete = True` means always."""
    hook: object = cls.moves_compete
    if hook is False or hook is Game.moves_compete or "moves_compete" in ignored_hooks(cls):
        return None
    return lambda game, view: hook is True or game.moves_compete(view)


def _state_class(cls: type) -> type:
    for ancestor in cls.__mro__:
        for base in vars(ancestor).get("__orig_bases__", ()):
            state = base.__args__[0] if typing.get_origin(base) is Game else None
            if isinstance(state, type) and state not in (Any, dict, list):
                return state
    raise SetupError(f"name its state class, an attrs one, as in class {cls.__name__}(Game[Table])")


def _parts(cls: type[Game[Any]]) -> Iterator[type]:
    homes = [sys.modules[each.__module__] for each in cls.__mro__ if Game in each.__mro__[1:]]
    for part in cls.parts or homes:
        if not isinstance(part, ModuleType):
            yield part
            continue
        for found in vars(part).values():
            is_part = isinstance(found, type) and issubclass(found, (Action, Event))
            if is_part and found not in (Action, Event, MatchEnded):
                yield found


def _check_tags(records: tuple[Record, ...]) -> None:
    owners = {"hidden": "the hidden marker"}
    for record in records:
        tag, name = str(record.tag), record.cls.__name__
        if not re.fullmatch(r"[a-z][a-z0-9_]*", tag):
            raise SetupError(f"{name} has the tag {tag!r}; set a `tag` in snake case")
        if tag in owners:
            raise SetupError(f"{name} and {owners[tag]} share the tag {tag!r}; rename one")
        owners[tag] = name


def _check_immutable(record: Record) -> None:
    name = record.cls.__name__
    if not record.frozen:
        raise SetupError(f"{name} must not change once made, so give it @frozen")
    for field in record.fields:
        if not is_immutable(field.shape):
            raise SetupError(
                f"{name}.{field.name} could be changed later; use tuples and @frozen classes"
            )


def _check_record(record: Record) -> None:
    if not overrides(record.cls, "__eq__"):
        raise SetupError(f"{record.cls.__name__} must compare by value; drop eq=False")
    for field in record.fields:
        place = f"{record.cls.__name__}.{field.name}"
        if field.audience and not issubclass(record.cls, Event):
            raise SetupError(f"{place}: seen_by works only on a field of an event itself")
        for shape in walk(field.shape):
            if problem := _problem_with(shape):
                raise SetupError(f"{place}: {problem}")


def _problem_with(shape: Shape) -> str | None:
    match shape:
        case Keyed(key, _) if data_kinds(key) not in ({str}, {int}):
            return "a dict's keys must be all text or all whole numbers"
        case Many(kind, item) if kind in (Pile, Hand) and not is_immutable(item):
            return f"what a {kind.__name__} holds must be @frozen"
        case Many(kind, item) if kind is Hand:
            for cls in classes_in(item):
                if not overrides(cls, "__lt__"):
                    return f"a Hand sorts its cards: make {cls.__name__} a StrEnum or order=True"
        case OneOf(members):
            kinds = [
                kind
                for member in members
                if not isinstance(member, (Choice, TaggedUnion))
                for kind in data_kinds(member)
            ]
            if len(kinds) != len(set(kinds)):
                return "the sides of this union look alike once saved; make them Tagged classes"
        case TaggedUnion():
            _check_tags(shape.members)
    return None


def _check_audiences(event: Record) -> None:
    cls: Any = event.cls
    if "private_to" in attrs.fields_dict(cls):
        raise SetupError(
            f"{cls.__name__}.private_to is a setting, not a field; drop its annotation"
        )
    if cls.private_to is not None:
        _check_who(cls.private_to, event, f"{cls.__name__}.private_to")
    for field, declared in zip(event.fields, attrs.fields(cls), strict=True):
        place = f"{cls.__name__}.{field.name}"
        if declared.validator or declared.converter:
            raise SetupError(f"{place}: an event records a fact; check and convert in decide")
        if field.audience is None and holds_card(field.shape):
            raise SetupError(
                f"{place} holds a card, so say who sees it: "
                '= seen_by(EVERYONE), seen_by(NOBODY) or seen_by("seat")'
            )
        is_public = field.audience is None or field.audience.face is EVERYONE
        if is_public and _may_be_hidden(field.shape):
            raise SetupError(f'{place}: Secret hides nothing on an event; write = seen_by("seat")')
        for who in field.audience or ():
            _check_who(who, event, place)


def _may_be_hidden(shape: Shape) -> bool:
    """Whether the value itself, or each item of it, may be hidden."""
    if isinstance(shape, (Many, Row, OneOf)):
        return any(map(_may_be_hidden, parts(shape)))
    return isinstance(shape, MaybeHidden)


def _check_who(who: Who, event: Record, place: str) -> None:
    shapes = {field.name: field.shape for field in event.fields}
    for name in names_in(who):
        if not isinstance(name, str) or not (name in shapes or hasattr(event.cls, name)):
            raise SetupError(
                f"{place}: the audience {name!r} must be the name of a field that holds a seat, "
                f"or a tuple of seats (fields: {', '.join(shapes)})"
            )
        if name not in shapes:
            if callable(getattr(event.cls, name)):
                raise SetupError(f"{place}: the audience {name!r} is a method; add @property")
        elif _may_be_hidden(shapes[name]):
            raise SetupError(
                f"{place}: the audience {name!r} is itself hidden; "
                "make it public, or hide the whole event with private_to"
            )
        elif holds_card(shapes[name]) or not data_kinds(shapes[name]) & {int, list}:
            raise SetupError(f"{place}: the audience {name!r} does not hold a seat")
