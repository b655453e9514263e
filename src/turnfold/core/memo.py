"""Two ways to compute a value only once."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])
K = TypeVar("K")
V = TypeVar("V")


def memo(function: F) -> F:
    """`functools.cache`, typed to keep the signature and to take a class as a key."""
    return cast(F, cache(function))


class LazyDict(dict[K, V]):
    """A dict that computes what it lacks, so that a hit costs no call."""

    def __init__(self, compute: Callable[[K], V]) -> None:
        self._compute = compute

    def __missing__(self, key: K) -> V:
        return self.setdefault(key, self._compute(key))
