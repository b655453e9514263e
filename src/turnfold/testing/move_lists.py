"""A move list is all that it takes to play one match again."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, TypeAlias

from turnfold.core.choices.forms import Offer
from turnfold.core.game import Game
from turnfold.core.header import MatchConfig, read_players
from turnfold.core.records import Action, Event
from turnfold.core.rng import Rng
from turnfold.core.seats import Seat
from turnfold.testing.filling import filled_in
from turnfold.testing.positions import Position, after_setup, has_optional_actions, offer_at, play
from turnfold.testing.violations import GAME_ERRORS
from turnfold.watchdog import EndlessRule

Move: TypeAlias = tuple[Seat, Action | Mapping[str, Any]]

_ODDS = (0, 5, 40)
"""In a match, one move in this many is optional. Some have none, since one may be to give up."""
_FILLS = 8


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


class Stuck(BaseException):
    """A rule did not end, at the last of these moves or in a test that follows them."""

    def __init__(self, move_list: MoveList, problem: str) -> None:
        self.move_list, self.problem = move_list, problem


@contextmanager
def playing(so_far: Callable[[], MoveList]) -> Iterator[None]:
    """Says which moves led to a rule that did not end."""
    try:
        yield
    except EndlessRule as error:
        raise Stuck(so_far(), error.problem) from None


Playout: TypeAlias = tuple[MoveList, list[tuple[Event, ...]], Position | None]
"""The moves, the events of each, and the last position, unless the game raised."""


def playout(game: Game[Any], players: int, seed: str, limit: int) -> Playout:
    """Random play to the end, to the limit, or to an error, which the runner will explain."""
    moves: list[Move] = []
    start, events, last = MoveList(game, players, seed), [], None
    with playing(lambda: start._replace(moves=tuple(moves))), suppress(*GAME_ERRORS):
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
    odds = has_optional_actions(position.game) and Rng(position.seed, 0, "check").choice(_ODDS)
    for _ in range(limit):
        if not position.to_act:
            return
        rng = Rng(position.seed, position.index, "check")
        if odds and rng.roll(odds) == 1:
            seat = rng.choice(range(position.players))
            if (offer := offer_at(position, seat, optional=True)).actions:
                yield seat, _random_pick(position, seat, offer, rng)
                continue
        seat = rng.choice(sorted(position.to_act))
        yield seat, _random_pick(position, seat, offer_at(position, seat), rng)


def _random_pick(position: Position, seat: Seat, offer: Offer, rng: Rng) -> Action:
    """Half the time, an example of a form gives way to some other value."""
    action = random_action(offer.actions, rng)
    forms = sorted((form for form in offer.forms if type(form) is type(action)), key=repr)
    for _ in range(_FILLS if forms and rng.roll(2) == 1 else 0):
        other = filled_in(rng.choice(forms), rng)
        try:
            if not position.game.why_not(position.live_state, seat, other):
                return other
        except GAME_ERRORS:  # For the runner to explain.
            return other
    return action
