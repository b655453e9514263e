"""A line of play: all that it takes to play one match again."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias, cast

from turnfold.core.engine import Engine
from turnfold.core.game import Game, empty_state
from turnfold.core.match import Match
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

    def before_setup(self) -> Engine[Any]:
        empty = empty_state(self.game, self.players)
        if type(empty) is not (cls := spec_of(type(self.game)).state.cls):
            raise Broken(Law.FOLD, f"empty returned {empty!r}", f"Return a {cls.__name__}.")
        return Engine(self.game, self.players, empty, self.seed, 0, None, self.outcomes)

    def dealt(self) -> Engine[Any]:
        position = guarded(self.before_setup())
        position.advance()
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


def wander(position: Engine[Any], limit: int) -> None:
    """Play on at random."""
    for move in random_moves(guarded(position), limit):
        position.play(*move)


def random_moves(position: Engine[Any], limit: int) -> Iterator[tuple[Seat, Action]]:
    """The caller plays each move before it asks for the next."""
    for _ in range(limit):
        if not position.to_act:
            return
        rng = Rng(position.seed, position.index, "check")
        seat = rng.choice(sorted(position.to_act))
        legal = position.legal(seat)
        if rng.roll(2) == 1:  # By kind, so that one action with many forms crowds out no other.
            tag = rng.choice(sorted({action.tag for action in legal}))
            legal = tuple(action for action in legal if action.tag == tag)
        yield seat, rng.choice(sorted(legal, key=repr))  # The game's own order may be at fault.


def with_state(position: Engine[Any], state: Any, seed: str | None = None) -> Engine[Any]:
    """The same point of a match, with another state, and perhaps other luck to come."""
    return Engine(
        position.game,
        position.players,
        state,
        seed or position.seed,
        position.index,
        position.result,
        position.outcomes,
        position.stacked,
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


def guarded(position: Engine[Any]) -> Engine[Any]:
    """Make a rule that yields for ever raise in this position, where it would hang."""
    if not isinstance(position.game, _Guard):
        position.game = cast(Game[Any], _Guard(position.game))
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
