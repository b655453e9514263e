"""A match's steps and revision as one immutable value, so that a change is one assignment.

Values share a list that is only ever appended to, so making the next one takes constant time.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, Generic, TypeAlias, TypeVar, cast, overload

T = TypeVar("T")
U = TypeVar("U")

_Run: TypeAlias = "tuple[int, int, _Run | None]"
"""From this index on, a step came at each revision from this one on. Then the run before it."""

FIRST_RUN: _Run = 0, 0, None

_new = object.__new__


class Steps(Sequence[T]):
    """The first `count` items of a list."""

    __slots__ = ("_items", "length")

    def __init__(self, items: list[T], count: int) -> None:
        self._items = items
        self.length = count

    def __len__(self) -> int:
        return self.length

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> "Steps[T]": ...
    def __getitem__(self, index: int | slice) -> "T | Steps[T]":
        chosen = range(self.length)[index]
        if isinstance(chosen, int):
            return self._items[chosen]
        return Steps([self._items[at] for at in chosen], len(chosen))

    def __iter__(self) -> Iterator[T]:
        return islice(self._items, self.length)

    def __add__(self, other: Iterable[T]) -> list[T]:
        return [*self, *other]

    def __radd__(self, other: Iterable[T]) -> list[T]:
        return [*other, *self]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, (Steps, list, tuple)) and list(self) == list(other)

    def __reduce__(self) -> tuple[Any, ...]:
        return Steps, (list(self), self.length)

    def __repr__(self) -> str:
        return repr(list(self))


class _Fork(Generic[T]):
    """Stands in for a list that begins with another's first items, and holds only the rest."""

    __slots__ = ("base", "own", "start")

    def __init__(self, base: "list[T] | _Fork[T]", count: int) -> None:
        while isinstance(base, _Fork) and count <= base.start:
            base = base.base
        self.base: list[T] | _Fork[T] = base
        self.start: int = count
        self.own: list[T] = []

    def append(self, item: T) -> None:
        self.own.append(item)

    def __len__(self) -> int:
        return self.start + len(self.own)

    def __iter__(self) -> Iterator[T]:
        return iter(self._between(0, len(self)))

    def __getitem__(self, index: int | slice) -> T | list[T]:
        chosen = range(len(self))[index]
        if isinstance(chosen, int):
            return self._between(chosen, chosen + 1)[0]
        return self._between(chosen.start, chosen.stop)

    def _between(self, start: int, stop: int) -> list[T]:
        """With no recursion, since forks may be nested to any depth."""
        parts: list[list[T]] = []
        items: list[T] | _Fork[T] = self
        while start < stop:
            if isinstance(items, list):
                parts.append(items[start:stop])
                break
            parts.append(items.own[max(start - items.start, 0) : max(stop - items.start, 0)])
            stop, items = min(stop, items.start), items.base
        return [item for part in reversed(parts) for item in part]


class Timeline(Steps[T]):
    """The steps that have been played, and after them, up to `total`, those that can be redone.

    Every change after the revision `plays_since` has added a new step.
    """

    __slots__ = ("_run", "plays_since", "revision", "total")

    def __init__(
        self,
        items: list[T],
        count: int,
        total: int,
        revision: int,
        plays_since: int,
        run: _Run,
    ) -> None:
        self._items = items
        self.length = count
        self.total = total
        self.revision = revision
        self.plays_since = plays_since
        self._run = run

    @property
    def last(self) -> T:
        return self._items[self.length - 1]

    def between(self, start: int, stop: int | None = None) -> list[T]:
        """By default up to the last that has been played. `stop` may be as far on as `total`."""
        return self._items[start : self.length if stop is None else stop]

    def has_at(self, index: int, item: T) -> bool:
        """Whether this very step has been played here, and so have all that it followed."""
        return index < self.length and self._items[index] is item

    def shared_with(self, other: "Timeline[T]") -> int:
        """How many steps the two have in common."""
        if self.has_at(other.length - 1, other.last):
            return other.length
        both = range(min(self.length, other.length))
        return bisect_left(both, True, key=lambda at: not self.has_at(at, other[at]))

    def kept_since(self, revision: int | None) -> int:
        """How many of the steps that stood at that revision have stood ever since."""
        kept = self.length
        run: _Run | None = self._run
        while run and revision is not None:
            index, first, run = run
            if first <= revision:
                return min(kept, index + revision - first + 1)
            kept = index
        return 0

    def with_step(self, item: T) -> "Timeline[T]":
        items, count = self._items, self.length
        if len(items) == count:
            items.append(item)
        if items[count] is not item:  # It replaces a step, or a copy of the match got there first.
            items = [*items[:count], item]
        after: Timeline[T] = _new(Timeline)  # Every move comes here, and `__init__` costs double.
        after._items, after._run, after.plays_since = items, self._run, self.plays_since
        after.length = after.total = count + 1
        after.revision = self.revision + 1
        return after

    def undone(self, count: int) -> "Timeline[T]":
        revision, run = self.revision + 1, self._run
        while run[0] >= count and run[2]:
            run = run[2]
        run = count, revision + 1, run
        return Timeline(self._items, count, self.total, revision, revision, run)

    def redone(self) -> "Timeline[T]":
        revision = self.revision + 1
        return Timeline(self._items, self.length + 1, self.total, revision, revision, self._run)

    def until(self, count: int) -> "Timeline[T]":
        """As if no more than these steps had ever been played."""
        return Timeline(self._items, count, count, count - 1, 0, FIRST_RUN)

    def fork(self, count: int) -> list[T]:
        """A list to append to, which shares the first steps and takes no memory for them."""
        return cast("list[T]", _Fork(self._items, count))

    def with_items(self, items: list[U]) -> "Timeline[U]":
        return Timeline(items, self.length, self.total, self.revision, self.plays_since, self._run)

    def __reduce__(self) -> tuple[Any, ...]:
        return timeline_of, (self._items[: self.total], len(self), self.revision, self.plays_since)


def timeline_of(
    items: list[T], count: int, revision: int | None = None, plays_since: int | None = None
) -> Timeline[T]:
    """Takes over steps whose past is unknown. No change added more than one, which bounds it."""
    revision = count - 1 if revision is None else revision
    if plays_since is None:
        plays_since = 0 if revision == count - 1 else revision
    return Timeline(
        items, count, len(items), revision, plays_since, (0, revision - count + 1, None)
    )
