"""The values that the take-back test tries in place of a secret.

They come from the game's declarations, one seat's view and its action, and never from the true
state. One too many can only refuse a take-back, so nothing is left out for being unlikely. Only
`could_be` and pools rule a card out, and the checker tests that they never rule out the truth.
"""

import sys
from collections.abc import Callable, Iterable, Iterator
from types import NoneType
from typing import Any, NoReturn

from turnfold.core.codec.copying import copy_value
from turnfold.core.codec.encoding import exact_key
from turnfold.core.codec.shapes import (
    Choice,
    MaybeHidden,
    OneOf,
    Record,
    Scalar,
    Shape,
    TaggedUnion,
    plain_value,
    record_of,
)
from turnfold.core.codec.traversal import children, classes_in, parts, walk
from turnfold.core.game import Game, Place
from turnfold.core.memo import lazy_property, memo
from turnfold.core.records import Action, Event
from turnfold.core.secrecy.constraints import Constraints, has_could_be
from turnfold.core.secrecy.hidden import Card, Hidden, back_of
from turnfold.core.secrecy.places import HiddenPlace, put
from turnfold.core.spec import spec_of

MAX_COMBINATIONS = 4096
"""Enough for two cards out of 52."""

_EXTREMES: dict[Any, tuple[Any, ...]] = {int: (-(10**6), 10**6), float: (-1e6, 1e6), str: ("",)}


class _StandIn:
    """Any value of a class. It passes `isinstance` and is not None. Any other use is refused."""

    def __init__(self, cls: type, back: str | None, refuse: Callable[[], NoReturn]) -> None:
        self._cls = cls
        self._refuse = refuse
        if back is not None:
            self.back = back

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return self._cls

    def __eq__(self, other: object) -> bool:
        return other is not None and self._refuse()

    def __getattr__(self, *_: object) -> NoReturn:
        self._refuse()


_OPERATORS = "add sub mul truediv floordiv mod divmod pow lshift rshift and or xor"
_USES = "lt le gt ge hash bool index int float neg pos abs invert round trunc floor ceil"
_USES += " str repr format len iter contains getitem reduce_ex"
for _name in [*_USES.split(), *(side + name for name in _OPERATORS.split() for side in ("", "r"))]:
    setattr(_StandIn, f"__{_name}__", _StandIn.__getattr__)


