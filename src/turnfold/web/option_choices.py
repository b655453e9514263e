"""The values that a lobby can list for a game's options."""

from typing import Any

import attrs

from turnfold.core.codec.encoding import to_data
from turnfold.core.codec.shapes import Choice, Many, OneOf, Scalar, Shape
from turnfold.core.errors import SetupError
from turnfold.core.game import Game
from turnfold.core.options import CustomOption, custom_option
from turnfold.core.spec import spec_of


def option_choices(game: Game[Any]) -> dict[str, dict[str, Any]]:
    """For each option whose values are known: those, and whether it takes a list of them."""
    record, choices = spec_of(type(game)).options, {}
    declared = attrs.fields_dict(record.cls)
    for field in record.fields:
        shape = field.shape
        if callable(listed := declared[field.name].metadata.get("turnfold_choices")):
            values = [to_data(value) for value in listed(game.options)]
        elif custom := custom_option(shape):
            values = [name for name in custom.shipped_names() if _is_offered(custom, name)]
        else:
            values = _values(shape.item if isinstance(shape, Many) else shape)
        if values:
            choices[field.name] = {"values": values, "many": isinstance(shape, Many)}
    return choices


def _is_offered(custom: type[CustomOption], name: str) -> bool:
    """Not another name for the latest version, nor a set that is kept only for its saves."""
    try:
        return bool(custom.from_option(name).to_option() == name)
    except SetupError:
        return False


def _values(shape: Shape) -> list[Any]:
    """Empty unless they are all known."""
    if isinstance(shape, Choice) and not shape.is_flag:
        return [to_data(value) for value in shape.values]
    if isinstance(shape, OneOf):
        lists = [[None] if it == Scalar(type(None)) else _values(it) for it in shape.members]
        return [value for values in lists for value in values] if all(lists) else []
    return []
