"""Telling subscribers of each change, in order, whatever any of them does."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from turnfold.core.records import Step
from turnfold.core.seats import Viewer
from turnfold.core.secrecy.redaction import redact_step


class Change(NamedTuple):
    """Keep the first `keep` of the steps that you hold, then append `steps`."""

    revision: int
    keep: int
    steps: tuple[Step, ...]


Listener: TypeAlias = Callable[[int, int, tuple[Step, ...]], object] | Callable[[Change], object]


class Listeners:
    def __init__(self) -> None:
        self._subscribed: dict[object, tuple[Callable[[Change], object], Viewer]] = {}
        self._waiting: deque[tuple[object, Change]] = deque()
        self._telling = False

    def add(self, listener: Listener, viewer: Viewer) -> Callable[[], None]:
        ticket = object()
        self._subscribed[ticket] = _taking_a_change(listener), viewer

        def unsubscribe() -> None:
            self._subscribed.pop(ticket, None)

        return unsubscribe

    def tell(self, revision: int, keep: int, steps: Sequence[Step]) -> None:
        for ticket, (_, viewer) in self._subscribed.items():
            seen = tuple(redact_step(step, viewer) for step in steps)
            self._waiting.append((ticket, Change(revision, keep, seen)))
        if self._telling:
            return  # A listener has moved. The others must hear of the earlier change first.
        self._telling = True
        try:
            while self._waiting:
                self._deliver(*self._waiting.popleft())
        finally:
            self._telling = False

    def _deliver(self, ticket: object, change: Change) -> None:
        try:
            if ticket in self._subscribed:
                self._subscribed[ticket][0](change)
        except Exception:
            import logging

            logging.getLogger("turnfold").exception("a listener failed; the change stands")


def _taking_a_change(listener: Callable[..., object]) -> Callable[[Change], object]:
    import inspect

    if not callable(listener):
        raise TypeError("subscribe takes the listener first, and then the seat")
    try:
        inspect.signature(listener).bind(*Change._fields)
    except (TypeError, ValueError):
        return listener
    return lambda change: listener(*change)
