"""Blanks: what an offered action holds in a field that its player fills in.

A type checker takes a blank for the value that it stands for, so `RaiseTo(between(2, 100))` checks.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice, permutations
from operator import index
from typing import Any, NoReturn, TypeVar, cast

from attrs import field, frozen

from turnfold.core.codec.encoding import NOT_IN_DATA
from turnfold.core.codec.plain import MAX_INT
from turnfold.core.errors import listing
from turnfold.core.records import Tagged
from turnfold.core.rng import Rng, pick

T = TypeVar("T")

FEW = 12
"""A blank that allows no more values than this has them all as its examples."""

_MAX_ROLL = 1 << 32
_BREAKS_A_LINE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")


class Blank(Tagged):
    """The values that one field of a form may take. As text it is "...", for use in a label.

    `between`, `text`, `some_of` and `order_of` make blanks. Each has the fields of its data form as
    attributes, with the type as `tag`.
    """

    __slots__ = ()

    @property
    def bounds(self) -> str:
        """What fits, in words."""
        raise NotImplementedError

    @property
    def examples(self) -> Sequence[Any]:
        """A few values that fit, always the same. There are none only if nothing fits."""
        raise NotImplementedError

    def values(self) -> Iterator[Any]:
        """Every value that fits. For text, only the examples."""
        raise NotImplementedError

    def fitted(self, value: Any) -> Any:
        """The value as the rules get it, or None if it does not fit."""
        raise NotImplementedError

    def random(self, rng: Rng) -> Any:
        """A random value that fits."""
        raise NotImplementedError

    def _fitting(self, values: Iterable[Any]) -> list[Any]:
        return [value for value in dict.fromkeys(map(self.fitted, values)) if value is not None]

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError(f"{self!r} is a blank, not a value: it may stand only in an Open field")

    __bool__ = __index__ = __len__ = __iter__ = _refuse
    __lt__: Any = _refuse
    __le__: Any = _refuse
    __gt__: Any = _refuse
    __ge__: Any = _refuse
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = _refuse

    def __str__(self) -> str:
        return "..."

    def __format__(self, _: str) -> str:
        return str(self)


def _examples() -> Any:
    """The author's, which are no part of the data."""
    return field(default=(), repr=False, metadata={NOT_IN_DATA: True})


@frozen
class Between(Blank):
    least: int
    most: int
    given: tuple[int, ...] = _examples()

    @property
    def bounds(self) -> str:
        return f"a whole number from {self.least} to {self.most}"

    @property
    def examples(self) -> Sequence[int]:
        least, span = self.least, self.most - self.least
        if self.given and (given := self._fitting(self.given)):
            return given
        if span < FEW:
            return range(least, self.most + 1)
        steps = 0, span // 16, span // 4, span // 2, span
        return [least + step for step in dict.fromkeys(steps)]

    def values(self) -> Iterator[int]:
        return iter(range(self.least, self.most + 1))

    def fitted(self, value: Any) -> int | None:
        is_number = isinstance(value, int) and not isinstance(value, bool)
        return value if is_number and self.least <= value <= self.most else None

    def random(self, rng: Rng) -> int:
        count = self.most - self.least + 1
        if count <= _MAX_ROLL:
            return self.least + rng.roll(count) - 1
        return self.least + (rng.roll(_MAX_ROLL) * _MAX_ROLL + rng.roll(_MAX_ROLL)) % count


@frozen
class Text(Blank):
    least: int
    most: int
    given: tuple[str, ...] = _examples()

    @property
    def bounds(self) -> str:
        return f"one line of {span_text(self.least, self.most)} characters, none of them a control"

    @property
    def examples(self) -> Sequence[str]:
        filler = "text".ljust(self.least, "t")[: self.most]
        return self._fitting(self.given) or self._fitting([filler])

    def values(self) -> Iterator[str]:
        return iter(self.examples)

    def fitted(self, value: Any) -> str | None:
        is_line = isinstance(value, str) and not _BREAKS_A_LINE.search(value)
        return value if is_line and self.least <= len(value) <= self.most else None

    def random(self, rng: Rng) -> str:
        return rng.choice(self.examples)


