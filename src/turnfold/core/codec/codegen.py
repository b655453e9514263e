"""Functions that are written once for each class, ahead of a hot path."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, cast


def compiled(parameters: str, lines: Iterable[str], scope: Mapping[str, Any]) -> Callable[..., Any]:
    """A function of straight-line code, which is several times faster than a loop over fields.

    A field's name may go into a line only after a dot or in quotes, where it can shadow nothing.
    """
    names = dict(scope)
    exec("\n    ".join([f"def function({parameters}):", *lines]), names)
    return cast(Callable[..., Any], names["function"])
