"""A match's steps, and the states that they fold to.

Play, a walk through the history and undoing to the start all take linear time.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, Generic, TypeVar, overload

from turnfold.core.codec.copying import copy_value
from turnfold.core.errors import brief
from turnfold.core.records import Event, Step
from turnfold.core.seats import Viewer
from turnfold.core.secrecy.redaction import fold_view

S = TypeVar("S")

_SPAN = 32
"""Steps between two checkpoints."""


def reduce(state: S, event: Event) -> S:
    """The state after an event. The state that is passed in does not change."""
    if not isinstance(event, Event):
        raise TypeError(f"reduce takes a state and then an Event, not {brief(event)}")
    after = copy_value(state)
    event.apply(after)
    return after


class Steps(Sequence[Step]):
    """The first steps of a list, as a value that costs nothing to make.

    The list's owner only appends to it, and starts a new list to replace a step.
    """

    __slots__ = ("_count", "_line")

    def __init__(self, line: list[Step], count: int) -> None:
        self._line = line
        self._count = count

    def __len__(self) -> int:
        return self._count

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> "Steps": ...
    def __getitem__(self, index: int | slice) -> "Step | Steps":
        chosen = range(self._count)[index]
        if isinstance(chosen, int):
            return self._line[chosen]
        return Steps([self._line[at] for at in chosen], len(chosen))

    def __iter__(self) -> Iterator[Step]:
        return islice(self._line, self._count)

    def __add__(self, other: Iterable[Step]) -> list[Step]:
        return [*self, *other]

    def __radd__(self, other: Iterable[Step]) -> list[Step]:
        return [*other, *self]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, (Steps, list, tuple)) and list(self) == list(other)

    def __reduce__(self) -> tuple[Any, ...]:
        return Steps, (list(self), self._count)

    def __repr__(self) -> str:
        return repr(list(self))


class Fold(Generic[S]):
    """One viewer's state, which can be moved to any step."""

    __slots__ = ("_checkpoints", "_count", "_empty", "_state", "_viewer")

    def __init__(self, empty: Callable[[], S], viewer: Viewer) -> None:
        self._empty = empty
        self._viewer = viewer
        self._state: S | None = None
        self._count = 0
        # Kept only once the fold has had to go back, so that plain play pays nothing for undo.
        self._checkpoints: list[S] = []

    def after(self, line: list[Step], count: int) -> S:
        """The state after the first `count` steps. It is the fold's own: copy it to keep it."""
        state, done = self._state, self._count
        if state is None or not 0 <= count - done <= _SPAN:
            state, done = self._nearest(count)
        self._state = None  # If an event fails half-way, the state is not to be trusted.
        while self._checkpoints and done < (due := len(self._checkpoints) * _SPAN) <= count:
            fold_view(state, line[done:due], self._viewer)
            self._checkpoints.append(copy_value(state))
            done = due
        fold_view(state, line[done:count], self._viewer)
        self._state, self._count = state, count
        return state

    def _nearest(self, count: int) -> tuple[S, int]:
        """The best state to fold on from, and how many steps it has had."""
        if self._count > count and not self._checkpoints:
            self._checkpoints.append(self._empty())
        at = min(count // _SPAN, len(self._checkpoints) - 1)
        if self._state is not None and at * _SPAN <= self._count <= count:
            return self._state, self._count
        return (copy_value(self._checkpoints[at]), at * _SPAN) if at >= 0 else (self._empty(), 0)

    def adopt(self, state: S, count: int) -> None:
        """Take over a state that has been folded elsewhere, as far as `count` steps."""
        self._state, self._count = state, count

    def forget(self, count: int) -> None:
        """Every step but the first `count` is about to be replaced."""
        del self._checkpoints[count // _SPAN + 1 :]
        if self._count > count:
            self._state = None
