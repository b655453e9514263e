"""A save's options, which must have the declared types but need not pass the game's checks.

Validators and `CardSet.check` limit what a match may start with. An option that they refuse is
decoded again, unchecked.
"""

from contextlib import suppress
from copy import copy
from typing import Any

import attrs

from turnfold.cardsets import CardSet, unchecked_set
from turnfold.core.codec.construction import construction_of
from turnfold.core.codec.plain import DataError, StoredData
from turnfold.core.codec.shapes import Record, Shape
from turnfold.core.errors import SetupError, brief
from turnfold.core.game import Game
from turnfold.core.options import configure
from turnfold.core.spec import GameSpec, spec_of
from turnfold.saves.limits import MAX_OPTION_SUM


def with_saved_options(game: Game[Any], options: dict[str, Any]) -> Game[Any]:
    with suppress(Exception):
        return configure(game, StoredData(options))
    spec, values = spec_of(type(game)), attrs.asdict(game.options, recurse=False)
    shapes = {field.name: field.shape for field in spec.options.fields}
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
                values[name] = _unchecked(spec, shapes[name], data)
            except DataError:
                raise SetupError(refusal) from None
    configured.options = construction_of(type(game.options), is_checked=False).rebuild(values)
    return configured


def _sum(data: Any) -> int:
    if isinstance(data, (list, dict)):
        return sum(map(_sum, data.values() if isinstance(data, dict) else data))
    return abs(data) if type(data) is int else 0


def _unchecked(spec: GameSpec, shape: Shape, data: Any) -> Any:
    if isinstance(shape, Record) and issubclass(shape.cls, CardSet):
        return unchecked_set(shape.cls, data)
    return spec.unchecked.of(shape)(data)
