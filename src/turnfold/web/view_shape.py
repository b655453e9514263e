"""What a game's annotations say about its view, for the generic table to draw it by.

A shape is an object with any of these keys. Whatever there is nothing to say about is left out.

- `seat`: a seat. `card`: a card, which is "standard" if it is a `PlayingCard`.
- `names`: by value, the names of an enum of numbers.
- `items`: the shape of a list's items, and `kind`: "pile" or "hand". `row`: a shape for each item.
- `keys` and `values`: those of a dict.
- `record`: its place in `records`, where each has the shapes of its fields by name.
- `tags`: a shape for each tag. `either`: a shape for each JSON type.
- `layout`, on a field of the state: "seats" if it has an item for each seat, or "grid".
"""

from enum import Enum
from typing import Any, TypeAlias

from turnfold.core.codec.shapes import (
    Choice,
    Keyed,
    Many,
    MaybeHidden,
    OneOf,
    Record,
    Row,
    Scalar,
    Shape,
    TaggedUnion,
)
from turnfold.core.codec.traversal import Members, data_kinds
from turnfold.core.game import Game
from turnfold.core.piles import Hand, Pile
from turnfold.core.secrecy.hidden import Card
from turnfold.core.spec import spec_of
from turnfold.decks import PlayingCard
from turnfold.web.layouts import layouts_of

Data: TypeAlias = dict[str, Any]

_KINDS: dict[type, str] = {Pile: "pile", Hand: "hand"}
_JSON_TYPES = {bool: "boolean", str: "string", list: "array", dict: "object"}


def view_shape(game: Game[Any]) -> Data:
    """The first of its `records` is the view."""
    spec = spec_of(type(game))
    describer = _Describer(spec.unions.members)
    describer.describe(spec.state)
    fields = describer.records[0]
    for name, layout in layouts_of(game).items():
        if "kind" not in (field := fields.get(name, {})):  # A deck of 36 is no grid.
            fields[name] = field | {"layout": layout}
    return {"records": describer.records}


class _Describer:
    def __init__(self, members: Members) -> None:
        self.records: list[Data] = []
        self._members = members
        self._places: dict[Record, int] = {}

    def describe(self, shape: Shape) -> Data:
        match shape:
            case Scalar(cls, is_seat):
                return {"seat": True} if is_seat else _card(cls)
            case Choice(cls, values):
                members = [it for it in values if isinstance(it, Enum)]
                names = {str(it.value): it.name.lower() for it in members if type(it.value) is int}
                return _card(cls) | _said(names=names)
            case MaybeHidden(inner):
                return self.describe(inner)
            case Many(kind, item):
                card = {"card": True} if kind in _KINDS else {}
                return _said(items=card | self.describe(item), kind=_KINDS.get(kind))
            case Row(items):
                row = [self.describe(item) for item in items]
                return {"row": row} if any(row) else {}
            case Keyed(key, value):
                return _said(keys=self.describe(key), values=self.describe(value))
            case OneOf(members):
                return self._one_of([it for it in members if data_kinds(it) != {type(None)}])
            case TaggedUnion():
                return self._tags(self._members(shape))
        return {"record": self._place(shape), **_card(shape.cls)}

    def _place(self, record: Record) -> int:
        if record not in self._places:
            fields: Data = {}
            self._places[record] = len(self.records)  # First, since it may hold its own kind.
            self.records.append(fields)
            fields |= _said(**{field.name: self.describe(field.shape) for field in record.fields})
        return self._places[record]

    def _tags(self, records: tuple[Record, ...]) -> Data:
        tags = {str(record.tag): self.describe(record) for record in records}
        return _said(tags=tags, card=_are_cards([*tags.values()]))

    def _one_of(self, members: list[Shape]) -> Data:
        if len(members) == 1:
            return self.describe(members[0])
        by_type: dict[str, list[Data]] = {}
        for member in members:
            for kind in data_kinds(member) - {type(None)}:
                name = _JSON_TYPES.get(kind, "number")
                by_type.setdefault(name, []).append(self.describe(member))
        either = _said(**{name: _common(found) for name, found in by_type.items()})
        return _said(either=either, card=_are_cards([*map(self.describe, members)]))


def _common(shapes: list[Data]) -> Data:
    """One shape for the members of a union that have the same JSON type."""
    if all("tags" in shape for shape in shapes):
        return {"tags": {tag: each for shape in shapes for tag, each in shape["tags"].items()}}
    first, *others = shapes
    return {key: it for key, it in first.items() if all(each.get(key) == it for each in others)}


def _are_cards(shapes: list[Data]) -> bool:
    return bool(shapes) and all("card" in shape for shape in shapes)


def _card(cls: type | None) -> Data:
    if cls is PlayingCard:
        return {"card": "standard"}
    return {"card": True} if cls and issubclass(cls, Card) else {}


def _said(**keys: Any) -> Data:
    return {key: value for key, value in keys.items() if value}
