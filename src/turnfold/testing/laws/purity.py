"""Fold, replay and determinism: a step is rehearsed on two copies of the state, event by event."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from attrs.exceptions import FrozenError

from turnfold.core.codec.copying import copy_value
from turnfold.core.engine import Engine
from turnfold.core.errors import IllegalAction
from turnfold.core.records import Action, Event, MatchEnded
from turnfold.core.rng import StackedRng
from turnfold.core.seats import Seat
from turnfold.testing.comparing import difference
from turnfold.testing.lines import capped
from turnfold.testing.verdicts import Blame, Broken, Law
from turnfold.testing.watching import USE_RNG, watched

Rehearsal: TypeAlias = tuple[list[Event], Any]
"""The events of a step, and the state after them."""

_END = object()
_REMEDIES: dict[type[BaseException], str] = {
    IllegalAction: "decide cannot refuse: leave the action out of legal, and explain in why_not.",
    FrozenError: "Events and cards are frozen. Change only the state.",
}


def rehearse(position: Engine[Any], move: tuple[Seat, Action] | None) -> Rehearsal:
    """Of a move, or with none, of the setup."""
    game, state, shadow = position.game, position.state, position.state
    rule = "setup" if move is None else "decide"
    doing = rule if move is None else f"decide, for the legal action {move[1]!r},"
    rng = StackedRng(position.seed, position.index, position.outcomes or {}, position.stacked)

    def begin() -> Any:
        return game.setup(state, rng) if move is None else game.decide(state, *move, rng)

    events: list[Event] = []
    with Blame(Law.PROGRESS, doing, remedies=_REMEDIES):
        given = watched(Law.DETERMINISM, rule, begin)
        if not isinstance(given, Iterable):
            raise Broken(Law.FOLD, f"{doing} returned {given!r}", "Yield events, or return a list.")
        coming = capped(given, rule)
        while (event := watched(Law.DETERMINISM, rule, next, coming, _END)) is not _END:
            check_unchanged(state, shadow, rule)
            if not isinstance(event, Event) or type(event) not in position.spec.event_types:
                raise Broken(
                    Law.FOLD,
                    f"{rule} yielded a {type(event).__name__}, which is no event of the game",
                    "Add it to the game's `parts`, or use `yield from` for a generator.",
                )
            _apply_twice(event, state, shadow)
            events.append(event)
    check_unchanged(state, shadow, rule)
    return events, state


def check_unchanged(state: Any, fold: Any, rule: str) -> None:
    if state != fold and (found := difference(state, fold)):
        raise Broken(
            Law.FOLD,
            f"{rule} changed the state itself: {found.told('afterwards', 'by the events')}",
            "Yield an event, and make the change in its apply.",
        )


def check_as_rehearsed(played: tuple[Event, ...], state: Any, rehearsal: Rehearsal) -> None:
    events, fold = rehearsal
    again = [event for event in played if not isinstance(event, MatchEnded)]
    if again != events and (found := difference(events, again, ("events",))):
        raise Broken(
            Law.DETERMINISM,
            f"one step came out in two ways: {found.told('at first', 'the second time')}",
            f"{USE_RNG} Keep nothing about a match on the game or in a global.",
        )
    if state != fold and (found := difference(state, fold)):
        raise Broken(
            Law.FOLD,
            f"the state is not the fold of its events: {found.told('in play', 'in a copy')}",
            "Change the state only in apply, and never put one list, Pile or Hand in two places.",
        )


def _apply_twice(event: Event, state: Any, shadow: Any) -> None:
    name = f"{type(event).__name__}.apply"
    before = repr(event)
    with Blame(Law.REPLAY, name, "An event is a fact: check it in legal or decide.", _REMEDIES):
        watched(Law.REPLAY, name, event.apply, state)
        if repr(event) != before:
            raise Broken(
                Law.REPLAY,
                f"{name} changed its own event, from {before} to {event!r}",
                "An event is folded many times. Give it tuples, and copy what the state keeps.",
            )
        event.apply(shadow)
    if state != shadow and (found := difference(state, shadow)):
        if found.one != found.one:  # NaN, which is unequal even to itself.
            raise Broken(Law.ROUND_TRIP, f"{name} put NaN in the state, which JSON cannot hold")
        raise Broken(
            Law.REPLAY,
            f"{name} gave two results: {found.told('at first', 'the second time')}",
            "An apply may read only its event and the state.",
        )
    if hasattr(state, "__dict__") and (extra := vars(state).keys() - vars(copy_value(state))):
        raise Broken(
            Law.ROUND_TRIP,
            f"{name} set {min(extra)}, which is no field of the state, so every copy loses it",
            "Declare it as a field.",
        )
