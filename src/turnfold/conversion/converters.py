"""Hooks that teach an app's own cattrs converter the types of its games."""

import types
import typing
from collections.abc import Callable
from enum import Enum
from typing import TYPE_CHECKING, Annotated, Any

from attrs import frozen

from turnfold.catalog import find_game
from turnfold.conversion.values import from_data, is_kind_of, shapes_by_class
from turnfold.core.codec.encoding import exact_key, to_data
from turnfold.core.codec.plain import DataError
from turnfold.core.codec.shapes import MaybeHidden, Scalar
from turnfold.core.errors import SaveError, SetupError, TurnfoldError, brief
from turnfold.core.game import Game
from turnfold.core.piles import Hand, Pile
from turnfold.core.secrecy.hidden import MAY_BE_HIDDEN, Card, Hidden
from turnfold.core.spec import spec_of

if TYPE_CHECKING:
    from cattrs import BaseConverter

_PLAIN = (str, int, bool, float, types.NoneType)


def configure_converter(
    converter: "BaseConverter", game: str | Game[Any] | type[Game[Any]]
) -> None:
    """Teach your cattrs converter a game's classes, in the data forms of `to_data`.

    It also learns `Step`, `Pile`, `Hand`, `Secret` and `Hidden`, and treats other types as before.
    Call this once for each game. Data that fits two of the games as an `Action`, `Event` or `Step`
    raises `SaveError`.
    """
    from cattrs import BaseConverter

    if not isinstance(converter, BaseConverter):
        raise SetupError(f"expected a cattrs converter and then a game, not {brief(converter)}")
    rules = find_game(game)
    # The converter itself remembers its games, so that a copy of it does too.
    earlier = getattr(converter.get_structure_hook(_Hooks), "__self__", None)
    games = earlier.games if isinstance(earlier, _Hooks) else ()
    hooks = _Hooks((*(each for each in games if type(each) is not type(rules)), rules))
    converter.register_structure_hook(_Hooks, hooks.structure)
    converter.register_structure_hook_func(hooks.handles, hooks.structure)
    converter.register_unstructure_hook_func(hooks.handles, to_data)
    converter.register_structure_hook_factory(_holds_markers, hooks.holder_structurer)
    converter.register_unstructure_hook_factory(_holds_markers, _holder_unstructurer)
    for cls in shapes_by_class(spec_of(type(rules))):
        if issubclass(cls, (str, int, Enum)):
            # cattrs has hooks for their bases, which come before any predicate.
            converter.register_structure_hook(cls, hooks.structure)
            converter.register_unstructure_hook(cls, to_data)


@frozen
class _Hooks:
    games: tuple[Any, ...]

    def handles(self, hint: Any) -> bool:
        """Whether it is a class of one of the games, or a union of those and plain types."""
        sides = [side for side in _sides(hint) if side not in _PLAIN]
        return bool(sides) and (sides == [Hidden] or bool(self._games_with(sides)))

    def structure(self, data: Any, hint: Any) -> Any:
        sides = _sides(hint)
        if data is None and types.NoneType in sides:
            return None
        classes = [side for side in sides if side not in (*_PLAIN, Hidden)]
        may_be_hidden = Hidden in sides or any(issubclass(cls, Card) for cls in classes)
        if hint is Hidden or (may_be_hidden and _is_marker(data)):
            return self._marker(data)
        found, errors = {}, []
        for game in self._games_with(classes):
            try:
                value = _decode(game, [it for it in sides if it is not Hidden], data)
                found[exact_key(value)] = game.name, value
            except TurnfoldError as error:
                errors.append(error)
        if len(found) > 1:
            names = " and ".join(name for name, _ in found.values())
            raise SaveError(
                f"this data fits both {names}; name one game's classes in the annotation, "
                "or give each game a converter"
            )
        if not found:
            raise errors[0] if errors else SetupError(f"no game has the class {brief(hint)}")
        return next(iter(found.values()))[1]

    def holder_structurer(self, hint: Any, converter: "BaseConverter") -> Callable[[Any, Any], Any]:
        kind, inner = _holder_and_item(hint)

        def item(data: Any) -> Any:
            return self._marker(data) if _is_marker(data) else converter.structure(data, inner)

        def structure(data: Any, _: Any) -> Any:
            if kind is None:
                return item(data)
            if not isinstance(data, (list, tuple)):
                raise SaveError(f"malformed {kind.__name__}: expected a list, not {brief(data)}")
            return kind(map(item, data))

        return structure

    def _games_with(self, classes: list[Any]) -> list[Game[Any]]:
        return [
            game
            for game in self.games
            if all(cls is Hidden or is_kind_of(spec_of(type(game)), cls) for cls in classes)
        ]

    def _marker(self, data: Any) -> Any:
        try:
            if not _is_marker(data):
                raise DataError(f"expected a marker, not {brief(data)}")
            return spec_of(type(self.games[0])).seen.of(MaybeHidden(Scalar(str)))(dict(data))
        except DataError as error:
            raise SaveError(f"malformed Hidden: {error}") from None


def _decode(game: Game[Any], sides: list[Any], data: Any) -> Any:
    """The value of the first side that the data fits. The game's classes come first."""
    errors = []
    for side in sorted(sides, key=_PLAIN.__contains__):
        if side not in _PLAIN:
            try:
                return from_data(game, side, data)
            except TurnfoldError as error:
                errors.append(error)
        elif type(data) is side or (side is float and type(data) is int and int not in sides):
            return side(data)
    raise errors[0] if errors else SaveError(f"{brief(data)} fits no side of its union")


def _holder_unstructurer(hint: Any, converter: "BaseConverter") -> Callable[[Any], Any]:
    kind, inner = _holder_and_item(hint)

    def item(value: Any) -> Any:
        if isinstance(value, Hidden):
            return to_data(value)
        return converter.unstructure(value, None if inner is Any else inner)

    return item if kind is None else lambda items: [item(each) for each in items]


def _holds_markers(hint: Any) -> bool:
    origin = typing.get_origin(hint) or hint
    return origin in (Pile, Hand) or (origin is Annotated and MAY_BE_HIDDEN in hint.__metadata__)


def _holder_and_item(hint: Any) -> tuple[Any, Any]:
    """`Pile`, `Hand`, or None for a `Secret`, and the type of what it holds."""
    origin = typing.get_origin(hint) or hint
    return None if origin is Annotated else origin, (*typing.get_args(hint), Any)[0]


def _sides(hint: Any) -> tuple[Any, ...]:
    is_union = typing.get_origin(hint) in (typing.Union, types.UnionType)
    return typing.get_args(hint) if is_union else (hint,)


def _is_marker(data: Any) -> bool:
    return (
        isinstance(data, dict) and data.get("type") == "hidden" and data.keys() <= {"type", "back"}
    )
