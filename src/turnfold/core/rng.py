"""Seeded randomness that is the same on every Python. docs/reference/randomness.md specifies it.

Each step has its own stream, keyed by the seed and the step's index. So no generator state is ever
saved, and the same action on the same state at the same index comes out the same.
"""

import struct
from collections.abc import Iterable, Mapping, Sequence
from hashlib import shake_256
from operator import index
from typing import Any, Self, TypeVar

from turnfold.core.codec.encoding import to_data
from turnfold.core.codec.plain import as_int
from turnfold.core.errors import SetupError, brief

T = TypeVar("T")

_RANGE = 1 << 32
_WORDS = 32
_SEQUENCES = (range, list, tuple)
_unpack = struct.Struct(f">{_WORDS}I").unpack


class Rng:
    """A game's only source of chance. A draw's `name` is how `outcomes` refers to it."""

    __slots__ = ("_blocks", "_domain", "_seed", "_step", "_words")

    def __init__(self, seed: str, step: int = 0, domain: str = "match") -> None:
        self._seed = seed
        self._step = step
        self._domain = domain
        self._blocks = 0
        self._words: Iterable[int] = ()

    def shuffled(self, items: Iterable[T], name: str = "shuffle") -> tuple[T, ...]:
        """The items in a random order."""
        pool = list(items)
        at, size, safe = 0, len(pool), _RANGE - len(pool)
        while at < size - 1:
            # A call for each card would cost more than all the rest, so this is `_below` again.
            for word in self._words:
                if word < safe or word < _RANGE - _RANGE % (size - at):
                    other = at + word % (size - at)
                    pool[at], pool[other] = pool[other], pool[at]
                    at += 1
                    if at == size - 1:
                        break
            else:
                self._refill()
        return tuple(pool)

    def choice(self, items: Iterable[T], name: str = "choice") -> T:
        """One of the items."""
        pool = items if isinstance(items, _SEQUENCES) else list(items)
        try:
            size = len(pool)
        except OverflowError:  # A range can be longer than `len` counts: 2**31 - 1 in a browser.
            size = pool.index(pool[-1]) + 1
        return pool[self._below(size)]

    def roll(self, sides: int = 6, name: str = "roll") -> int:
        """A number from 1 to `sides`."""
        return self.choice(range(1, index(sides) + 1), name)

    def _below(self, bound: int) -> int:
        if not 0 < bound <= _RANGE:
            raise ValueError(f"cannot pick one of {bound} things")
        limit = _RANGE - _RANGE % bound  # Words past the last whole multiple would be biased.
        while True:
            for word in self._words:
                if word < limit:
                    return word % bound
            self._refill()

    def _refill(self) -> None:
        key = f"turnfold/{self._domain}\0{self._seed}\0{self._step}\0{self._blocks}"
        self._words = iter(_unpack(shake_256(key.encode()).digest(4 * _WORDS)))
        self._blocks += 1


def pick(rng: Rng, pool: Sequence[T], count: int) -> tuple[T, ...]:
    """The first `count` of a shuffle of the pool, with no more draws than those take."""
    size = len(pool)
    if count >= size - 1:
        return rng.shuffled(pool)[:count]
    items, choice = list(pool), rng.choice
    for at in range(count):
        other = choice(range(at, size))
        items[at], items[other] = items[other], items[at]
    return tuple(items[:count])


class StepRng(Rng):
    """Serves one step after another, which costs a fifth of making an `Rng` for each."""

    __slots__ = ()

    def at_step(self, step: int) -> Self:
        self._step, self._blocks, self._words = step, 0, ()
        return self

    @property
    def has_drawn(self) -> bool:
        return self._blocks > 0


class StackedRng(Rng):
    """Takes each draw from the outcomes given under its name, and from the seed once they run out.

    The seed's draw is always made, so stacking one draw changes no other.
    """

    __slots__ = ("_earlier", "_outcomes", "used")

    def __init__(
        self, seed: str, step: int, outcomes: Mapping[str, list[Any]], earlier: tuple[str, ...]
    ) -> None:
        super().__init__(seed, step)
        self._outcomes = outcomes
        self._earlier = earlier
        self.used: tuple[str, ...] = ()

    def shuffled(self, items: Iterable[T], name: str = "shuffle") -> tuple[T, ...]:
        rest = list(super().shuffled(items))
        queue = self._outcomes.get(name, [])
        if not all(outcome is None or isinstance(outcome, list) for outcome in queue):
            queue = [queue]  # One shuffle may be given without the outer list.
        top = [rest.pop(_find(card, rest, name)) for card in self._next(name, queue) or ()]
        return (*top, *rest)

    def choice(self, items: Iterable[T], name: str = "choice") -> T:
        pool = list(items)
        drawn = super().choice(pool)
        wanted = self._next(name, self._outcomes.get(name, []))
        return drawn if wanted is None else pool[_find(wanted, pool, name)]

    def _next(self, name: str, queue: list[Any]) -> Any:
        taken = self._earlier.count(name) + self.used.count(name)
        if taken >= len(queue):
            return None
        self.used += (name,)
        return queue[taken]


def _find(wanted: Any, pool: Sequence[Any], name: str) -> int:
    """An outcome names an item by its data form, or a record by its `id` or `name`."""
    for at, item in enumerate(pool):
        data = to_data(item)
        aliases = [data.get("id"), data.get("name")] if isinstance(data, dict) else []
        if any(type(alias) is type(wanted) and alias == wanted for alias in [data, *aliases]):
            return at
    raise SetupError(f"outcomes[{name!r}]: {brief(wanted)} is not among those left to draw")


def seed_text(seed: object) -> str:
    """A seed as it is used and stored: 42 and "42" are the same."""
    if type(number := as_int(seed)) is int and number.bit_length() <= 3000:
        return str(number)
    if isinstance(seed, str) and 0 < len(seed) <= 1000 and seed.isprintable():
        return str.__str__(seed)
    raise SetupError("a seed is a whole number, or printable text of 1 to 1000 characters")
