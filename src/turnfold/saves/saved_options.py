"""A save's options, which must have the declared types but need not pass the game's checks.

Validators and `CardSet.check` limit what a match may start with. attrs can turn validators off
only for every thread at once, so a record that they refuse is built without its `__init__`.
"""

from contextlib import suppress
from copy import copy
from typing import Any

import attrs

from turnfold.cardsets import CardSet, shipped_data
from turnfold.core.codec.decoding import decoder
from turnfold.core.codec.plain import DataError, StoredData
from turnfold.core.codec.shapes import Many, OneOf, Record, Row, Shape, TaggedUnion
from turnfold.core.codec.traversal import parts
from turnfold.core.errors import SetupError, brief
from turnfold.core.game import Game
from turnfold.core.options import configure
from turnfold.core.spec import spec_of
from turnfold.saves.limits import MAX_OPTION_SUM


def with_saved_options(game: Game[Any], options: dict[str, Any]) -> Game[Any]:
    with suppress(Exception):
        return configure(game, StoredData(options))
    values = attrs.asdict(game.options, recurse=False)
    shapes = {field.name: field.shape for field in spec_of(type(game)).options.fields}
    configured = copy(game)
    configured.options = type(game).options  # Each option is tried beside the defaults.
    for name, data in options.items():
        try:
            values[name] = getattr(configure(configured, StoredData({name: data})).options, name)
        except Exception as error:  # A validator may raise anything.
            refusal = str(error) if isinstance(error, SetupError) else f"{name}: {brief(error)}"
            if name not in shapes or _sum(data) > MAX_OPTION_SUM:
                raise SetupError(refusal) from None
            try:
                values[name] = _unchecked(shapes[name], _expanded(shapes[name], data))
            except DataError:
                raise SetupError(refusal) from None
    configured.options = _built(type(game.options), values)
    return configured


def _sum(data: Any) -> int:
    if isinstance(data, (list, dict)):
        return sum(map(_sum, data.values() if isinstance(data, dict) else data))
    return abs(data) if type(data) is int else 0


def _expanded(shape: Shape, data: Any) -> Any:
    """A shipped card set's data in place of its name."""
    if type(data) is str and isinstance(shape, Record) and issubclass(shape.cls, CardSet):
        return shipped_data(shape.cls, data)
    return data


def _unchecked(shape: Shape, data: Any) -> Any:
    """Decode data, and run no validator of a record in it."""
    match shape, data:
        case Many(kind, item), list():
            return kind([_unchecked(item, each) for each in data])
        case Row(items), list() if len(items) == len(data):
            return tuple(map(_unchecked, items, data))
        case OneOf() | TaggedUnion(), list() | dict():
            for member in parts(shape):
                with suppress(DataError):
                    return _unchecked(member, data)
        case Record(), dict() if shape.tag is None or data.get("type") == shape.tag:
            shapes = {field.name: field.shape for field in shape.fields}
            required = {field.name for field in shape.fields if field.required}
            given = data.keys() - ({"type"} if shape.tag else set())
            if required <= given <= shapes.keys():
                return _built(shape.cls, {key: _unchecked(shapes[key], data[key]) for key in given})
    return decoder(shape)(data)


def _built(cls: type, values: dict[str, Any]) -> Any:
    record: Any = object.__new__(cls)
    for field in attrs.fields(cls):
        value = values.get(field.name, field.default)
        if isinstance(value, attrs.Factory):  # type: ignore[arg-type]
            value = value.factory(record) if value.takes_self else value.factory()
        object.__setattr__(record, field.name, value)
    with suppress(Exception):  # It may be missing, or be one more check.
        record.__attrs_post_init__()
    for name, value in values.items():  # It has changed them once already.
        object.__setattr__(record, name, value)
    return record
