"""The testing kit's one interface to the engine: making, varying and playing on positions.

Play here is bounded, so a rule that yields for ever breaks a law where it would hang a match.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeAlias

from turnfold.core.choices.forms import Offer, offer_to
from turnfold.core.codec.copying import copy_value
from turnfold.core.engine import Engine
from turnfold.core.game import Game, empty_state
from turnfold.core.header import MatchConfig
from turnfold.core.match import Match
from turnfold.core.records import Action, Event
from turnfold.core.rng import Rng, StackedRng
from turnfold.core.seats import Seat
from turnfold.core.spec import spec_of
from turnfold.testing.tracing import yielding_loop
from turnfold.testing.violations import Law

Position: TypeAlias = Engine[Any]

_MAX_EVENTS = 10_000


def before_setup(config: MatchConfig) -> Position:
    game, players = config.game, len(config.players)
    empty = empty_state(game, players)
    if type(empty) is not (cls := spec_of(type(game)).state.cls):
        raise Law.FOLD.violation(f"empty returned {empty!r}", f"Return a {cls.__name__}.")
    return Engine(game, players, empty, config.seed or "", outcomes=config.outcomes)


def after_setup(config: MatchConfig) -> Position:
    position = before_setup(config)
    position.advance(wrap=bounded)
    return position


def position_of(source: Any) -> Position:
    """A match's own position, or a sample, with all that the engine has."""
    position = source.position() if isinstance(source, Match) else source
    assert isinstance(position, Engine)
    return position


def varied(
    old: Position, state: Any, *, seed: str = "", index: int = 0, reopen: bool = False
) -> Position:
    """Takes over `state`. Another seed or index gives other draws. `reopen` drops the result."""
    timing = seed or old.seed, index or old.index, None if reopen else old.result
    return Engine(old.game, old.players, state, *timing, old.outcomes, old.stacked)


def rng_of(position: Position) -> Rng:
    """The draws that the next step will have."""
    return StackedRng(position.seed, position.index, position.outcomes or {}, position.stacked)


def has_optional_actions(game: Game[Any]) -> bool:
    return "optional_actions" in spec_of(type(game)).hooks


def open_offers(position: Position, to_act: Sequence[Seat]) -> list[tuple[Seat, bool]]:
    """Each seat that is offered something, with whether that is its optional actions."""
    everyone = range(position.players if to_act and has_optional_actions(position.game) else 0)
    return [*((seat, False) for seat in to_act), *((seat, True) for seat in everyone)]


def offer_at(position: Position, seat: Seat, optional: bool = False) -> Offer:
    actions = position.optional(seat) if optional else position.legal(seat)
    return Offer(actions, position.forms(seat, optional=optional))


def offered(game: Game[Any], state: Any, seat: Seat, optional: bool = False) -> Offer:
    """What `legal` or `optional_actions` comes to in any state or view, worked out afresh."""
    if optional or spec_of(type(game)).has_forms:
        return offer_to(game, state, seat, optional=optional)
    return Offer(tuple(game.legal(state, seat)), ())


def play(position: Position, seat: Seat, action: object) -> tuple[Event, ...]:
    return position.advance(seat, position.accept(seat, action), bounded)


def decide(position: Position, state: Any, seat: Seat, action: Action, rng: Rng) -> Iterator[Event]:
    """Fold an action's events into any state or view, legal there or not, and yield each."""
    for event in bounded(position.game.decide(state, seat, action, rng), "decide"):
        event.apply(state)
        yield event


def folded(state: Any, events: Iterable[Event]) -> Any:
    """A copy of a state or view, with these events applied."""
    state = copy_value(state)
    for event in events:
        event.apply(state)
    return state


def bounded(events: Iterable[Event], rule: str) -> Iterator[Event]:
    coming = iter(events)
    for count, event in enumerate(coming):
        if count == _MAX_EVENTS:
            raise Law.PROGRESS.violation(
                f"{rule} has yielded {count} events in one step and goes on, with {event!r}"
                + yielding_loop(coming),
                "See that the apply of each event in a loop changes what the loop tests.",
            )
        yield event
