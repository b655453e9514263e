"""Where two values differ."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import attrs

from turnfold.core.codec.plain import DataError
from turnfold.core.game import Place
from turnfold.core.piles import Hand, Pile
from turnfold.core.records import Event
from turnfold.core.secrecy.hidden import Hidden, back_of
from turnfold.core.secrecy.places import under_markers
from turnfold.testing.violations import short_enums

_EXCERPT = 160


class Difference(NamedTuple):
    place: Place
    one: Any
    other: Any

    def describe(self, one: str, other: str) -> str:
        """Such as "pot is 3 in the view, but 4 in the state"."""
        first, second = _excerpts(short_enums(repr(self.one)), short_enums(repr(self.other)))
        if {type(self.one), type(self.other)} == {list, tuple}:
            first, second = f"a {type(self.one).__name__}", f"a {type(self.other).__name__}"
        elif first == second:
            first += f" ({type(self.one).__name__})"
            second += f" ({type(self.other).__name__})"
        return f"{place_text(self.place) or 'it'} is {first} {one}, but {second} {other}"


def _excerpts(one: str, other: str) -> list[str]:
    """Long texts are cut to where they differ."""
    split = next((at for at, char in enumerate(one) if other[at : at + 1] != char), len(one))
    start = split - _EXCERPT // 2 if split > _EXCERPT - 20 else 0
    end = start + _EXCERPT
    return [
        "..." * bool(start) + text[start:end] + "..." * (len(text) > end) for text in (one, other)
    ]


def place_text(place: Place) -> str:
    return str(DataError("", *place)).removesuffix(": ")


def difference(one: Any, other: Any, place: Place = ()) -> Difference | None:
    """The first place where two values differ, if only in type."""
    pairs = pairs_of(one, other)
    if pairs is None:
        return None if type(one) is type(other) and one == other else Difference(place, one, other)
    for key, mine, theirs in pairs:
        if mine is not theirs and (found := difference(mine, theirs, (*place, key))):
            return found
    return None


def view_mismatch(view: Any, state: Any, place: Place = ()) -> Difference | None:
    """The first place where a view is something other than the state with values hidden."""
    if isinstance(view, Hidden):
        is_true = view.back is None or view.back == back_of(state)
    elif isinstance(view, Hand) and isinstance(state, Hand):
        is_true = under_markers(view, state) is not None
    elif (pairs := pairs_of(view, state)) is not None:
        for at, seen, true in pairs:
            is_plain = seen is true or (type(seen) is Hidden and seen.back is None)
            if not is_plain and seen != true and (found := view_mismatch(seen, true, (*place, at))):
                return found
        return None
    else:
        is_true = view == state
    return None if is_true else Difference(place, view, state)


def unordered(events: Iterable[Event]) -> list[str]:
    """The events, but for their order and that of face-up cards or records within them."""

    def normal(value: Any) -> Any:
        is_bag = isinstance(value, tuple) and not any(type(v) in (int, bool, Hidden) for v in value)
        return sorted(map(repr, value)) if is_bag else value

    records: Any = events
    return sorted(repr([e.tag, *map(normal, attrs.astuple(e, recurse=False))]) for e in records)


def pairs_of(one: Any, other: Any) -> Iterator[tuple[Any, Any, Any]] | None:
    """The parts of two containers side by side, if they are of one form."""
    cls = type(one)
    if cls is not type(other):
        return None
    if isinstance(one, (list, tuple, Pile, Hand)):
        return zip(range(len(one)), one, other, strict=True) if len(one) == len(other) else None
    if isinstance(one, dict):
        return ((key, one[key], other[key]) for key in one) if one.keys() == other.keys() else None
    if attrs.has(cls):
        return ((f.name, getattr(one, f.name), getattr(other, f.name)) for f in attrs.fields(cls))
    return None
