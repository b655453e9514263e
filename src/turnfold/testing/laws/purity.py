"""Fold, replay and determinism: each step has a dry run on two states, event by event."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from attrs.exceptions import FrozenError

from turnfold.core.codec.copying import copy_value
from turnfold.core.errors import IllegalAction
from turnfold.core.flow.game import FlowGame
from turnfold.core.records import Event, MatchEnded
from turnfold.testing.comparing import difference
from turnfold.testing.context import Transition
from turnfold.testing.impurity import USE_RNG, call_pure
from turnfold.testing.positions import Position, bounded, rng_of
from turnfold.testing.task_trace import Condition, TaskTrace
from turnfold.testing.violations import Law


class DryRun(NamedTuple):
    events: list[Event]
    state: Any
    """After them."""
    conditions: list[Condition]


_END = object()
_REMEDIES = (
    (IllegalAction, "decide cannot refuse: leave the action out of legal, and explain in why_not."),
    (FrozenError, "Events and cards are frozen. Change only the state."),
)


def dry_run(position: Position, move: Transition | None) -> DryRun:
    """Of a move, or with none, of the setup."""
    game, state, fold = position.game, position.state, position.state
    rule = "setup" if move is None else "decide"
    doing = rule if move is None else f"decide, for the legal action {move.action!r},"
    rng = rng_of(position)

    def begin() -> Any:
        return game.decide(state, move.seat, move.action, rng) if move else game.setup(state, rng)

    events: list[Event] = []
    trace = TaskTrace(events)
    observer = trace.observe if isinstance(game, FlowGame) else None
    with Law.PROGRESS.on_error(doing, remedies=_REMEDIES):
        given = call_pure(rule, begin, observer=observer)
        if not isinstance(given, Iterable):
            raise Law.FOLD.violation(
                f"{doing} returned {given!r}", "Yield events, or return a list."
            )
        coming = bounded(given, rule)
        while (event := call_pure(rule, next, coming, _END, observer=observer)) is not _END:
            check_unchanged(state, fold, rule)
            if not isinstance(event, Event) or type(event) not in position.spec.event_types:
                raise Law.FOLD.violation(
                    f"{rule} yielded a {type(event).__name__}, which is no event of the game",
                    "Add it to the game's `parts`, or use `yield from` for a generator.",
                )
            _apply_twice(event, state, fold)
            events.append(event)
    check_unchanged(state, fold, rule)
    if dropped := trace.dropped():
        record, where = dropped
        raise Law.PROGRESS.violation(
            f"{record!r} is made and never yielded{where}",
            "By itself it does nothing. Put `yield` in front of it.",
        )
    return DryRun(events, state, trace.conditions)


def check_unchanged(state: Any, fold: Any, rule: str) -> None:
    if state != fold and (found := difference(state, fold)):
        raise Law.FOLD.violation(
            f"{rule} changed the state itself: {found.describe('afterwards', 'by the events')}",
            "Yield an event, and make the change in its apply.",
        )


def check_as_dry_run(played: tuple[Event, ...], state: Any, expected: DryRun) -> None:
    events, fold, _ = expected
    again = [event for event in played if not isinstance(event, MatchEnded)]
    if again != events and (found := difference(events, again, ("events",))):
        raise Law.DETERMINISM.violation(
            f"one step came out in two ways: {found.describe('at first', 'the second time')}",
            f"{USE_RNG} Keep nothing about a match on the game or in a global.",
        )
    if state != fold and (found := difference(state, fold)):
        raise Law.FOLD.violation(
            f"the state is not the fold of its events: {found.describe('in play', 'in a copy')}",
            "Change the state only in apply, and never put one list, Pile or Hand in two places.",
        )


def _apply_twice(event: Event, state: Any, fold: Any) -> None:
    name = f"{type(event).__name__}.apply"
    before = repr(event)
    with Law.REPLAY.on_error(name, "An event is a fact: check it in legal or decide.", _REMEDIES):
        call_pure(name, event.apply, state, law=Law.REPLAY)
        if repr(event) != before:
            raise Law.REPLAY.violation(
                f"{name} changed its own event, from {before} to {event!r}",
                "An event is folded many times. Give it tuples, and copy what the state keeps.",
            )
        event.apply(fold)
    if state != fold and (found := difference(state, fold)):
        if found.one != found.one:  # NaN, which is unequal even to itself.
            raise Law.ROUND_TRIP.violation(f"{name} put NaN in the state, which JSON cannot hold")
        raise Law.REPLAY.violation(
            f"{name} gave two results: {found.describe('at first', 'the second time')}",
            "An apply may read only its event and the state.",
        )
    if hasattr(state, "__dict__") and (extra := vars(state).keys() - vars(copy_value(state))):
        raise Law.ROUND_TRIP.violation(
            f"{name} set {min(extra)}, which is no field of the state, so every copy loses it",
            "Declare it as a field.",
        )
