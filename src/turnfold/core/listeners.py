"""The one way to hear of a change, from a match or from a store.

Each listener is told what it lacks since the revision that it last heard of. So it hears in order
whatever the others do, and if an interrupt keeps one change from it, the next makes up for that.
"""

from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from attrs import define

from turnfold.core.annotations import signature_of
from turnfold.core.records import Step
from turnfold.core.seats import Viewer
from turnfold.core.secrecy.redaction import redact_step
from turnfold.core.timeline import Timeline


class Change(NamedTuple):
    """Keep the first `keep` of the steps that you hold, then append `steps`."""

    revision: int
    keep: int
    steps: tuple[Step, ...]


Listener: TypeAlias = Callable[[int, int, tuple[Step, ...]], object] | Callable[[Change], object]
OnError: TypeAlias = Callable[[Exception], object]


def change_since(timeline: Timeline[Step], revision: int | None, viewer: Viewer) -> Change:
    keep = timeline.kept_since(revision)
    steps = tuple([redact_step(step, viewer) for step in timeline.between(keep)])
    return Change(timeline.revision, keep, steps)


@define(eq=False)
class _Subscription:
    listener: Callable[[Change], object]
    viewer: Viewer
    revision: int | None
    on_error: OnError | None


class Listeners:
    def __init__(self) -> None:
        self.is_announcing = False
        self._subscriptions: dict[_Subscription, None] = {}
        self._waiting: deque[Timeline[Step]] = deque()

    def __len__(self) -> int:
        return len(self._subscriptions)

    def add(
        self, listener: Listener, viewer: Viewer, since: int | None, on_error: OnError | None = None
    ) -> Callable[[], None]:
        """The listener holds the steps of revision `since`, or with None, no step at all."""
        subscription = _Subscription(_taking_a_change(listener), viewer, since, on_error)
        self._subscriptions[subscription] = None
        return lambda: self._subscriptions.pop(subscription, None)

    def announce(self, timeline: Timeline[Step]) -> None:
        self._waiting.append(timeline)
        if self.is_announcing:
            return  # A listener has moved. The others must hear of the earlier change first.
        try:
            self.is_announcing = True
            while self._waiting:
                self._deliver(self._waiting[0])
                self._waiting.popleft()
            self.is_announcing = False  # An interrupt at the start of a `finally` would skip it.
        except BaseException:
            self.is_announcing = False
            raise

    def end(self, error: Exception) -> None:
        """End every subscription, and say why to those that asked."""
        ended = [*self._subscriptions]
        self._subscriptions.clear()
        for subscription in ended:
            if subscription.on_error:
                _call(subscription.on_error, error)

    def _deliver(self, timeline: Timeline[Step]) -> None:
        changes: dict[tuple[int | None, Viewer], Change] = {}

        def tell(each: _Subscription) -> None:
            if (key := (each.revision, each.viewer)) not in changes:
                changes[key] = change_since(timeline, *key)
            each.listener(changes[key])

        for each in [*self._subscriptions]:
            is_behind = each.revision is None or each.revision < timeline.revision
            if is_behind and each in self._subscriptions:
                _call(tell, each)
                each.revision = timeline.revision


def _call(function: Callable[[Any], object], argument: object) -> None:
    try:
        function(argument)
    except Exception:
        import logging

        logging.getLogger("turnfold").exception("a listener failed; the change stands")


def _taking_a_change(listener: Callable[..., object]) -> Callable[[Change], object]:
    if not callable(listener):
        raise TypeError("subscribe takes the listener first, and then the seat")
    try:
        signature_of(listener).bind(*Change._fields)
    except (TypeError, ValueError):
        return listener
    return lambda change: listener(*change)
