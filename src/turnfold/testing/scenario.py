"""Given, when, then: tests of single rules."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Generic, Self, TypeVar

from turnfold.core.codec.copying import copy_value
from turnfold.core.codec.plain import as_int
from turnfold.core.engine import read_action
from turnfold.core.errors import IllegalAction
from turnfold.core.game import Game
from turnfold.core.match import Match
from turnfold.core.records import Action, Event, Result
from turnfold.core.rng import Rng
from turnfold.core.seats import Seat
from turnfold.start import new
from turnfold.testing.positions import Position, position_of, varied

S = TypeVar("S")


class Scenario(Generic[S]):
    """A game under test, as `given` returns it. It has no log, and so no views or narration.

    `where`, `when`, `then`, `then_no` and `refuses` return the scenario, so that calls chain.
    """

    def __init__(self, position: Position, events: tuple[Event, ...]) -> None:
        self._position = position
        self.events = events
        """The events of the latest `when`, or else of the setup."""

    @property
    def state(self) -> S:
        """The true state."""
        state: S = self._position.state
        return state

    @property
    def to_act(self) -> tuple[Seat, ...]:
        """The seats that may act now."""
        return self._position.to_act

    @property
    def result(self) -> Result | None:
        """The result, or `None` until the end."""
        return self._position.result

    def legal(self, seat: Seat) -> tuple[Action, ...]:
        """The seat's legal actions, as `Match.legal` gives them."""
        return self._position.legal(seat)

    def forms(self, seat: Seat, *, optional: bool = False) -> tuple[Action, ...]:
        """The seat's actions that have blanks, as `Match.forms` gives them."""
        return self._position.forms(seat, optional=optional)

    def optional(self, seat: Seat) -> tuple[Action, ...]:
        """The seat's optional actions, as `Match.optional` gives them."""
        return self._position.optional(seat)

    def where(self, **fields: Any) -> Self:
        """Set fields of the state, so that a test can start in the middle of a game."""
        state = self.state
        names = [field.name for field in self._position.spec.state.fields]
        for name, value in fields.items():
            if name not in names:
                raise TypeError(f"the state has no field {name!r} (fields: {', '.join(names)})")
            setattr(state, name, copy_value(value))
        self._position = varied(self._position, state, reopen=True)
        return self

    def when(self, seat: Seat, action: Action | Mapping[str, Any]) -> Self:
        """Play an action, or its data form."""
        self.events = self._position.play(seat, action)
        return self

    def then(self, *expected: Event | type[Event]) -> Self:
        """Assert that the latest step had these events in this order, perhaps among others.

        A class stands for any event of that class.
        """
        __tracebackhide__ = True
        _check_events(expected)
        rest = iter(self.events)
        for wanted in expected:
            if not any(_fits(event, wanted) for event in rest):
                raise AssertionError(f"expected {wanted!r} at this point, {self._happened()}")
        return self

    def then_no(self, *unwanted: Event | type[Event]) -> Self:
        """Assert that the latest step had none of these events, or classes of event."""
        __tracebackhide__ = True
        _check_events(unwanted)
        for kind in unwanted:
            if any(_fits(event, kind) for event in self.events):
                raise AssertionError(f"expected no {kind!r}, {self._happened()}")
        return self

    def refuses(self, seat: Seat, action: Action | Mapping[str, Any]) -> Self:
        """Assert that the action is illegal for this seat now.

        A misspelt action or a seat that does not exist raises, and does not count as refused.
        """
        __tracebackhide__ = True
        # A wrong seat or a misspelt action is always refused, and would test nothing: these raise.
        self._position.legal(seat)
        read_action(self._position.spec, action)
        try:
            self._position.copy().play(seat, action)
        except IllegalAction:
            return self
        raise AssertionError(f"seat {seat} was allowed {action!r}")

    def _happened(self) -> str:
        return "but the events were:" + "".join(f"\n  {event!r}" for event in self.events)


def given(
    game: Game[S] | type[Game[S]] | str,
    players: int | Sequence[str],
    *,
    seed: int | str = 0,
    options: Mapping[str, Any] | None = None,
    outcomes: Mapping[str, Sequence[Any]] | None = None,
) -> Scenario[S]:
    """Start a `Scenario`: the game just after its setup.

    `game` is a name, a class or an instance. The other arguments are as for `turnfold.new`, so
    `outcomes` stacks the deck and the dice.
    """
    match = new(game, players, seed=seed, options=options, outcomes=outcomes)
    return Scenario(position_of(match), match.steps[0].events)


def random_play(match: Match[S], seed: int | str = 0, limit: int = 10_000) -> Iterator[Match[S]]:
    """Play a match on at random, yielding it before the first move and after each.

    Raises `AssertionError` if it is not over after `limit` steps.
    """
    rng = Rng(str(as_int(seed)), 0, "bot")
    yield match
    for _ in range(limit):
        if not match.to_act:
            return
        seat = rng.choice(match.to_act)
        match.play(seat, rng.choice(match.legal(seat)))
        yield match
    if match.to_act:
        raise AssertionError(f"the match with seed {match.seed!r} is not over after {limit} steps")


def play_out(match: Match[S], seed: int | str = 0, limit: int = 10_000) -> Match[S]:
    """Play a match to its end at random, and return it.

    Raises `AssertionError` if it is not over after `limit` steps.
    """
    for _ in random_play(match, seed, limit):
        pass
    return match


def _check_events(given: Sequence[object]) -> None:
    for each in given:
        if not issubclass(each if isinstance(each, type) else type(each), Event):
            raise TypeError(f"expected an event or its class, not {each!r}")


def _fits(event: Event, wanted: Event | type[Event]) -> bool:
    return isinstance(event, wanted) if isinstance(wanted, type) else event == wanted
