"""A line of play: all that it takes to play one match again."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

from turnfold.core.game import Game
from turnfold.core.match import Match
from turnfold.core.position import Position
from turnfold.core.records import Action
from turnfold.core.rng import Rng
from turnfold.core.seats import Seat
from turnfold.start import new

Move: TypeAlias = tuple[Seat, Action | Mapping[str, Any]]


class Line(NamedTuple):
    game: Game[Any]
    """It holds the options."""
    players: int
    seed: str
    moves: tuple[Move, ...] = ()
    outcomes: Mapping[str, Sequence[Any]] | None = None

    def start(self) -> Match[Any]:
        return new(self.game, self.players, seed=self.seed, outcomes=self.outcomes)

    def until(self, step: int) -> "Line":
        return self._replace(moves=self.moves[:step])


def random_line(game: Game[Any], players: int, seed: str, limit: int) -> Line:
    """Random play to the end, to the limit, or to a crash, which the walk will then explain."""
    line, moves = Line(game, players, seed), []
    with suppress(Exception, SystemExit):
        for move in wander(line.start().position(), limit):
            moves.append(move)
    return line._replace(moves=tuple(moves))


def wander(position: Position[Any], limit: int) -> Iterator[tuple[Seat, Action]]:
    """Play on at random, yielding each move just before it is played."""
    for _ in range(limit):
        if not position.to_act:
            return
        rng = Rng(position._seed, position._index, "check")
        seat = rng.choice(sorted(position.to_act))
        legal = position.legal(seat)
        if rng.roll(2) == 1:  # By kind, so that one action with many forms crowds out no other.
            tag = rng.choice(sorted({action.tag for action in legal}))
            legal = tuple(action for action in legal if action.tag == tag)
        action = rng.choice(sorted(legal, key=repr))  # The game's own order may be at fault.
        yield seat, action
        position.play(seat, action)


def with_state(position: Position[Any], state: Any, seed: str | None = None) -> Position[Any]:
    """The same point of a match, with another state, and perhaps other luck to come."""
    return Position(
        position._game,
        position._players,
        state,
        seed or position._seed,
        position._index,
        position.result,
        position._outcomes,
        position._stacked,
    )
