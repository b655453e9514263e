"""`functools.cache`, typed so that it keeps a function's signature and takes a class as a key."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def memo(function: F) -> F:
    return cast(F, cache(function))
