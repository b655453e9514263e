"""Whether a step taught its player anything.

It did not if they would have seen the same events whatever the secrets are. So `decide` is run on
their earlier view, once for each combination of values of the secrets that it reads. When in
doubt, the step taught them something.
"""

from collections.abc import Callable, Iterable
from contextlib import closing
from enum import Enum
from itertools import islice
from math import prod
from types import NoneType
from typing import Any, NoReturn, TypeVar

import attrs

from turnfold.core.codec.construction import construction_of
from turnfold.core.codec.copying import copy_value
from turnfold.core.codec.encoding import exact_key
from turnfold.core.codec.shapes import record_of
from turnfold.core.codec.traversal import children, holds_marker
from turnfold.core.game import Game
from turnfold.core.piles import Hand, Pile
from turnfold.core.records import Step, Tagged
from turnfold.core.rng import Rng
from turnfold.core.secrecy.candidates import MAX_COMBINATIONS, Candidates
from turnfold.core.secrecy.hidden import Card, Hidden
from turnfold.core.secrecy.places import HiddenPlace, hidden_places, put
from turnfold.core.secrecy.proxies import copy_fields, proxy_for
from turnfold.core.secrecy.redaction import Purpose, redact

T = TypeVar("T")

_MAX_EVENTS = 10_000
"""A value that the true state never has may send the rules into an endless loop."""
_SCALARS = (NoneType, int, float, str, Enum, range, Hidden)
_CONTAINERS = (tuple, list, dict, set, frozenset, Pile, Hand)


def taught_nothing(game: Game[Any], players: int, view: Any, step: Step) -> bool:
    """`view` is that of the step's player just before it, and is left as it is."""
    try:
        return _Search(game, players, view, step).always_agrees()
    except (_Refused, Exception):
        return False


class _Refused(BaseException):
    """The step may depend on a secret or on chance. `except Exception` does not catch this."""


class _Refusal:
    """Ends a search. Markers hold this and not the search, so that they form no reference cycle."""

    was_made = False
    """In case a bare `except` catches what it raises."""

    def __call__(self) -> NoReturn:
        self.was_made = True
        raise _Refused


class _Search:
    """Tries the combinations depth first, since one secret may decide whether another is read."""

    def __init__(self, game: Game[Any], players: int, view: Any, step: Step) -> None:
        assert step.seat is not None and step.action is not None
        self._game, self._seat, self._action = game, step.seat, step.action
        self._seen = redact(step.events, step.seat, Purpose.LOG)
        self.refuse = _Refusal()
        self._choices: list[int] = []
        """For each secret in the order of reading, which of its candidates is being tried."""
        self._counts: list[int] = []
        self.candidates = Candidates(game, players, view, step.action, self.refuse)
        self._state = copy_value(view)
        self._places = hidden_places(view)
        for hidden in self._places:
            if not isinstance(hidden.content, Hand):  # No method takes a marker out of a hand.
                markers = [_Marker(marker.back, hidden, self.refuse) for marker in hidden.markers]
                put(self._state, hidden.place, hidden.filled(markers))

    def always_agrees(self) -> bool:
        choices, counts = self._choices, self._counts
        while self._agrees() and not self.refuse.was_made:
            while choices and choices[-1] + 1 == counts[-1]:
                del choices[-1], counts[-1]
            if not choices:
                return True
            choices[-1] += 1
        return False

    def choose(self, marker: "_Marker", depth: int) -> Any:
        """This run's value for a secret, which it reads after `depth` others."""
        try:
            values = self.candidates.of(marker.origin, marker.back)
        except Exception:  # The rules might catch it.
            self.refuse()
        if depth == len(self._choices):
            self._choices.append(0)
            self._counts.append(len(values))
            if not 0 < prod(self._counts) <= MAX_COMBINATIONS:
                self.refuse()
        return values[self._choices[depth]]

    def _agrees(self) -> bool:
        """Events are applied whole, as in the true match, so a private one has its effect too."""
        state = copy_value(self._state)
        run, expected = _Run(self, state), iter(self._seen)
        with closing(run):
            start, rng = run.read(state) if self._places else state, _NoChance(self.refuse)
            events = iter(self._game.decide(start, self._seat, self._action, rng))
            for event in map(run.restore, islice(events, _MAX_EVENTS)):
                for seen in redact([event], self._seat, Purpose.LOG):
                    if seen != (due := next(expected, None)) or exact_key(seen) != exact_key(due):
                        return False
                event.apply(state)
                run.refresh()
            return next(events, None) is None and next(expected, None) is None


