"""A line of play: all that it takes to play one match again."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias, cast

from turnfold.core.game import Game, empty_state
from turnfold.core.match import Match
from turnfold.core.position import Position
from turnfold.core.records import Action, Event
from turnfold.core.rng import Rng
from turnfold.core.seats import Seat
from turnfold.core.spec import spec_of
from turnfold.start import new
from turnfold.testing.verdicts import FAULTS, Broken, Law

Move: TypeAlias = tuple[Seat, Action | Mapping[str, Any]]

_MOST_EVENTS = 10_000
_DECOY_STEPS = 10


class Line(NamedTuple):
    game: Game[Any]
    """It holds the options."""
    players: int
    seed: str
    moves: tuple[Move, ...] = ()
    outcomes: Mapping[str, Sequence[Any]] | None = None

    def start(self) -> Match[Any]:
        return new(self.game, self.players, seed=self.seed, outcomes=self.outcomes)

    def before_setup(self) -> Position[Any]:
        empty = empty_state(self.game, self.players)
        if type(empty) is not (cls := spec_of(type(self.game)).state.cls):
            raise Broken(Law.FOLD, f"empty returned {empty!r}", f"Return a {cls.__name__}.")
        return Position(self.game, self.players, empty, self.seed, 0, None, self.outcomes)

    def dealt(self) -> Position[Any]:
        position = guarded(self.before_setup())
        position._set_up()
        return position

    def until(self, step: int) -> "Line":
        return self._replace(moves=self.moves[:step])


def random_line(game: Game[Any], players: int, seed: str, limit: int) -> Line:
    """Random play to the end, to the limit, or to a crash, which a walk will then explain."""
    line, moves = Line(game, players, seed), []
    with suppress(*FAULTS):
        position = line.dealt()
        for move in random_moves(position, limit):
            moves.append(move)
            position.play(*move)
    return line._replace(moves=tuple(moves))


def play_decoy(game: Game[Any], rng: Rng) -> None:
    """Start some other match, which overwrites whatever the game keeps outside its state."""
    random_line(game, rng.choice(game.players), f"decoy-{rng.roll(1000)}", rng.roll(_DECOY_STEPS))


def wander(position: Position[Any], limit: int) -> None:
    """Play on at random."""
    for move in random_moves(guarded(position), limit):
        position.play(*move)


def random_moves(position: Position[Any], limit: int) -> Iterator[tuple[Seat, Action]]:
    """The caller plays each move before it asks for the next."""
    for _ in range(limit):
        if not position.to_act:
            return
        rng = Rng(position._seed, position._index, "check")
        seat = rng.choice(sorted(position.to_act))
        legal = position.legal(seat)
        if rng.roll(2) == 1:  # By kind, so that one action with many forms crowds out no other.
            tag = rng.choice(sorted({action.tag for action in legal}))
            legal = tuple(action for action in legal if action.tag == tag)
        yield seat, rng.choice(sorted(legal, key=repr))  # The game's own order may be at fault.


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


def capped(events: Iterable[Event], rule: str) -> Iterator[Event]:
    for count, event in enumerate(events):
        if count == _MOST_EVENTS:
            raise Broken(
                Law.PROGRESS,
                f"{rule} has yielded {count} events in one step and goes on, with {event!r}",
                "See that the apply of each event in a loop changes what the loop tests.",
            )
        yield event


def guarded(position: Position[Any]) -> Position[Any]:
    """Make a rule that yields for ever raise in this position, where it would hang."""
    if not isinstance(position._game, _Guard):
        position._game = cast(Game[Any], _Guard(position._game))
    return position


class _Guard:
    def __init__(self, game: Game[Any]) -> None:
        self._game = game

    def __getattr__(self, name: str) -> Any:
        return getattr(self._game, name)

    def setup(self, *arguments: Any) -> Iterator[Event]:
        return capped(self._game.setup(*arguments), "setup")

    def decide(self, *arguments: Any) -> Iterator[Event]:
        return capped(self._game.decide(*arguments), "decide")
