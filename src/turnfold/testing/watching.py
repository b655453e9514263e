"""Catching a game's code in a look at the clock or at `random`.

Two runs could well agree, as a coin does half of the time and the date does all day. So the call
itself is what counts.
"""

import gc
import sys
from collections.abc import Callable
from datetime import date
from random import Random
from types import FrameType
from typing import Any, TypeVar

from turnfold.testing.verdicts import Broken, Law, where

T = TypeVar("T")

USE_RNG = "Take all chance from the rng that setup and decide are given, and put it in an event."
_TIMELESS = ("sleep", "strftime", "strptime", "mktime")
"""All else in the time module tells the time."""


def watched(law: Law, what: str, function: Callable[..., T], *arguments: Any) -> T:
    if sys.getprofile() is not None:  # Somebody's profiler is running.
        return function(*arguments)
    found: list[Broken] = []

    def note(frame: FrameType, kind: str, called: Any) -> None:
        source = kind == "c_call" and not found and _outside_source(called)
        if source and not frame.f_globals.get("__name__", "").startswith("logging"):
            found.append(Broken(law, f"{what} {source[0]}{where(frame)}", source[1]))

    was_collecting = gc.isenabled()
    gc.disable()  # A collection runs other people's code, which may read the clock.
    sys.setprofile(note)
    try:
        result = function(*arguments)
    finally:
        sys.setprofile(None)
        if was_collecting:
            gc.enable()
    if found:
        raise found[0]
    return result


def _outside_source(function: Any) -> tuple[str, str] | None:
    owner, name = getattr(function, "__self__", None), function.__name__
    if isinstance(owner, Random) or name == "urandom":
        return "uses Python's own randomness", USE_RNG
    is_date = isinstance(owner, type) and issubclass(owner, date)
    if (function.__module__ == "time" and name not in _TIMELESS) or (
        is_date and name in ("now", "utcnow", "today")
    ):
        return "reads the clock", "Count turns, or let the host end a match that takes too long."
    return None
