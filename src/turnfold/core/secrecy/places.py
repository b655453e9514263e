"""Finding the hidden places in a view, and putting something else there."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import attrs

from turnfold.core.codec.construction import replace
from turnfold.core.codec.shapes import Keyed, Many, MaybeHidden, OneOf, Row, Shape, record_of
from turnfold.core.codec.traversal import classes_in
from turnfold.core.game import Place
from turnfold.core.piles import Hand, Pile
from turnfold.core.secrecy.hidden import Card, Hidden, back_of


class HiddenPlace(NamedTuple):
    """A `Pile` or `Hand` that holds markers, or a lone marker."""

    place: Place
    shape: Shape
    """What each marker stands for."""
    content: Any

    @property
    def markers(self) -> list[Hidden]:
        items = [self.content] if isinstance(self.content, Hidden) else self.content
        return [item for item in items if isinstance(item, Hidden)]

    @property
    def marker_places(self) -> list[Place]:
        """For each marker. In a `Pile` it ends with the position, and a `Hand` has none."""
        if not isinstance(self.content, Pile):
            return [self.place] * len(self.markers)
        items = enumerate(self.content)
        return [(*self.place, at) for at, item in items if isinstance(item, Hidden)]

    def filled(self, values: Sequence[Any]) -> Any:
        """The content, with these values in place of its markers."""
        if isinstance(self.content, Hidden):
            return values[0]
        if len(values) == len(self.content):
            return type(self.content)(values)
        supply = iter(values)
        items = [next(supply) if isinstance(item, Hidden) else item for item in self.content]
        return type(self.content)(items)


def hidden_places(view: Any) -> list[HiddenPlace]:
    return [
        HiddenPlace(place, shape.item if isinstance(shape, Many) else shape, value)
        for place, shape, value in leaves(view)
        if isinstance(value, Hidden)
        or (isinstance(value, (Pile, Hand)) and any(isinstance(item, Hidden) for item in value))
    ]


def cards_in(state: Any) -> Iterator[Any]:
    """Every card in sight, and all else that lies in a `Pile` or a `Hand`."""
    for _, _, value in leaves(state):
        if isinstance(value, (Pile, Hand)):
            yield from (item for item in value if not isinstance(item, Hidden))
        elif isinstance(value, Card):
            yield value


def leaves(state: Any) -> Iterator[tuple[Place, Shape, Any]]:
    """Each scalar, card, marker, `Pile` and `Hand` in a state, with its place and its shape."""
    return _leaves(state, record_of(type(state)), ())


def _leaves(value: Any, shape: Shape, place: Place) -> Iterator[tuple[Place, Shape, Any]]:
    if not isinstance(value, Hidden):
        shape = _narrow(shape, value)
    if isinstance(shape, Row) and isinstance(value, tuple):
        inside: Any = zip(range(len(value)), shape.items, value, strict=True)
    elif isinstance(shape, Many) and isinstance(value, (list, tuple)):
        inside = ((at, shape.item, item) for at, item in enumerate(value))
    elif isinstance(shape, Keyed) and isinstance(value, dict):
        inside = ((key, shape.value, item) for key, item in value.items())
    elif attrs.has(type(value)) and not isinstance(value, Card):
        inside = ((f.name, f.shape, getattr(value, f.name)) for f in record_of(type(value)).fields)
    else:
        yield place, shape, value
        return
    for key, inner, item in inside:
        yield from _leaves(item, inner, (*place, key))


def _narrow(shape: Shape, value: Any) -> Shape:
    if isinstance(shape, MaybeHidden):
        return _narrow(shape.inner, value)
    if isinstance(shape, OneOf):
        fitting = (member for member in shape.members if isinstance(value, classes_in(member)))
        return next((_narrow(member, value) for member in fitting), shape)
    return shape


def under_markers(seen: Any, true: Any) -> list[Any] | None:
    """The true value for each marker of a `Hand`, a `Pile` or a lone one. None if none fit."""
    if isinstance(seen, Hidden):
        return [true]
    if len(seen) != len(true):
        return None
    if isinstance(seen, Pile):
        return [card for marker, card in zip(seen, true, strict=True) if isinstance(marker, Hidden)]
    rest, backed = list(true), []
    try:
        for card in seen:
            if not isinstance(card, Hidden):
                rest.remove(card)
            elif card.back is not None:
                backed.append(rest.pop([back_of(each) for each in rest].index(card.back)))
    except ValueError:
        return None
    return rest + backed  # A hand lists its markers with no back first.


def value_at(holder: Any, place: Place) -> Any:
    for key in place:
        holder = holder[key] if isinstance(holder, (list, tuple, dict)) else getattr(holder, key)
    return holder


def put(holder: Any, place: Place, value: Any) -> Any:
    """Set a place, and return the holder. Immutable holders on the way are made anew."""
    key = place[0]
    is_record = not isinstance(holder, (list, tuple, dict))
    if len(place) > 1:
        inner = getattr(holder, key) if is_record else holder[key]
        if (value := put(inner, place[1:], value)) is inner:
            return holder
    if isinstance(holder, tuple):
        return (*holder[:key], value, *holder[key + 1 :])
    if not is_record:
        holder[key] = value
    elif record_of(type(holder)).frozen:
        return replace(holder, key, value)
    else:
        object.__setattr__(holder, key, value)  # The value has been converted already.
    return holder
