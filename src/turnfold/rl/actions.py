"""Numbers for actions. A listed action has the same number in every step of every episode.

So has a form, whatever its blanks allow, and each part that fills a blank.
The spare numbers go to whatever else is legal, a page at a time, so no action is out of reach.
"""

from collections.abc import Collection, Iterable, Sequence
from itertools import product
from math import prod
from typing import Any, TypeAlias

from turnfold.core.choices.blanks import Blank
from turnfold.core.codec.shapes import Choice, OneOf, Record, Scalar, Shape, record_of
from turnfold.core.game import Game
from turnfold.core.records import Action
from turnfold.core.spec import spec_of
from turnfold.rl.entries import Part
from turnfold.rl.features import name_of

SPARES = 16
_MOST_COMBINATIONS = 1024

_Key: TypeAlias = tuple[type, tuple[Any, ...]]


class Numbering:
    def __init__(
        self, game: Game[Any], players: int, seen: Collection[Action], parts: Collection[Part]
    ) -> None:
        keys = dict.fromkeys(map(_key, seen))
        self._numbers: dict[_Key, int] = {}
        names: list[str] = []
        for record in sorted(spec_of(type(game)).actions, key=lambda each: str(each.tag)):
            rows = [values for cls, values in keys if cls is record.cls]
            for values in _widen(record, rows, players):
                self._numbers[record.cls, values] = len(names)
                names.append(_name(record, values))
        for part in sorted(parts, key=lambda each: (each.kind, _order(each.value))):
            self._numbers[_key(part)] = len(names)
            names.append(f"{part.kind} {name_of(part.value)}".rstrip())
        self.names = (*names, *(f"spare {spare}" for spare in range(SPARES)), "next page")
        self.next_page = len(self.names) - 1

    def offer(self, choices: Iterable[Action | Part], page: int) -> dict[int, Action | Part | None]:
        """What each number stands for now. None turns the page."""
        offered: dict[int, Action | Part | None] = {}
        unlisted = []
        for choice in choices:
            # Two forms that differ only in what their blanks allow have the same key.
            if (number := self._numbers.get(_key(choice))) is None or number in offered:
                unlisted.append(choice)
            else:
                offered[number] = choice
        if len(unlisted) > SPARES:
            offered[self.next_page] = None
            starts = range(0, len(unlisted), SPARES)
            unlisted = unlisted[starts[page % len(starts)] :]
        offered.update(enumerate(unlisted[:SPARES], len(self._numbers)))
        return offered


def _key(choice: Action | Part) -> _Key:
    if isinstance(choice, Part):
        return Part, choice
    values = [getattr(choice, field.name) for field in record_of(type(choice)).fields]
    return type(choice), tuple([... if isinstance(value, Blank) else value for value in values])


def _widen(record: Record, rows: list[tuple[Any, ...]], players: int) -> Iterable[tuple[Any, ...]]:
    """Every combination of the fields' values, or if that is too many, the rows that were seen."""
    columns = [
        _values(field.shape, [row[at] for row in rows], players)
        for at, field in enumerate(record.fields)
    ]
    if prod(map(len, columns)) <= _MOST_COMBINATIONS:
        return product(*columns)
    return sorted(rows, key=lambda row: [_order(value) for value in row])


def _values(shape: Shape, seen: list[Any], players: int) -> list[Any]:
    """The values that were seen, those that the type lists, and the whole numbers between."""
    numbers = [value for value in seen if type(value) is int]
    between = range(min(numbers, default=0), max(numbers, default=-1) + 1)
    is_dense = between.stop - between.start <= 2 * len(set(numbers))
    values = [*seen, *_listed(shape, players), *(between if is_dense else ())]
    return sorted(dict.fromkeys(values), key=_order)


def _listed(shape: Shape, players: int) -> Sequence[Any]:
    match shape:
        case Scalar(_, True):
            return range(players)
        case Scalar(cls) if cls is bool:
            return False, True
        case Choice(_, values):
            return values
        case OneOf(members):
            return [value for member in members for value in _listed(member, players)]
    return ()


def _order(value: object) -> tuple[int, str]:
    return (value, "") if isinstance(value, int) else (0, _name_of(value))


def _name_of(value: object) -> str:
    return "..." if value is ... else name_of(value)


def _name(record: Record, values: tuple[Any, ...]) -> str:
    pairs = zip(record.fields, values, strict=True)
    return " ".join(
        [str(record.tag), *(f"{field.name}={_name_of(value)}" for field, value in pairs)]
    )
