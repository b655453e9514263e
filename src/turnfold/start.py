"""Starting a match."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar, overload

from turnfold.catalog import find_game
from turnfold.core.errors import SetupError
from turnfold.core.game import Game
from turnfold.core.header import MatchConfig, drawn_seed, read_object, read_outcomes, read_players
from turnfold.core.match import Match, start_match
from turnfold.core.options import configure
from turnfold.core.rng import seed_text
from turnfold.core.spec import spec_of

S = TypeVar("S")


@overload
def new(
    game: Game[S] | type[Game[S]],
    players: int | Sequence[str],
    *,
    seed: int | str | None = None,
    options: Mapping[str, Any] | None = None,
    metadata: Mapping[str, Any] | None = None,
    outcomes: Mapping[str, Sequence[Any]] | None = None,
) -> Match[S]: ...
@overload
def new(
    game: str,
    players: int | Sequence[str],
    *,
    seed: int | str | None = None,
    options: Mapping[str, Any] | None = None,
    metadata: Mapping[str, Any] | None = None,
    outcomes: Mapping[str, Sequence[Any]] | None = None,
) -> Match[Any]: ...
def new(
    game: str | Game[Any] | type[Game[Any]],
    players: int | Sequence[str],
    *,
    seed: int | str | None = None,
    options: Mapping[str, Any] | None = None,
    metadata: Mapping[str, Any] | None = None,
    outcomes: Mapping[str, Sequence[Any]] | None = None,
) -> Match[Any]:
    """Start a `Match` of a game, which is given as a name, a class or an instance.

    `players` is a count or a list of names. `seed` is a number or text, by default 128 secret
    random bits. `metadata` is any JSON object, and is kept in the save. `outcomes` stacks the deck:
    it fixes the results of random draws, by their names.
    """
    rules = find_game(game)
    if fault := spec_of(type(rules)).fault_in_words:
        raise SetupError(fault)
    if options is not None:
        rules = configure(rules, options)
    config = MatchConfig(
        rules,
        rules.version,
        read_players(rules, players),
        drawn_seed(os.urandom(16).hex()) if seed is None else seed_text(seed),
        {} if outcomes is None else read_outcomes(rules, outcomes),
        {} if metadata is None else read_object("metadata", metadata),
    )
    return start_match(config)
