"""A state with its randomness and no log: what a search plays on, and what a match wraps."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, Self, TypeVar

from turnfold.core.codec.encoding import to_data
from turnfold.core.codec.plain import DataError
from turnfold.core.errors import IllegalAction, MalformedAction, brief, listing
from turnfold.core.game import Game
from turnfold.core.header import compact_json
from turnfold.core.options import as_data
from turnfold.core.records import Action, Event, MatchEnded, Result
from turnfold.core.rng import Rng, StackedRng
from turnfold.core.seats import Seat, check_seat
from turnfold.core.spec import spec_of

S = TypeVar("S")


class Position(Generic[S]):
    """Get one from `match.position()` or `observation.sample(seed)`.

    A refused action changes nothing. If the game's own code fails, the position is spoilt.
    """

    __slots__ = (
        "_game",
        "_index",
        "_legal",
        "_outcomes",
        "_players",
        "_result",
        "_seed",
        "_spec",
        "_stacked",
        "_state",
        "_to_act",
    )

    def __init__(
        self,
        game: Game[S],
        players: int,
        state: S,
        seed: str,
        index: int = 0,
        result: Result | None = None,
        outcomes: Mapping[str, Any] | None = None,
        stacked: tuple[str, ...] = (),
    ) -> None:
        """Takes over `state`. `index` is that of the next step: at 0, `_set_up` is to come."""
        self._game = game
        self._spec = spec_of(type(game))
        self._players = players
        self._state = state
        self._seed = seed
        self._index = index
        self._result = result
        self._outcomes = outcomes
        self._stacked = stacked
        self._to_act = tuple(game.to_act(state)) if index and result is None else ()
        self._legal: dict[Seat, tuple[Action, ...]] = {}

    @property
    def state(self) -> S:
        state: S = self._spec.copy(self._state)
        return state

    @property
    def to_act(self) -> tuple[Seat, ...]:
        return self._to_act

    @property
    def result(self) -> Result | None:
        return self._result

    def legal(self, seat: Seat) -> tuple[Action, ...]:
        """The seat's legal actions, in a stable order. It has none unless it is to act."""
        if type(seat) is not int or seat not in self._to_act:
            check_seat(seat, self._players, IllegalAction)
            return ()
        if seat in self._legal:
            return self._legal[seat]
        legal = self._legal[seat] = tuple(self._game.legal(self._state, seat))
        return legal

    def play(self, seat: Seat, action: Action | Mapping[str, Any]) -> tuple[Event, ...]:
        """Check and apply an action, or its data form. Returns the events, secrets and all."""
        return self._apply(seat, self._accept(seat, action))

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin._game = self._game
        twin._spec = self._spec
        twin._players = self._players
        twin._state = self._spec.copy(self._state)
        twin._seed = self._seed
        twin._index = self._index
        twin._result = self._result
        twin._outcomes = self._outcomes
        twin._stacked = self._stacked
        twin._to_act = self._to_act
        twin._legal = self._legal.copy()
        return twin

    __copy__ = copy

    def _accept(
        self,
        seat: Seat,
        action: object,
        why_not: Callable[[Seat, Action], str | None] | None = None,
    ) -> Action:
        """The game's own instance of this action, so that nothing of the caller's is kept."""
        legal = (type(seat) is int and self._legal.get(seat)) or self.legal(seat)
        for choice in legal:
            if choice is action:
                return choice
        if not legal:
            if self._result is not None:
                raise IllegalAction("the match is over")
            raise IllegalAction(f"seat {seat} is not to act (to act: {listing(self._to_act)})")
        wanted = self._read(action)
        if wanted not in legal:
            raise _refusal(seat, wanted, legal, why_not(seat, wanted) if why_not else None)
        return legal[legal.index(wanted)]

    def _read(self, action: object) -> Action:
        try:
            if isinstance(action, Action) and type(action) not in self._spec.action_types:
                raise DataError(f"{brief(action)} is not one of {self._game.name}")
            # An object takes the same strict path as data, since True == 1 and 3.0 == 3.
            wanted: Action = self._spec.decode_action(as_data(action))
        except DataError as error:
            raise MalformedAction(f"malformed action: {error}") from None
        return wanted

    def _set_up(self) -> tuple[Event, ...]:
        return self._apply(0, None)

    def _apply(self, seat: Seat, action: Action | None) -> tuple[Event, ...]:
        """Fold what comes of a legal action, or with none, of the setup."""
        game, state, declared = self._game, self._state, self._spec.event_types
        if action is not None and type(action) not in self._spec.action_types:
            raise TypeError(
                f"{game.name} offered {brief(action)}, which is not among its actions: "
                "legal gives instances of the Action classes in the game's `parts`"
            )
        stack = None
        if self._outcomes:
            stack = StackedRng(self._seed, self._index, self._outcomes, self._stacked)
        rng = stack or Rng(self._seed, self._index)
        events = []
        for event in (
            game.setup(state, rng) if action is None else game.decide(state, seat, action, rng)
        ):
            if type(event) not in declared:
                raise _undeclared(game, event)
            event.apply(state)
            events.append(event)
        self._to_act = tuple(game.to_act(state))
        if not self._to_act:
            self._result = result = game.result(state)
            if type(result) is not Result or len(result.scores) != self._players:
                raise TypeError(f"{game.name} must end with a Result that scores each seat")
            events.append(MatchEnded(result))
        self._index += 1
        self._legal = {}
        if stack:
            self._stacked += stack.used
        return tuple(events)

    def __reduce__(self) -> tuple[Any, ...]:
        return Position, (
            *(self._game, self._players, self._state, self._seed),
            *(self._index, self._result, self._outcomes, self._stacked),
        )

    def __repr__(self) -> str:
        return f"<Position of {self._game.name} after step {self._index - 1}, {status(self)}>"


def status(position: Position[Any]) -> str:
    return f"to act: {listing(position.to_act)}" if position.result is None else "over"


def _undeclared(game: Game[Any], event: object) -> TypeError:
    return TypeError(
        f"{game.name} yielded a {type(event).__name__}, which is not among its events: "
        "add it to the game's `parts`, or use `yield from` for a generator"
    )


def _refusal(seat: Seat, action: Action, legal: Iterable[Action], why: str | None) -> IllegalAction:
    choices = listing(compact_json(to_data(choice)) for choice in legal)
    asked = compact_json(to_data(action))[:200]
    return IllegalAction(
        f"seat {seat} cannot play {asked}{f': {why}' if why else ' now'} (choices: {choices})"
    )