class _Run:
    """One run of `decide`. The state keeps its markers, and `decide` reads values in their place.

    Only `decide` reads through this, so a secret that `apply` merely moves is not tried.
    """

    def __init__(self, search: _Search, state: Any) -> None:
        self._search, self._state = search, state
        self._depth = 0
        self._given: dict[int, tuple[Any, Any]] = {}
        """By the id of a part of the state: that part, and what `decide` got for it."""
        self._originals: dict[int, Any] = {}
        """By the id of a proxy or a blank, what it stands for."""
        self._copies: list[tuple[Any, Any]] = []

    def read(self, value: Any) -> Any:
        if value is None or isinstance(value, (int, str)):
            return value
        if id(value) not in self._given:
            self._given[id(value)] = (
                value,
                value if _is_constant(value) else self._substitute(value),
            )
        return self._given[id(value)][1]

    def read_card(self, card: Any) -> Any:
        return self._search.refuse() if isinstance(card, Hidden) else card

    def read_extra(self, record: Any, name: str) -> Any:
        value = getattr(record, name)
        return self.read(value) if self._may_read_extra(record, value) else self._search.refuse()

    def refresh(self) -> None:
        for copy, record in self._copies:
            self._copy_into(copy, record)

    def close(self) -> None:
        """Each proxy refers to the run, and would otherwise wait for the garbage collector."""
        self._given.clear()
        self._copies.clear()

    def restore(self, value: Any) -> Any:
        """An event or a part of one, with no proxy or blank left in it to get into the state."""
        cls = type(value)
        if id(value) in self._originals:
            return self._originals[id(value)]
        if cls is tuple:
            return tuple(map(self.restore, value))
        if attrs.has(cls):
            parts = [getattr(value, field.name) for field in record_of(cls).fields]
            if any(self.restore(part) is not part for part in parts):
                return copy_fields(object.__new__(cls), value, self.restore)
        return value

    def _substitute(self, value: Any) -> Any:
        if isinstance(value, _Marker):
            self._depth += 1
            given = self._search.choose(value, self._depth - 1)
            if not self._search.candidates.is_blank(given):
                return given
        elif isinstance(value, Hidden):
            self._search.refuse()
        elif isinstance(value, Tagged):  # `type` may tell these apart, and would show a proxy.
            given = self._copy_into(object.__new__(type(value)), value)
            self._copies.append((given, value))
        else:
            given = proxy_for(value, self)
        self._originals[id(given)] = value
        return given

    def _copy_into(self, copy: Any, record: Any) -> Any:
        for name, value in construction_of(type(record)).extras(record).items():
            if self._may_read_extra(record, value):
                object.__setattr__(copy, name, self.read(value))
        return copy_fields(copy, record, self.read)

    def _may_read_extra(self, record: Any, value: Any) -> bool:
        """A record's hook may have derived it from a marker. The state is made before any."""
        return (record is self._state or not holds_marker(record)) and _can_be_proxied(value)


def _can_be_proxied(value: Any) -> bool:
    """Whether every marker that it may hold would be read through a proxy."""
    if isinstance(value, (dict, set, frozenset)) and holds_marker([*value]):
        return False
    is_known = isinstance(value, (_SCALARS, _CONTAINERS)) or attrs.has(type(value))
    return is_known and all(map(_can_be_proxied, children(value)))


def _is_constant(value: Any) -> bool:
    """Whether it holds no marker, and never will."""
    if isinstance(value, tuple):
        return all(map(_is_constant, value))
    if isinstance(value, (Hidden, list, dict, Pile, Hand)):
        return False
    if isinstance(value, Card) or not attrs.has(type(value)):
        return True
    return record_of(type(value)).frozen and all(map(_is_constant, children(value)))


class _Marker(Hidden):
    """One secret, wherever events move it. No `apply` may compare it."""

    __slots__ = ("origin", "refuse")
    __setattr__ = object.__setattr__  # type: ignore[assignment]

    def __init__(
        self, back: str | None, origin: HiddenPlace, refuse: Callable[[], NoReturn]
    ) -> None:
        self.back, self.origin, self.refuse = back, origin, refuse

    def __eq__(self, *_: object) -> NoReturn:
        self.refuse()

    __hash__ = __str__ = __repr__ = __format__ = __bool__ = __eq__


class _NoChance(Rng):
    __slots__ = ("_refuse",)

    def __init__(self, refuse: Callable[[], NoReturn]) -> None:
        self._refuse = refuse

    def shuffled(self, items: Iterable[T], name: str = "shuffle") -> tuple[T, ...]:
        order = tuple(items)
        return order if len(order) < 2 else self._refuse()

    def choice(self, items: Iterable[T], name: str = "choice") -> T:
        self._refuse()
