"""Ways to compute a value only once. None takes a lock, which a fork could leave held for ever."""

from collections.abc import Callable
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])
K = TypeVar("K")
V = TypeVar("V")


def memo(function: F) -> F:
    """`functools.cache`, typed to keep the signature and to take a class as a key."""
    return cast(F, cache(function))


if TYPE_CHECKING:
    lazy_property = cached_property
else:

    class lazy_property(cached_property):
        """`cached_property`, without the lock that it has in Python 3.11."""

        def __get__(self, instance: Any, owner: type | None = None) -> Any:
            if instance is None:
                return self
            return vars(instance).setdefault(self.attrname, self.func(instance))


class LazyDict(dict[K, V]):
    """A dict that computes what it lacks, so that a hit costs no call."""

    def __init__(self, compute: Callable[[K], V]) -> None:
        self._compute = compute

    def __missing__(self, key: K) -> V:
        return self.setdefault(key, self._compute(key))
