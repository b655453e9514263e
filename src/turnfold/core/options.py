"""A match's options: from what the caller gave to the game's record, and back to data."""

import copy
from collections.abc import Mapping
from typing import Any, Self, TypeVar

import attrs

from turnfold.core.codec.decoding import decoder
from turnfold.core.codec.encoding import to_data
from turnfold.core.codec.plain import DataError, canonical
from turnfold.core.codec.shapes import Record, Shape
from turnfold.core.errors import SetupError, brief, suggestion
from turnfold.core.game import Game
from turnfold.core.spec import spec_of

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
    """A copy of the game that holds these options over its own."""
    record = spec_of(type(game)).options
    if isinstance(given, record.cls):
        given = {field.name: getattr(given, field.name) for field in record.fields}
    if not isinstance(given, Mapping):
        raise SetupError(f"options are a dict, not {brief(given)}")
    if not given:
        return game
    shapes = {field.name: field.shape for field in record.fields}
    values = {}
    for name, value in given.items():
        if name not in shapes:
            raise SetupError(f"{game.name} has no option {brief(name)}; {suggestion(name, shapes)}")
        try:
            custom = custom_option(shapes[name])
            read = custom.from_option if custom else decoder(shapes[name])
            values[name] = read(value if custom else as_data(value))
        except DataError as error:
            raise SetupError(f"option {error.under(name)}") from None
    configured = copy.copy(game)
    try:
        configured.options = attrs.evolve(game.options, **values)
    except ValueError as error:  # From the author's validators.
        raise SetupError(f"options of {game.name}: {error.args[0]}") from None
    return configured


def options_data(game: Game[Any]) -> dict[str, Any]:
    """Every option, defaults too, so that a later change of default alters no save."""
    values = attrs.asdict(game.options, recurse=False)
    return {
        name: canonical(value.to_option() if isinstance(value, CustomOption) else to_data(value))
        for name, value in sorted(values.items())
    }


def as_data(value: object) -> Any:
    """What a caller gave, which may hold enums and records, as plain data."""
    try:
        return to_data(value)
    except TypeError as error:
        raise DataError(str(error)) from None
    except RecursionError:
        raise DataError("nested too deeply") from None
