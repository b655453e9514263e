"""Running a game's rules: check an action, decide it, and fold its events."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Self, TypeVar

from turnfold.core.choices.forms import NO_OFFER, Offer, blanks_in, fit, is_only_optional, offer_to
from turnfold.core.codec.encoding import exact_key, to_data
from turnfold.core.codec.plain import DataError
from turnfold.core.errors import IllegalAction, MalformedAction, brief, listing
from turnfold.core.game import Game
from turnfold.core.header import compact_json
from turnfold.core.options import as_data
from turnfold.core.position import Position
from turnfold.core.records import Action, Event, MatchEnded, Result
from turnfold.core.rng import Rng, StackedRng, StepRng
from turnfold.core.seats import Seat, read_seat
from turnfold.core.spec import GameSpec, spec_of

S = TypeVar("S")

_NO_FORMS: Mapping[Seat, tuple[Action, ...]] = {}


class Engine(Position[S]):
    """The one kind of position. What it adds to `Position` is for a match and for the checker."""

    __slots__ = (
        "_forms",
        "_legal",
        "_rng",
        "game",
        "index",
        "live_state",
        "outcomes",
        "players",
        "result",
        "seed",
        "spec",
        "stacked",
        "to_act",
        "version",
    )
    to_act: tuple[Seat, ...]
    result: Result | None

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
        """Takes over `state`. `index` is that of the next step: at 0, the setup is to come."""
        self.game = game
        self.spec = spec_of(type(game))
        self.version = game.version
        self.players = players
        self.live_state = state
        self.seed = seed
        self.index = index
        self.result = result
        self.outcomes = outcomes
        self.stacked = stacked
        self.to_act = tuple(game.to_act(state)) if index and result is None else ()
        self._legal: dict[Seat, tuple[Action, ...]] = {}
        self._forms: Mapping[Seat, tuple[Action, ...]] = _NO_FORMS  # Set with `_legal`.
        self._rng: StepRng | None = None

    @property
    def state(self) -> S:
        state: S = self.spec.copy(self.live_state)
        return state

    @property
    def has_drawn(self) -> bool:
        """Whether the step that was last played here drew from the seed, with nothing stacked."""
        return self._rng is not None and self._rng.has_drawn

    def legal(self, seat: Seat) -> tuple[Action, ...]:
        if type(seat) is not int or seat not in self.to_act:
            seat = read_seat(seat, self.players, IllegalAction)
            if seat not in self.to_act:
                return ()
        if seat in (known := self._legal):
            return known[seat]
        if self.spec.has_forms:
            legal, forms = offer_to(self.game, self.live_state, seat)
            self._forms = {**self._forms, seat: forms}
        else:
            legal = tuple(self.game.legal(self.live_state, seat))
        known[seat] = legal
        return legal

    def forms(self, seat: Seat, *, optional: bool = False) -> tuple[Action, ...]:
        seat = read_seat(seat, self.players, IllegalAction)
        if optional:
            return self._optional(seat).forms
        self.legal(seat)
        return self._forms.get(seat, ())

    def optional(self, seat: Seat) -> tuple[Action, ...]:
        return self._optional(read_seat(seat, self.players, IllegalAction)).actions

    def play(self, seat: Seat, action: Action | Mapping[str, Any]) -> tuple[Event, ...]:
        if type(seat) is not int:
            seat = read_seat(seat, self.players, IllegalAction)
        return self.advance(seat, self.accept(seat, action))

    def copy(self) -> Self:
        other = object.__new__(type(self))
        other.game = self.game
        other.spec = self.spec
        other.version = self.version
        other.players = self.players
        other.live_state = self.spec.copy(self.live_state)
        other.seed = self.seed
        other.index = self.index
        other.result = self.result
        other.outcomes = self.outcomes
        other.stacked = self.stacked
        other.to_act = self.to_act
        other._legal = self._legal.copy()
        other._forms = self._forms
        other._rng = None
        return other

    __copy__ = copy

    def accept(
        self,
        seat: Seat,
        action: object,
        why_not: Callable[[Seat, Action], str | None] | None = None,
    ) -> Action:
        """The game's own instance of a legal action, so that nothing of the caller's is kept."""
        legal = self._legal.get(seat) or self.legal(seat)
        for choice in legal:
            if choice is action:
                return choice
        forms = self._forms.get(seat, ())
        if "optional_actions" in self.spec.hooks:
            optional = self._optional(seat)
            legal, forms = legal + optional.actions, forms + optional.forms
        if not legal and not forms:
            raise self._not_to_act(seat)
        wanted = read_action(self.spec, action, legal)
        for choice in legal:
            if choice is wanted:
                return choice
        if wanted in legal:
            return legal[legal.index(wanted)]
        fitted = fit(wanted, forms)
        if isinstance(fitted, Action):
            reason = why_not(seat, fitted) if why_not else self._why_not(seat, fitted)
            if not reason:
                return fitted
        elif fitted is None and seat not in self.to_act:
            raise self._not_to_act(seat)
        else:
            reason = fitted or (why_not(seat, wanted) if why_not else None)
        raise _refusal(seat, wanted, () if fitted else legal, reason)

    def is_optional(self, seat: Seat, action: Action) -> bool:
        """Whether it is on offer as an optional action, and is not also a legal one."""
        legal = Offer(self.legal(seat), self.forms(seat))
        return is_only_optional(action, legal, self._optional(seat))

    def advance(
        self,
        seat: Seat = 0,
        action: Action | None = None,
        wrap: Callable[[Iterable[Event], str], Iterable[Event]] | None = None,
    ) -> tuple[Event, ...]:
        """Fold what comes of an accepted action, or with none, of the setup.

        The events pass through `wrap`, with the name of their rule. The checker bounds them so.
        """
        game, state, declared = self.game, self.live_state, self.spec.event_types
        if action is not None and type(action) not in self.spec.action_types:
            raise TypeError(
                f"{game.name} offered {brief(action)}, which is not among its actions: "
                "legal gives instances of the Action classes in the game's `parts`"
            )
        rng: Rng
        if self.outcomes:
            rng = StackedRng(self.seed, self.index, self.outcomes, self.stacked)
        elif self._rng:
            rng = self._rng.at_step(self.index)
        else:
            rng = self._rng = StepRng(self.seed, self.index)
        coming = game.setup(state, rng) if action is None else game.decide(state, seat, action, rng)
        if wrap is not None:
            coming = wrap(coming, "setup" if action is None else "decide")
        events = []
        for event in coming:
            if type(event) not in declared:
                raise _undeclared(game, event)
            event.apply(state)
            events.append(event)
        self.to_act = tuple(game.to_act(state))
        if not self.to_act:
            self.result = result = game.result(state)
            if type(result) is not Result or len(result.scores) != self.players:
                raise TypeError(f"{game.name} must end with a Result that scores each seat")
            events.append(MatchEnded(result))
        self.index += 1
        self._legal, self._forms = {}, _NO_FORMS
        if type(rng) is StackedRng:
            self.stacked += rng.used
        return tuple(events)

    def _optional(self, seat: Seat) -> Offer:
        if not self.to_act or "optional_actions" not in self.spec.hooks:
            return NO_OFFER
        return offer_to(self.game, self.live_state, seat, optional=True)

    def _why_not(self, seat: Seat, action: Action) -> str | None:
        return self.game.why_not(self.live_state, seat, action)

    def _not_to_act(self, seat: Seat) -> IllegalAction:
        if self.result is not None:
            return IllegalAction("the match is over")
        if seat in self.to_act:
            return IllegalAction(f"seat {seat} is to act, but {self.game.name} offers it nothing")
        return IllegalAction(f"seat {seat} is not to act (to act: {listing(self.to_act)})")

    def __reduce__(self) -> tuple[Any, ...]:
        return Engine, (
            *(self.game, self.players, self.live_state, self.seed),
            *(self.index, self.result, self.outcomes, self.stacked),
        )

    def __repr__(self) -> str:
        return f"<Position of {self.game.name} after step {self.index - 1}, {status(self.to_act)}>"


def read_action(spec: GameSpec, action: object, known: Sequence[Action] = ()) -> Action:
    """One of the game's actions, legal or not, from what a caller gave.

    The very data of a known action means that one, whatever its converters or its `==` would say.
    """
    try:
        if isinstance(action, Action) and type(action) not in spec.action_types:
            raise DataError(f"{brief(action)} is not one of {spec.name}")
        if spec.has_forms and isinstance(action, Action) and (blanks := blanks_in(action)):
            wants = ", and ".join(f"{name} with {blank.bounds}" for name, blank in blanks.items())
            raise DataError(f"this {type(action).__name__} is still a form: fill in {wants}")
        # An object takes the same strict path as data, since True == 1.
        data = as_data(action)
        try:
            if known and (same := _identical(spec.stored.action(data), known)) is not None:
                return same
        except DataError:
            pass  # Its converters may yet make it fit.
        wanted: Action = spec.input.action(data)
    except DataError as error:
        raise MalformedAction(f"malformed action: {error}") from None
    return wanted if (same := _identical(wanted, known)) is None else same


def _identical(wanted: Action, known: Sequence[Action]) -> Action | None:
    for choice in known:
        if choice == wanted and exact_key(choice) == exact_key(wanted):
            return choice
    return None


def status(to_act: tuple[Seat, ...]) -> str:
    return f"to act: {listing(to_act)}" if to_act else "over"


def _undeclared(game: Game[Any], event: object) -> TypeError:
    return TypeError(
        f"{game.name} yielded a {type(event).__name__}, which is not among its events: "
        "add it to the game's `parts`, or use `yield from` for a generator"
    )


def _refusal(seat: Seat, action: Action, legal: Sequence[Action], why: str | None) -> IllegalAction:
    choices = f" (choices: {listing(compact_json(to_data(it)) for it in legal)})" if legal else ""
    asked = compact_json(to_data(action))[:200]
    return IllegalAction(f"seat {seat} cannot play {asked}{f': {why}' if why else ' now'}{choices}")
