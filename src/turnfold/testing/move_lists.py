"""A move list is all that it takes to play one match again."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

from turnfold.core.game import Game
from turnfold.core.header import MatchConfig, read_players
from turnfold.core.records import Action, Event
from turnfold.core.rng import Rng
from turnfold.core.seats import Seat
from turnfold.testing.positions import Position, after_setup, play
from turnfold.testing.violations import GAME_ERRORS

Move: TypeAlias = tuple[Seat, Action | Mapping[str, Any]]


class MoveList(NamedTuple):
    game: Game[Any]
    """It holds the options."""
    players: int
    seed: str
    moves: tuple[Move, ...] = ()
    outcomes: dict[str, Any] | None = None

    @property
    def config(self) -> MatchConfig:
        names = read_players(self.game, self.players)
        return MatchConfig(self.game, self.game.version, names, self.seed, self.outcomes or {}, {})

    def until(self, step: int) -> "MoveList":
        return self._replace(moves=self.moves[:step])


Playout: TypeAlias = tuple[MoveList, list[tuple[Event, ...]], Position | None]
"""The moves, the events of each, and the last position, unless the game raised."""


def playout(game: Game[Any], players: int, seed: str, limit: int) -> Playout:
    """Random play to the end, to the limit, or to an error, which the runner will explain."""
    start, moves, events, last = MoveList(game, players, seed), [], [], None
    with suppress(*GAME_ERRORS):
        position = after_setup(start.config)
        for move in _random_moves(position, limit):
            moves.append(move)
            events.append(play(position, *move))
        last = position
    return start._replace(moves=tuple(moves)), events, last


def play_unrelated_match(game: Game[Any], rng: Rng) -> None:
    """Start some other match, which overwrites whatever the game keeps outside its state."""
    playout(game, rng.choice(game.players), f"decoy-{rng.roll(1000)}", limit=rng.roll(10))


def play_randomly(position: Position, limit: int) -> None:
    for move in _random_moves(position, limit):
        play(position, *move)


def random_action(legal: tuple[Action, ...], rng: Rng) -> Action:
    if rng.roll(2) == 1:  # By kind, so that one action with many forms crowds out no other.
        tag = rng.choice(sorted({action.tag for action in legal}))
        legal = tuple(action for action in legal if action.tag == tag)
    return rng.choice(sorted(legal, key=repr))  # The game's own order may be at fault.


def _random_moves(position: Position, limit: int) -> Iterator[tuple[Seat, Action]]:
    """The caller plays each move before it asks for the next."""
    for _ in range(limit):
        if not position.to_act:
            return
        rng = Rng(position.seed, position.index, "check")
        seat = rng.choice(sorted(position.to_act))
        yield seat, random_action(position.legal(seat), rng)
