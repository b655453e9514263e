"""From the data of a header to the config of a match."""

from typing import Any

from turnfold.catalog import find_game
from turnfold.core.codec.plain import DataError, expected
from turnfold.core.errors import NotFound, SaveError, SetupError, brief, suggestion
from turnfold.core.header import (
    Header,
    MatchConfig,
    read_object,
    read_outcomes,
    read_players,
    viewer_from,
)
from turnfold.core.options import configure
from turnfold.core.rng import seed_text
from turnfold.core.seats import HOST, read_viewer
from turnfold.saves.limits import MAX_HEADER_BYTES, measure
from turnfold.saves.versions import check_format, check_version

HEADER_FIELDS: tuple[str, ...] = Header.__match_args__


def read_header(data: Any, game: object = None) -> MatchConfig:
    """`game` is for a game that is not installed."""
    if type(data) is not dict or "format" not in data:
        raise SaveError("this is not a turnfold save")
    check_format(data["format"])
    try:
        measure(data, MAX_HEADER_BYTES)
        return _config(data, game)
    except (DataError, SetupError, NotFound) as error:
        raise SaveError(f"header: {error}") from None


def unknown_field(key: object) -> DataError:
    return DataError(f"unknown field {brief(key)}; {suggestion(key, HEADER_FIELDS)}")


def _config(data: dict[str, Any], given: object) -> MatchConfig:
    if unknown := [key for key in data if key not in HEADER_FIELDS]:
        raise unknown_field(unknown[0])
    if missing := [name for name in HEADER_FIELDS if name not in data]:
        raise DataError("missing", missing[0])
    if type(data["game"]) is not str:
        raise expected("text", data["game"]).under("game")
    game = find_game(data["game"] if given is None else given)
    if game.name != data["game"]:
        raise DataError(f"this is a save of {brief(data['game'])}, not of {game.name}")
    check_version(data["rules_version"], game, "rules_version")
    if type(data["players"]) is not list:
        raise expected("a list of names", data["players"]).under("players")
    players = read_players(game, data["players"])
    viewer = read_viewer(viewer_from(data["viewer"]), len(players))
    if viewer is not HOST:
        for name, empty in (("seed", None), ("outcomes", {}), ("metadata", {})):
            if data[name] != empty:
                raise DataError("only the host's save holds this", name)
    elif type(data["seed"]) is not str:
        raise expected("text", data["seed"]).under("seed")
    options = read_object("options", data["options"])
    return MatchConfig(
        configure(game, options),
        data["rules_version"],
        players,
        seed_text(data["seed"]) if viewer is HOST else None,
        read_outcomes(game, read_object("outcomes", data["outcomes"])),
        read_object("metadata", data["metadata"]),
        viewer,
        options,
    )
