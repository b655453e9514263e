"""A match's options: from what the caller gave to the game's record, and back to data."""

import copy
from collections.abc import Mapping
from typing import Any, Self, TypeVar

import attrs

from turnfold.core.codec.construction import construction_of, reason
from turnfold.core.codec.encoding import to_data
from turnfold.core.codec.plain import DataError, StoredData, as_int, canonical
from turnfold.core.codec.shapes import Record, Scalar, Shape
from turnfold.core.errors import SetupError, brief, suggestion
from turnfold.core.game import Game
from turnfold.core.spec import GameSpec, spec_of

G = TypeVar("G", bound=Game[Any])


class CustomOption:
    """An option that is given and stored in a form of its own, as a card set is."""

    __slots__ = ()

    @classmethod
    def from_option(cls, value: object) -> Self:
        raise NotImplementedError

    @classmethod
    def shipped_names(cls) -> list[str]:
        """The names that may be given in place of the data."""
        raise NotImplementedError

    def to_option(self) -> Any:
        raise NotImplementedError


def custom_option(shape: Shape) -> type[CustomOption] | None:
    return shape.cls if isinstance(shape, Record) and issubclass(shape.cls, CustomOption) else None


def configure(game: G, given: object) -> G:
    """A copy of the game that holds these options over its own.

    Their converters run, unless they come as an instance or as `StoredData`.
    """
    spec = spec_of(type(game))
    record = spec.options
    if isinstance(given, record.cls):
        given = StoredData({field.name: getattr(given, field.name) for field in record.fields})
    if not isinstance(given, Mapping):
        raise SetupError(f"options are a dict, not {brief(given)}")
    if not given:
        return game
    shapes = {field.name: field.shape for field in record.fields}
    is_stored, values = isinstance(given, StoredData), {}
    for name, value in given.items():
        if name not in shapes:
            raise SetupError(f"{game.name} has no option {brief(name)}; {suggestion(name, shapes)}")
        try:
            values[name] = _read_option(spec, shapes[name], value, is_stored)
        except DataError as error:
            raise SetupError(f"option {error.under(name)}") from None
    configured, construction = copy.copy(game), construction_of(record.cls)
    try:
        if is_stored:
            kept = {name: getattr(game.options, name) for name in shapes}
            configured.options = construction.rebuild_whole(kept | values)
        else:
            configured.options = construction.evolve(game.options, values)
    except (ValueError, TypeError) as error:  # From the author's validators.
        raise SetupError(f"options of {game.name}: {reason(error)}") from None
    return configured


def _read_option(spec: GameSpec, shape: Shape, value: object, is_stored: bool) -> Any:
    if custom := custom_option(shape):
        return custom.from_option(StoredData(value) if is_stored and type(value) is dict else value)
    is_made = is_stored or (isinstance(shape, Scalar) and type(value) is shape.cls)
    return (spec.stored if is_made else spec.input).of(shape)(as_data(value))


def options_data(game: Game[Any]) -> dict[str, Any]:
    """Every option, defaults too, so that a later change of default alters no save."""
    values = attrs.asdict(game.options, recurse=False)
    return {
        name: canonical(value.to_option() if isinstance(value, CustomOption) else to_data(value))
        for name, value in sorted(values.items())
    }


def read_count(name: str, count: int) -> int:
    if type(count := as_int(count)) is not int or count < 1:
        raise SetupError(f"{name} must be a whole number from 1 up, not {brief(count)}")
    return count


def as_data(value: object) -> Any:
    """What a caller gave, which may hold enums and records, as plain data."""
    try:
        return _input_data(value)
    except TypeError as error:
        raise DataError(str(error)) from None
    except RecursionError:
        raise DataError("nested too deeply") from None


def _input_data(value: Any) -> Any:
    """`to_data`, but what was a record is `StoredData`."""
    cls = type(value)
    if cls is str or cls is int:
        return value
    if cls is list or cls is tuple:
        return [_input_data(item) for item in value]
    if cls is dict or (cls is not StoredData and isinstance(value, Mapping)):
        return {str(to_data(key)): _input_data(item) for key, item in value.items()}
    data = to_data(value)
    return StoredData(data) if type(data) is dict and not isinstance(value, tuple) else data
