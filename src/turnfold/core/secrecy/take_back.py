"""Whether a step taught its player anything.

It did not if `decide` runs on their earlier view, reads no secret, draws no random number and
comes to the very events that they saw. When in doubt, it did.
"""

from collections.abc import Iterator
from typing import Any, NoReturn

from turnfold.core.codec.encoding import to_data
from turnfold.core.game import Game
from turnfold.core.piles import Hand, Pile
from turnfold.core.records import Step
from turnfold.core.rng import Rng
from turnfold.core.secrecy.hidden import Hidden
from turnfold.core.secrecy.places import hidden_places, put
from turnfold.core.secrecy.redaction import Purpose, redact


class _Tripped(BaseException):
    """Not an `Exception`, so that no handler in a game's code can swallow it."""


def _trip(*_: object) -> NoReturn:
    raise _Tripped


class _Wire(Hidden):
    """A marker that also trips on the tests which an ordinary one answers with False."""

    __slots__ = ()
    __eq__ = __ne__ = __hash__ = __str__ = __repr__ = __format__ = __bool__ = _trip


class _WiredPile(Pile[Any]):
    """`card is ACE` cannot be caught, so a hidden card is not handed out at all."""

    __slots__ = ()

    @property
    def top(self) -> Any:
        return self[0]

    def __getitem__(self, position: int) -> Any:
        return _unless_hidden(super().__getitem__(position))

    def __iter__(self) -> Iterator[Any]:
        return map(_unless_hidden, super().__iter__())


class _WiredHand(Hand[Any]):
    __slots__ = ()

    def count(self, card: Any) -> int:
        return list(self).count(card)

    def __iter__(self) -> Iterator[Any]:
        return map(_unless_hidden, super().__iter__())


class _WiredRng(Rng):
    __slots__ = ()

    def _below(self, bound: int) -> int:
        _trip()


def _unless_hidden(card: Any) -> Any:
    return _trip() if isinstance(card, Hidden) else card


def taught_nothing(game: Game[Any], view: Any, step: Step) -> bool:
    """`view` is that of the step's player just before it, and is used up."""
    seat, action = step.seat, step.action
    assert seat is not None and action is not None
    for gap in hidden_places(view):
        wired = gap.filled([_Wire(marker.back) for marker in gap.markers])
        if not isinstance(wired, Hidden):
            wired = (_WiredPile if isinstance(wired, Pile) else _WiredHand)(wired)
        put(view, gap.place, wired)
    foreseen = []
    try:
        for event in game.decide(view, seat, action, _WiredRng("")):
            foreseen.append(event)
            for seen in redact([event], seat, Purpose.VIEW):
                seen.apply(view)
        expected = to_data(redact(foreseen, seat, Purpose.LOG))
    except (_Tripped, Exception):
        return False
    return bool(expected == to_data(redact(step.events, seat, Purpose.LOG)))