@frozen
class SomeOf(Blank):
    items: tuple[Any, ...]
    least: int
    most: int
    given: tuple[tuple[Any, ...], ...] = _examples()

    @property
    def bounds(self) -> str:
        return f"{span_text(self.least, self.most)} of {listing(self.items, 20)}"

    @property
    def examples(self) -> Sequence[tuple[Any, ...]]:
        if self.given and (given := self._fitting(self.given)):
            return given
        if len(first := [*islice(self.values(), FEW + 1)]) <= FEW:
            return first
        sizes = dict.fromkeys([self.least, (self.least + self.most) // 2, self.most])
        items, count = self.items, len(self.items)
        starts = dict.fromkeys(at * count * len(sizes) // FEW for at in range(FEW // len(sizes)))
        # A run that passes the last item goes on from the first, which is then put in front.
        runs = (
            items[: max(at + size - count, 0)] + items[at : at + size]
            for size in sizes
            for at in starts
        )
        return [*dict.fromkeys(runs)] if len(set(items)) == count else self._fitting(runs)

    def values(self) -> Iterator[tuple[Any, ...]]:
        for size in range(self.least, self.most + 1):
            yield from _selections(self.items, size)

    def fitted(self, value: Any) -> tuple[Any, ...] | None:
        """In the order of the items, so that one selection is one action."""
        if not isinstance(value, tuple) or not self.least <= len(value) <= self.most:
            return None
        places = _places(value, self.items)
        return None if places is None else tuple(self.items[at] for at in sorted(places))

    def random(self, rng: Rng) -> Any:
        return self.fitted(pick(rng, self.items, rng.choice(range(self.least, self.most + 1))))


@frozen
class OrderOf(Blank):
    items: tuple[Any, ...]
    given: tuple[tuple[Any, ...], ...] = _examples()

    @property
    def bounds(self) -> str:
        return f"all of these in any order: {listing(self.items, 20)}"

    @property
    def examples(self) -> Sequence[tuple[Any, ...]]:
        items = self.items
        if given := self._fitting(self.given):
            return given
        if len(items) <= 3:
            return self._fitting(permutations(items))
        rotations = [items[at:] + items[:at] for at in range(min(len(items), FEW // 2))]
        return self._fitting([*rotations, *(order[::-1] for order in rotations)])

    def values(self) -> Iterator[tuple[Any, ...]]:
        return permutations(self.items)

    def fitted(self, value: Any) -> tuple[Any, ...] | None:
        if not isinstance(value, tuple) or len(value) != len(self.items):
            return None
        places = _places(value, self.items)
        return None if places is None else tuple(self.items[at] for at in places)

    def random(self, rng: Rng) -> tuple[Any, ...]:
        return rng.shuffled(self.items)


def between(least: int, most: int, examples: Iterable[int] = ()) -> int:
    """A blank for a whole number in this range, both ends included, within ±(2**53 - 1).

    As data it is `{"type": "between", least, most}`.
    """
    least, most = max(index(least), -MAX_INT), min(index(most), MAX_INT)
    return cast(int, Between(least, most, tuple(examples)))


def text(most: int, examples: Iterable[str] = (), *, least: int = 1) -> str:
    """A blank for one line of text, counted in code points. Bots use only the examples.

    As data it is `{"type": "text", least, most}`.
    """
    given = (examples,) if isinstance(examples, str) else tuple(examples)
    return cast(str, Text(max(index(least), 0), min(index(most), MAX_INT), given))


def some_of(
    items: Iterable[T],
    least: int = 0,
    most: int | None = None,
    examples: Iterable[Iterable[T]] = (),
) -> tuple[T, ...]:
    """A blank for a selection of the items. The rules get it in the order of `items`.

    As data it is `{"type": "some_of", items, least, most}`.
    """
    pool = _grouped(items)
    most = len(pool) if most is None else min(index(most), len(pool))
    blank = SomeOf(pool, max(index(least), 0), most, tuple(map(tuple, examples)))
    return cast(tuple[T, ...], blank)


def order_of(items: Iterable[T], examples: Iterable[Iterable[T]] = ()) -> tuple[T, ...]:
    """A blank for all the items in any order. As data it is `{"type": "order_of", items}`."""
    return cast(tuple[T, ...], OrderOf(tuple(items), tuple(map(tuple, examples))))


def span_text(least: int, most: int) -> str:
    return str(most) if least == most else f"{least} to {most}"


def _grouped(items: Iterable[T]) -> tuple[T, ...]:
    """With each item's copies beside the first."""
    copies: dict[T, list[T]] = {}
    for item in items:
        copies.setdefault(item, []).append(item)
    return tuple(item for group in copies.values() for item in group)


def _selections(items: tuple[Any, ...], size: int) -> Iterator[tuple[Any, ...]]:
    """Like `combinations` of grouped items, but copies of one item give no repeats."""
    if size == 0 or len(set(items)) == len(items):
        yield from combinations(items, size)
        return
    count, places = len(items), [*range(size)]
    after_group = {item: at + 1 for at, item in enumerate(items)}
    while size <= count:
        yield tuple(items[at] for at in places)
        for nth in reversed(range(size)):  # The last that can move on to another item does.
            if (start := after_group[items[places[nth]]]) + size - nth <= count:
                places[nth:] = range(start, start + size - nth)
                break
        else:
            return


def _places(chosen: Iterable[Any], items: Sequence[Any]) -> list[int] | None:
    """Where each chosen item lies, or None if one is missing or is taken too often."""
    free: dict[Any, list[int]] = {}
    for at in reversed(range(len(items))):
        free.setdefault(items[at], []).append(at)
    try:
        return [free[item].pop() for item in chosen]
    except LookupError:
        return None
