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
    """An update that brings a log to `revision`.

    Keep the first `keep` of the steps that you hold, and then append `steps`.
    """

    revision: int
    keep: int
    steps: tuple[Step, ...]


Listener: TypeAlias = Callable[[int, int, tuple[Step, ...]], object] | Callable[[Change], object]
OnError: TypeAlias = Callable[[Exception], object]
News: TypeAlias = Timeline[Step] | Exception
"""The steps as they now are, or the error that ends every subscription."""
_Changes: TypeAlias = dict[tuple[int | None, Viewer], Change]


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
    terms: Any
    on_same: Callable[[], object] | None
    """For news that has no step to tell."""


class Listeners:
    """Any thread may queue news. One at a time delivers it, so nobody waits for a listener."""

    def __init__(self) -> None:
        self._subscriptions: dict[_Subscription, None] = {}
        self._waiting: deque[tuple[_Subscription, News, _Changes]] = deque()
        self._deliverer: dict[None, object] = {}  # `setdefault` is an atomic test and set.

    def __len__(self) -> int:
        return len(self._subscriptions)

    def revisions(self) -> set[int | None]:
        """Those that the listeners have last heard of."""
        return {each.revision for each in self._subscriptions.copy()}

    def add(
        self,
        listener: Listener,
        viewer: Viewer,
        since: int | None,
        on_error: OnError | None = None,
        terms: object = None,
        on_same: Callable[[], object] | None = None,
    ) -> Callable[[], None]:
        """The listener holds the steps of revision `since`, or with None, no step at all."""
        subscription = _Subscription(
            taking_a_change(listener), viewer, since, on_error, terms, on_same
        )
        self._subscriptions[subscription] = None
        return lambda: self._subscriptions.pop(subscription, None)

    def announce(self, news: News) -> None:
        self.queue(news)
        self.deliver()

    def queue(
        self, news: News, why_not: Callable[[Any, Any], Exception | None] | None = None
    ) -> None:
        """One that was added on `terms` ends instead, if `why_not(viewer, terms)` says so."""
        changes: _Changes = {}
        for each in self._subscriptions.copy():
            error = why_not(each.viewer, each.terms) if why_not and each.terms else None
            self._waiting.append((each, error or news, changes))

    def deliver(self) -> None:
        """If a listener has moved, the others hear of the earlier change first."""
        deliverer, me = self._deliverer, object()
        try:
            while self._waiting and deliverer.setdefault(None, me) is me:
                while self._waiting:
                    _call(self._tell, *self._waiting.popleft())
                deliverer.clear()
        except BaseException:  # An interrupt at the start of a `finally` would skip it.
            if deliverer.get(None) is me:
                deliverer.clear()
            raise

    def _tell(self, each: _Subscription, news: News, changes: _Changes) -> None:
        if each not in self._subscriptions:
            return
        if isinstance(news, Exception):
            self._subscriptions.pop(each, None)
            if each.on_error:
                each.on_error(news)
        elif each.revision is None or each.revision < news.revision:
            if (key := (each.revision, each.viewer)) not in changes:
                changes[key] = change_since(news, *key)
            _call(each.listener, changes[key])
            each.revision = news.revision
        elif each.on_same:
            each.on_same()


def _call(function: Callable[..., object], *arguments: object) -> None:
    try:
        function(*arguments)
    except Exception:
        import logging

        logging.getLogger("turnfold").exception("a listener failed; the change stands")


def taking_a_change(listener: Callable[..., object]) -> Callable[[Change], object]:
    if not callable(listener):
        raise TypeError("subscribe takes the listener first, and then the seat")
    try:
        signature_of(listener).bind(*Change._fields)
    except (TypeError, ValueError):
        return listener
    return lambda change: listener(*change)
