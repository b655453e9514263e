"""Fold, replay and determinism: a step is rehearsed on two copies of the state, event by event."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from random import Random
from types import FrameType
from typing import Any

from turnfold.core.copying import copy_value
from turnfold.core.position import Position
from turnfold.core.records import Action, Event, MatchEnded
from turnfold.core.rng import StackedRng
from turnfold.core.seats import Seat
from turnfold.testing.comparing import difference
from turnfold.testing.verdicts import Blame, Broken, Law

_USE_RNG = "Take all chance from the rng that setup and decide are given, and put it in an event."
_REMEDIES = {Law.REPLAY: "Draw from rng in decide, and put the outcome in the event."}


def rehearse(
    position: Position[Any], move: tuple[Seat, Action] | None, *, watch: bool = False
) -> tuple[list[Event], Any]:
    """The events of a move, or of the setup, and the state after them."""
    game, state, shadow = position._game, position.state, position.state
    rule = "setup" if move is None else "decide"
    doing = rule if move is None else f"decide, for the legal action {move[1]!r},"
    events: list[Event] = []
    with Blame(Law.PROGRESS, doing), _watching(watch, Law.DETERMINISM, rule):
        rng = StackedRng(
            position._seed, position._index, position._outcomes or {}, position._stacked
        )
        for event in game.setup(state, rng) if move is None else game.decide(state, *move, rng):
            check_unchanged(state, shadow, rule)
            if type(event) not in position._blueprint.event_types:
                raise Broken(
                    Law.FOLD,
                    f"{rule} yielded a {type(event).__name__}, which is no event of the game",
                    "Add it to the game's `parts`, or use `yield from` for a generator.",
                )
            _apply_twice(event, state, shadow, watch)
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


def check_as_rehearsed(
    played: tuple[Event, ...], state: Any, rehearsal: tuple[list[Event], Any]
) -> None:
    events, fold = rehearsal
    again = [event for event in played if not isinstance(event, MatchEnded)]
    if again != events and (found := difference(events, again, ("events",))):
        raise Broken(
            Law.DETERMINISM,
            f"one step came out in two ways: {found.told('at first', 'the second time')}",
            f"{_USE_RNG} Keep nothing about a match on the game or in a global.",
        )
    if state != fold and (found := difference(state, fold)):
        raise Broken(
            Law.FOLD,
            f"the state is not the fold of its events: {found.told('in play', 'in a copy')}",
            "Change the state only in apply, and never put one list, Pile or Hand in two places.",
        )


def _apply_twice(event: Event, state: Any, shadow: Any, watch: bool) -> None:
    name = f"{type(event).__name__}.apply"
    before = repr(event)
    with Blame(Law.REPLAY, name, "An event is a fact: check it in legal or decide."):
        with _watching(watch, Law.REPLAY, name):
            event.apply(state)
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
            _REMEDIES[Law.REPLAY],
        )
    if hasattr(state, "__dict__") and (extra := vars(state).keys() - vars(copy_value(state))):
        raise Broken(
            Law.ROUND_TRIP,
            f"{name} set {min(extra)}, which is no field of the state, so every copy loses it",
            "Declare it as a field.",
        )


@contextmanager
def _watching(on: bool, law: Law, what: str) -> Iterator[None]:
    """Catch a look at the clock or at `random`, even one that gives the same answer twice."""
    earlier = sys.getprofile()
    if not on or (earlier is not None and getattr(earlier, "__module__", "") != __name__):
        yield  # Somebody's profiler is running.
        return
    calls: list[str] = []

    def note(frame: FrameType, kind: str, function: Any) -> None:
        if kind == "c_call" and (source := _outside_source(function)):
            is_logging = frame.f_globals.get("__name__", "").startswith("logging")
            calls.extend(() if is_logging else [source])

    sys.setprofile(note)
    try:
        yield
    finally:
        sys.setprofile(earlier)
    if calls:
        raise Broken(law, f"{what} {calls[0]}", _REMEDIES.get(law, _USE_RNG))


def _outside_source(function: Any) -> str | None:
    owner, name = getattr(function, "__self__", None), function.__name__
    if isinstance(owner, Random) or name == "urandom":
        return "uses Python's own randomness"
    is_date = isinstance(owner, type) and issubclass(owner, date)
    if function.__module__ == "time" or (is_date and name in ("now", "utcnow", "today")):
        return "reads the clock"
    return None
