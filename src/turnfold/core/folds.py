"""The views and logs that steps fold to. Play, a walk through the history and undoing are linear.

A cached state names the step that it follows, so no change to a match has to invalidate it. It is
out of the cache while events are applied to it, so neither a failure, an interrupt nor another
thread can find it half folded. That is why the copies of a match can share one cache.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, TypeAlias, TypeVar

from turnfold.core.codec.copying import copy_value
from turnfold.core.errors import brief
from turnfold.core.game import Game, empty_state
from turnfold.core.records import Event, Step
from turnfold.core.seats import HOST, Viewer, read_viewer
from turnfold.core.secrecy.redaction import Purpose, fold_view, redact, redact_step
from turnfold.core.spec import spec_of
from turnfold.core.timeline import Steps, Timeline

S = TypeVar("S")

_Folded: TypeAlias = tuple[Step, S]
"""A step, and the state after it."""

_SPAN = 32
"""Steps between two checkpoints."""


def reduce(state: S, event: Event, viewer: Viewer = HOST) -> S:
    """The state after an event. The state that is passed in does not change.

    With a viewer, it gives their view, which hides what they only remember.
    """
    if not isinstance(event, Event):
        raise TypeError(f"reduce takes a state and then an Event, not {brief(event)}")
    after = copy_value(state)
    for seen in redact((event,), read_viewer(viewer, None), Purpose.VIEW):
        seen.apply(after)
    return after


def history(steps: Iterable[Step], state: S, viewer: Viewer) -> Iterator[tuple[Step, S]]:
    for step in steps:
        fold_view(state, (step,), viewer)
        yield redact_step(step, viewer), copy_value(state)


class Folds(Generic[S]):
    __slots__ = ("_checkpoints", "_copy", "_game", "_latest", "_logs", "_players", "resumed")

    def __init__(self, game: Game[S], players: int, resumed: list[Any] | None = None) -> None:
        self.resumed = resumed
        """In a study, it holds the one match among those that share this which keeps an engine."""
        self._game = game
        self._copy: Callable[[S], S] = spec_of(type(game)).copy
        self._players = players
        self._latest: dict[Viewer, _Folded[S]] = {}
        self._logs: dict[Viewer, tuple[Timeline[Step], list[Step]]] = {}
        # Kept only once a fold has had to go back, so that plain play pays nothing for undo.
        self._checkpoints: dict[Viewer, dict[int, _Folded[S]]] = {}

    def state(self, steps: Timeline[Step], count: int, viewer: Viewer) -> S:
        """A new copy of what this viewer sees after the first `count` steps."""
        state, done = None, 0
        if latest := self._latest.pop(viewer, None):
            coming = steps.between(latest[0].index, count)
            if not coming or coming[0] is not latest[0]:
                self._checkpoints.setdefault(viewer, {})
            elif viewer in self._checkpoints:
                state, done = latest[1], latest[0].index + 1
            else:  # As in all plain play.
                fold_view(state := latest[1], coming[1:], viewer)
                copy = self._copy(state)
                self._latest[viewer] = coming[-1], state
                return copy
        if viewer in self._checkpoints:
            state, done = self._to_checkpoint(steps, count, viewer, state, done)
        if state is None:
            state = empty_state(self._game, self._players)
        coming = steps.between(done, count)
        fold_view(state, coming, viewer)
        copy = self._copy(state)
        self._latest[viewer] = (coming or steps.between(count - 1, count))[-1], state
        return copy

    def log(self, steps: Timeline[Step], viewer: Viewer) -> Steps[Step]:
        log: list[Step] = []
        if known := self._logs.pop(viewer, None):
            log, shared = known[1], steps.shared_with(known[0])
            log = log if shared == len(log) else log[:shared]  # The old list has been handed out.
        log += [redact_step(step, viewer) for step in steps.between(len(log))]
        self._logs[viewer] = steps, log
        return Steps(log, steps.length)

    def adopt(self, step: Step, state: S, viewer: Viewer) -> None:
        """Take over the state after a step, which has been folded elsewhere."""
        self._latest[viewer] = step, state

    def _to_checkpoint(
        self, steps: Timeline[Step], count: int, viewer: Viewer, state: S | None, done: int
    ) -> tuple[S | None, int]:
        """Go on to the last checkpoint within `count` steps, and make those that are missing."""
        checkpoints = self._checkpoints[viewer]
        for due in range(count - count % _SPAN, done, -_SPAN):
            if (found := checkpoints.get(due)) and steps.has_at(due - 1, found[0]):
                state, done = self._copy(found[1]), due
                break
        for due in range(done - done % _SPAN + _SPAN, count + 1, _SPAN):
            state = empty_state(self._game, self._players) if state is None else state
            fold_view(state, steps.between(done, due), viewer)
            checkpoints[due], done = (steps[due - 1], self._copy(state)), due
        return state, done