class Candidates:
    """What each hidden place of a view could hold, worked out on first use."""

    def __init__(
        self,
        game: Game[Any],
        players: int,
        view: Any,
        action: Action,
        refuse: Callable[[], NoReturn],
    ) -> None:
        self._game = game
        self._players = players
        self._view = view
        self._action = action
        self._refuse = refuse
        self._found: dict[tuple[Place, str | None], list[Any]] = {}
        self._blanks: dict[int, Any] = {}

    def of(self, hidden: HiddenPlace, back: str | None) -> list[Any]:
        if (key := (hidden.place, back)) not in self._found:
            values = [
                value
                for shape in self._shapes(hidden)
                for value in self._values(shape, back)
                if back is None or self.is_blank(value) or back_of(value) == back
            ]
            self._found[key] = self._narrowed(values, hidden, back)
        return self._found[key]

    def is_blank(self, candidate: object) -> bool:
        """Whether it has a class and no value."""
        return id(candidate) in self._blanks

    def _narrowed(self, values: list[Any], hidden: HiddenPlace, back: str | None) -> list[Any]:
        """Where the game states facts, the cards are just those that a sample could put there."""
        others = [value for value in values if not isinstance(value, Card)]
        if len(others) == len(values) or not isinstance(hidden.content, Hidden):
            return values
        if type(self._game).unseen is Game.unseen and not has_could_be(self._game):
            return values
        try:
            constraints = self._constraints
        except Exception:  # A game that is never sampled need not have an `unseen` that works.
            return values
        if not constraints.uses_facts:
            return values
        pool = constraints.pools[constraints.pool_at(hidden.place)]
        cards = (pool[index] for index in constraints.candidates(hidden, hidden.place, back))
        return [*others, *{exact_key(card): card for card in cards}.values()]

    def _shapes(self, hidden: HiddenPlace) -> list[Shape]:
        """In `Secret[int] | None` a marker is an int, unless an event could hide a None there."""
        members = hidden.shape.members if isinstance(hidden.shape, OneOf) else ()
        secret: list[Shape] = [member for member in members if isinstance(member, MaybeHidden)]
        if not secret:
            return [hidden.shape]
        others = [member for member in members if not isinstance(member, MaybeHidden)]
        return secret + [
            other
            for other in others
            if _may_hide(type(self._game), classes_in(OneOf(tuple(secret))), classes_in(other))
            and not (other == Scalar(NoneType) and self._none_would_show(hidden))
        ]

    def _none_would_show(self, hidden: HiddenPlace) -> bool:
        """Everyone knows who is to act, so a secret cannot be a value that would change that."""
        emptied = put(copy_value(self._view), hidden.place, None)
        return [*self._game.to_act(emptied)] != [*self._game.to_act(self._view)]

    def _values(self, shape: Shape, back: str | None) -> Iterable[Any]:
        match shape:
            case MaybeHidden() | OneOf() | TaggedUnion():
                return [value for part in parts(shape) for value in self._values(part, back)]
            case Choice(cls) if shape.is_flag:
                return self._combinations(cls)
            case Choice(_, values):
                return values
            case Scalar(cls) if cls in (NoneType, bool):
                return (False, True) if cls is bool else (None,)
            case Scalar(cls) if cls is float:  # It may hold an int.
                return self._representatives(float, back) + self._representatives(int, back)
            case Scalar(cls) | Record(cls=cls):
                return self._representatives(cls, back)
        # A stand-in for a container would not match a `case` as the real one does.
        return self._refuse()

    def _combinations(self, flags: Any) -> list[Any]:
        found = {flags(0)}
        for member in flags.__members__.values():
            found |= {each | member for each in found}
            if len(found) > MAX_COMBINATIONS:
                self._refuse()
        return sorted(found, key=plain_value)

    def _representatives(self, cls: Any, back: str | None) -> list[Any]:
        """A stand-in, and real values for the two tests that it cannot notice: `type` and `is`."""
        pools = self._constraints.pools.values() if issubclass(cls, Card) else ()
        cards = [card for pool in pools for card in pool if type(card) is cls]
        real = [*cards, *_descendants(self._action), *_constants(type(self._game), cls)]
        blanks: list[Any] = [_StandIn(cls, back, self._refuse)]
        if base := next((base for base in _EXTREMES if issubclass(cls, base)), None):
            real += [base.__new__(cls, value) for value in _EXTREMES[base]]
        elif not cards:
            blanks.append(object.__new__(cls))  # Its fields are unset, so to read one raises.
        self._blanks |= {id(blank): blank for blank in blanks}
        return [*blanks, *{id(value): value for value in real if type(value) is cls}.values()]

    @lazy_property
    def _constraints(self) -> Constraints:
        return Constraints(self._game, self._players, self._view)


@memo
def _may_hide(game: type[Game[Any]], secret: tuple[type, ...], other: tuple[type, ...]) -> bool:
    """Whether a private event changes the state, or one hidden field can hold either class."""
    events: Iterable[Any] = spec_of(game).event_types
    return any(event.private_to and event.apply is not Event.apply for event in events) or any(
        {*classes_in(part)} & {*secret} and {*classes_in(part)} & {*other}
        for event in events
        for part in walk(record_of(event))
        if isinstance(part, MaybeHidden)
    )


@memo
def _constants(game: type[Game[Any]], cls: type) -> list[Any]:
    """The values of this class that have a name in capitals, in or beside it or the game."""
    owners = [owner for owner in (*game.__mro__, cls) if owner not in Game.__mro__]
    scopes = [*owners, *filter(None, (sys.modules.get(owner.__module__) for owner in owners))]
    named = [value for scope in scopes for name, value in vars(scope).items() if name.isupper()]
    found = named if cls in _EXTREMES else _descendants(named)
    return [value for value in found if type(value) is cls]


def _descendants(value: Any, depth: int = 8) -> Iterator[Any]:
    """A value, and all that it holds."""
    yield value
    for child in children(value) if depth else ():
        yield from _descendants(child, depth - 1)
