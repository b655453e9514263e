"""From the data of a header to the config of a match.

A header must be well formed. It need not be one with which a match could still start, since the
game's limits may have changed. It is untrusted, so it is held to limits that never change.
"""

from typing import Any

from turnfold.catalog import find_game, find_saved_game
from turnfold.core.codec.plain import DataError, StoredData, as_json_int, check_text, expected
from turnfold.core.errors import NotFound, SaveError, SetupError, brief, suggestion
from turnfold.core.game import Game, empty_state
from turnfold.core.header import (
    Header,
    MatchConfig,
    check_outcome_lists,
    read_object,
    read_outcomes,
    read_players,
    viewer_from,
)
from turnfold.core.options import configure
from turnfold.core.rng import seed_text
from turnfold.core.seats import HOST, read_viewer
from turnfold.saves.limits import MAX_HEADER_BYTES, MAX_PLAYERS, measure
from turnfold.saves.saved_options import with_saved_options
from turnfold.saves.versions import check_format, check_version

HEADER_FIELDS: tuple[str, ...] = Header.__match_args__


class OtherGame(SaveError):
    """The save is of none of the games that were given."""


def read_header(data: Any, game: object = None) -> MatchConfig:
    """`game` is a game that is not installed, or a list of all those that are allowed."""
    if type(data) is not dict or "format" not in data:
        raise SaveError("this is not a turnfold save")
    check_format(data["format"])
    try:
        measure(data, MAX_HEADER_BYTES)
        return _config(data, game)
    except (DataError, SetupError, NotFound) as error:
        raise SaveError(f"header: {error}") from None


def initial_state(config: MatchConfig) -> Any:
    """Where the fold starts."""
    try:
        return empty_state(config.game, len(config.players))
    except Exception as error:  # It may be given players or options that it was not written for.
        cause = error if isinstance(error, SetupError) else brief(error)
        raise SaveError(
            f"header: {config.game.name} has no empty table for these players and options, "
            f"so the events cannot be applied: {cause}"
        ) from error


def why_not_start(header: Header, game: Game[Any]) -> str | None:
    """The reason why `new` would refuse to start this match now, if it would."""
    try:
        read_players(game, header.players)
        configure(game, StoredData(header.options))
        read_outcomes(game, header.outcomes)
        seed_text(header.seed)
    except Exception as error:  # A validator may raise anything.
        return str(error) if isinstance(error, SetupError) else brief(error)
    return None


def unknown_field(key: object) -> DataError:
    return DataError(f"unknown field {brief(key)}; {suggestion(key, HEADER_FIELDS)}")


def _config(data: dict[str, Any], given: object) -> MatchConfig:
    if unknown := [key for key in data if key not in HEADER_FIELDS]:
        raise unknown_field(unknown[0])
    if missing := [name for name in HEADER_FIELDS if name not in data]:
        raise DataError("missing", missing[0])
    name = _text(data["game"], "game")
    game = find_saved_game(name, data["metadata"]) if given is None else _among(given, name)
    version = as_json_int(data["rules_version"])
    check_version(version, game, "rules_version")
    players = _players(data["players"], game)
    viewer = read_viewer(viewer_from(as_json_int(data["viewer"])), len(players))
    if viewer is not HOST:
        for field, empty in (("seed", None), ("outcomes", {}), ("metadata", {})):
            if data[field] != empty:
                raise DataError("only the host's save holds this", field)
    seed = _text(data["seed"], "seed") if viewer is HOST else None
    options = read_object("options", data["options"])
    outcomes = read_object("outcomes", data["outcomes"])
    metadata = read_object("metadata", data["metadata"])
    check_outcome_lists(outcomes)
    game = with_saved_options(game, options)
    return MatchConfig(game, version, players, seed, outcomes, metadata, viewer, options)


def _among(given: object, name: str) -> Game[Any]:
    games = [*map(find_game, given if isinstance(given, (list, tuple)) else [given])]
    for game in games:
        if game.name == name:
            return game
    others = " or ".join(game.name for game in games) or "a game that is allowed"
    raise OtherGame(f"header: this is a save of {brief(name)}, not of {others}")


def _players(names: object, game: Game[Any]) -> tuple[str, ...]:
    if type(names) is not list:
        raise expected("a list of names", names).under("players")
    if not 0 < len(names) <= MAX_PLAYERS and len(names) not in game.players:
        raise DataError(f"expected 1 to {MAX_PLAYERS} names, not {len(names)}", "players")
    return tuple(_text(name, "players", seat) for seat, name in enumerate(names))


def _text(value: object, *path: str | int) -> str:
    if not isinstance(value, str):
        raise expected("text", value).under(*path)
    try:
        return check_text(str.__str__(value))
    except DataError as error:
        raise error.under(*path) from None
