"""What is fixed when a match starts."""

import json
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any, Literal, NamedTuple

from attrs import field, frozen

from turnfold.core.codec.copying import copy_value
from turnfold.core.codec.plain import MAX_ITEM_BYTES, DataError, as_int, canonical, check_text
from turnfold.core.errors import SetupError, brief, listing, suggestion
from turnfold.core.game import Game
from turnfold.core.memo import memo
from turnfold.core.options import as_data, options_data
from turnfold.core.seats import HOST, SPECTATOR, Seat, Viewer

FORMAT = 1
"""The format of a stored match: its header, its steps and both kinds of save. A study's is 2."""

MAX_NAME = 200


@frozen
class Header:
    """All that a match needs besides its steps. It holds the seed, so only the host may see it.

    `format` is the version of the save format. `game` and `rules_version` are the game's name and
    version. `players`, `options`, `seed`, `outcomes` and `metadata` are those of `new`.
    """

    format: int
    game: str
    rules_version: int
    players: tuple[str, ...]
    options: dict[str, Any] = field(repr=False)
    seed: str | None = field(repr=False)
    outcomes: dict[str, Any] = field(repr=False)
    metadata: dict[str, Any] = field(repr=False)
    viewer: Seat | Literal["host", "spectator"]
    """Whose copy this is. Only the host's can be played on."""


class Sample(NamedTuple):
    """Where a study's line leaves one viewer's copy: the whole state after the step `step`."""

    step: int
    state: Any
    copy: "MatchConfig"


class MatchConfig(NamedTuple):
    """A header in the form that the engine works with. The game holds the options."""

    game: Game[Any]
    rules_version: int
    players: tuple[str, ...]
    seed: str | None
    outcomes: dict[str, Any]
    metadata: dict[str, Any]
    viewer: Viewer = HOST
    saved_options: dict[str, Any] | None = None
    """As a save held them, so that an option which the game gains later changes no commitment."""
    sample: Sample | None = None

    def header(self) -> Header:
        return Header(
            FORMAT,
            self.game.name,
            self.rules_version,
            self.players,
            copy_value(self._options()),
            self.seed,
            copy_value(self.outcomes),
            copy_value(self.metadata),
            viewer_data(self.viewer),
        )

    def commitment(self) -> str | None:
        if self.seed is None or self.seed != drawn_seed(self.seed[:32]):
            return None
        parts = [
            "turnfold/commitment",
            self.seed,
            self.game.name,
            self.rules_version,
            self.players,
            self._options(),
            self.outcomes,
        ]
        return sha256(compact_json(parts).encode()).hexdigest()

    def _options(self) -> dict[str, Any]:
        return options_data(self.game) if self.saved_options is None else self.saved_options

    def __repr__(self) -> str:
        return f"<MatchConfig of {self.game.name}>"


def drawn_seed(secret: str) -> str:
    """A drawn seed ends in check digits, so the seed alone shows that it was not chosen."""
    return secret + sha256(f"turnfold/drawn\0{secret}".encode()).hexdigest()[:8]


def viewer_data(viewer: Viewer) -> Any:
    return viewer if isinstance(viewer, int) else viewer.value


def viewer_from(data: object) -> Any:
    return HOST if data == "host" else SPECTATOR if data == "spectator" else data


def compact_json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, allow_nan=False, separators=(",", ":"))


def read_players(game: Game[Any], players: object) -> tuple[str, ...]:
    """The players' names, from a count or a list of them."""
    if type(players) is int and players in game.players:
        return _default_names(players)
    players = as_int(players)
    if type(players) is int:
        count = players
    elif isinstance(players, Sequence) and not isinstance(players, (str, bytes)):
        count = len(players)
    else:
        raise SetupError(f"players is a count or a list of names, not {brief(players)}")
    if count not in game.players:
        raise SetupError(f"{game.name} is for {counts_text(game)} players, not {brief(count)}")
    if isinstance(players, int):
        return _default_names(count)
    for seat, name in enumerate(players):
        if not isinstance(name, str) or not name.strip() or len(name) > MAX_NAME:
            raise SetupError(
                f"the name of seat {seat} must be text of 1 to {MAX_NAME} characters, "
                f"not {brief(name)}"
            )
    try:
        return tuple(check_text(str.__str__(name)) for name in players)
    except DataError as error:
        raise SetupError(f"players: {error}") from None


def counts_text(game: Game[Any]) -> str:
    low, high = min(game.players), max(game.players)
    is_run = high > low and len(game.players) == high - low + 1
    return f"{low} to {high}" if is_run else listing(game.players)


@memo
def _default_names(count: int) -> tuple[str, ...]:
    return tuple(f"Seat {seat}" for seat in range(count))


def read_object(what: str, value: object) -> dict[str, Any]:
    """The caller's metadata or outcomes, as a private copy that is sure to survive a save."""
    if not isinstance(value, Mapping):
        raise SetupError(f"{what} must be a dict, not {brief(value)}")
    try:
        data: dict[str, Any] = canonical(value)
    except DataError as error:
        raise SetupError(str(error.under(what))) from None
    if len(compact_json(data).encode()) > MAX_ITEM_BYTES:
        raise SetupError(f"{what} takes more than 1 MiB")
    return data


def read_outcomes(game: Game[Any], value: object) -> dict[str, Any]:
    if not isinstance(value, Mapping):
        raise SetupError(
            f"outcomes maps the name of a draw to a list of results, and cannot be {brief(value)}"
            + (f" (draws: {listing(game.draws)})" if game.draws else "")
        )
    try:
        outcomes = read_object("outcomes", as_data(value))
    except DataError as error:
        raise SetupError(f"outcomes: {error}") from None
    for name in outcomes:
        if game.draws and name not in game.draws:
            raise SetupError(
                f"{game.name} has no draw {brief(name)}; {suggestion(name, game.draws)}"
            )
    check_outcome_lists(outcomes)
    return outcomes


def check_outcome_lists(outcomes: dict[str, Any]) -> None:
    for name, results in outcomes.items():
        if not isinstance(results, list):
            raise SetupError(f"outcomes[{brief(name)}] must be a list, not {brief(results)}")
