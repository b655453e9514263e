"""Functions that are written once for each class, ahead of a hot path."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar, cast

K = TypeVar("K")
V = TypeVar("V")


class Lookup(dict[K, V]):
    """A dict that works out what it lacks, so that a hit costs no call."""

    def __init__(self, work_out: Callable[[K], V]) -> None:
        self._work_out = work_out

    def __missing__(self, key: K) -> V:
        return self.setdefault(key, self._work_out(key))


def compiled(parameters: str, lines: Iterable[str], scope: Mapping[str, Any]) -> Callable[..., Any]:
    """A function of straight-line code, which is several times faster than a loop over fields.

    A field's name may go into a line only after a dot or in quotes, where it can shadow nothing.
    """
    names = dict(scope)
    exec("\n    ".join([f"def function({parameters}):", *lines]), names)
    return cast(Callable[..., Any], names["function"])
