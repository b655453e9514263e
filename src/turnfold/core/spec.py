"""A game's declarations, gathered and checked once, when the game is first used.

Each refusal names the class and the field, and says how to mend it.
"""

import sys
import typing
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

import attrs

from turnfold.core.annotations import type_arguments, values_in
from turnfold.core.codec.checks import check_records, check_stored, check_tags
from turnfold.core.codec.copying import copier, forget_copiers
from turnfold.core.codec.decoding import Decoders, Mode
from turnfold.core.codec.shapes import (
    Many,
    MaybeHidden,
    OneOf,
    Record,
    Row,
    Shape,
    TaggedUnion,
    generic_advice,
    record_of,
)
from turnfold.core.codec.tagged_unions import TaggedUnions
from turnfold.core.codec.traversal import Members, data_kinds, holds_card, parts, walk_all
from turnfold.core.declarations import check_game, check_part, fault_in_words, later_hooks
from turnfold.core.errors import SetupError
from turnfold.core.flow.records import Paused, Task
from turnfold.core.game import Game
from turnfold.core.memo import memo
from turnfold.core.records import Action, Event, MatchEnded
from turnfold.core.secrecy.audience import EVERYONE, Who, names_in


class GameSpec:
    """All that the engine derives from a game's class."""

    def __init__(self, cls: type[Game[Any]]) -> None:
        check_game(cls)
        self.name = cls.name
        self.classes = [each for each in cls.__mro__ if Game in each.__mro__[1:]]
        """The game's class, and those of the games that it extends."""
        found = list(dict.fromkeys(_parts(cls, self.classes)))
        for part in found:
            check_part(part)
        self.state = record_of(_state_class(cls))
        if any(field.shape == Many(tuple, TaggedUnion(Task)) for field in self.state.fields):
            found = list(dict.fromkeys([*found, Paused]))
        self.options = record_of(type(cls.options))
        self.actions = tuple(record_of(part) for part in found if issubclass(part, Action))
        self.events = tuple(
            record_of(part) for part in [*found, MatchEnded] if issubclass(part, Event)
        )
        stored = (*self.actions, *self.events, self.options)
        modules = [part for part in cls.parts if isinstance(part, ModuleType)]
        self.unions = TaggedUnions([*self.classes, *modules], stored, self.state)
        self._check(stored)
        self.shapes = walk_all([self.state, *stored], self.unions.members)
        """Every shape that the game uses."""
        self.event_types = frozenset(event.cls for event in self.events) - {MatchEnded}
        self.action_types = frozenset(action.cls for action in self.actions)
        if any(isinstance(shape, TaggedUnion) for shape in self.shapes):
            forget_copiers()
        self.copy = copier(self.state.cls)
        self.stored = Decoders(self.unions, Mode.STORED)
        self.seen = Decoders(self.unions, Mode.MARKERS)
        self.input = Decoders(self.unions, Mode.INPUT)
        self.unchecked = Decoders(self.unions, Mode.UNCHECKED)
        self.unchecked_seen = Decoders(self.unions, Mode.UNCHECKED | Mode.MARKERS)
        self.fault_in_words = fault_in_words(cls)
        self.hooks = later_hooks(cls)
        """Call a hook that is newer than the first release only if its name is here."""
        self.moves_compete = _moves_compete(cls) if "moves_compete" in self.hooks else None
        self.has_forms = any(field.is_open for action in self.actions for field in action.fields)

    def _check(self, stored: tuple[Record, ...]) -> None:
        if not self.actions:
            raise SetupError("it has no actions; list them, or their module, in `parts`")
        if len(self.events) == 1:
            raise SetupError("it has no events; list them, or their module, in `parts`")
        if self.state.frozen:
            raise SetupError(f"events change {self.state.cls.__name__}, so give it @define")
        check_tags((*self.actions, *self.events))
        check_stored(stored, self.unions.own)
        check_records((*stored, self.state), self.unions.own)
        for event in self.events:
            if event.cls is not Paused:  # A flow game checks its tasks itself.
                _check_audiences(event, self.unions.members)


@memo
def spec_of(cls: type[Game[Any]]) -> GameSpec:
    try:
        return GameSpec(cls)
    except SetupError as error:
        raise SetupError(f"the game {cls.__name__} cannot load: {error}") from None


def _moves_compete(cls: type[Game[Any]]) -> Callable[[Game[Any], Any], bool] | None:
    """The game's hook, or None if its moves never compete. `moves_compete = True` means always."""
    hook: object = cls.moves_compete
    if hook is False:
        return None
    return lambda game, view: hook is True or game.moves_compete(view)


def _state_class(cls: type) -> type:
    for state in type_arguments(cls, Game).values():
        if isinstance(origin := typing.get_origin(state), type) and attrs.has(origin):
            raise SetupError(generic_advice(origin))
        if isinstance(state, type) and state not in (Any, dict, list):
            return state
    raise SetupError(f"name its state class, an attrs one, as in class {cls.__name__}(Game[Table])")


def _parts(cls: type[Game[Any]], games: list[type]) -> Iterator[type]:
    for part in cls.parts or [sys.modules[each.__module__] for each in games]:
        if not isinstance(part, ModuleType):
            yield part
            continue
        for found in values_in(part):
            is_part = isinstance(found, type) and issubclass(found, (Action, Event))
            if is_part and found not in (Action, Event, MatchEnded):
                yield found


def _check_audiences(event: Record, members: Members) -> None:
    cls: Any = event.cls
    if "private_to" in attrs.fields_dict(cls):
        raise SetupError(
            f"{cls.__name__}.private_to is a setting, not a field; drop its annotation"
        )
    if cls.private_to is not None:
        _check_who(cls.private_to, event, f"{cls.__name__}.private_to", members)
    for field, declared in zip(event.fields, attrs.fields(cls), strict=True):
        place = f"{cls.__name__}.{field.name}"
        if declared.validator or declared.converter:
            raise SetupError(f"{place}: an event records a fact; check and convert in decide")
        if field.audience is None and holds_card(field.shape, members):
            raise SetupError(
                f"{place} holds a card, so say who sees it: "
                '= seen_by(EVERYONE), seen_by(NOBODY) or seen_by("seat")'
            )
        is_public = field.audience is None or field.audience.face is EVERYONE
        if is_public and _may_be_hidden(field.shape):
            raise SetupError(f'{place}: Secret hides nothing on an event; write = seen_by("seat")')
        for who in field.audience or ():
            _check_who(who, event, place, members)


def _may_be_hidden(shape: Shape) -> bool:
    """Whether the value itself, or each item of it, may be hidden."""
    if isinstance(shape, (Many, Row, OneOf)):
        return any(map(_may_be_hidden, parts(shape)))
    return isinstance(shape, MaybeHidden)


def _check_who(who: Who, event: Record, place: str, members: Members) -> None:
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
        elif holds_card(shapes[name], members) or not data_kinds(shapes[name]) & {int, list}:
            raise SetupError(f"{place}: the audience {name!r} does not hold a seat")
