"""What a game's code uses besides its arguments: the clock, `random`, and state of its own."""

import gc
import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from random import Random
from types import FrameType
from typing import Any, TypeVar

from turnfold.core.game import Game
from turnfold.core.spec import spec_of
from turnfold.testing.violations import GAME_ERRORS, Law, Violation, source_location

T = TypeVar("T")

USE_RNG = "Take all chance from the rng that setup and decide are given, and put it in an event."
_DATE_CLOCKS = ("now", "utcnow", "today")
_NOT_CLOCKS = ("sleep", "strftime", "strptime", "mktime")
"""All else in the time module reads the clock."""


def call_pure(
    what: str,
    function: Callable[..., T],
    *args: Any,
    law: Law = Law.DETERMINISM,
    observer: Callable[[FrameType, str, Any], None] | None = None,
) -> T:
    """Two runs could well agree, as a date does all day. So the call itself is what counts.

    `observer` is a second profile function.
    """
    if sys.getprofile() is not None:  # Somebody's profiler is running.
        return function(*args)
    found: list[Violation] = []

    def on_call(frame: FrameType, kind: str, called: Any) -> None:
        if observer:
            observer(frame, kind, called)
        source = kind == "c_call" and not found and _outside_source(called)
        if source and not frame.f_globals.get("__name__", "").startswith("logging"):
            found.append(law.violation(f"{what} {source[0]}{source_location(frame)}", source[1]))

    was_collecting = gc.isenabled()
    gc.disable()  # A collection runs other people's code, which may read the clock.
    sys.setprofile(on_call)
    try:
        result = function(*args)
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
    is_today = isinstance(owner, type) and issubclass(owner, date) and name in _DATE_CLOCKS
    if is_today or (function.__module__ == "time" and name not in _NOT_CLOCKS):
        return "reads the clock", "Count turns, or let the host end a match that takes too long."
    return None


class ExternalChanges:
    """Changes to what a game keeps on itself, on its classes or in its modules.

    They break no law, since it may be a cache. But they are the likely cause when one is broken.
    """

    def __init__(self, game: Game[Any]) -> None:
        spec = spec_of(type(game))
        classes = [*spec.classes, *spec.event_types]
        modules = {each.__module__ for each in classes} & sys.modules.keys()
        self._owners: list[tuple[str, object]] = [(f"{cls.__name__}.", cls) for cls in classes]
        self._owners += [("self.", game), *(("the global ", sys.modules[it]) for it in modules)]
        self._last = self._values()
        self.names: set[str] = set()

    def update(self) -> bool:
        """Whether anything has changed since the last call."""
        before, self._last = self._last, self._values()
        changed = {name for name, value in self._last.items() if value != before.get(name)}
        self.names |= changed
        return bool(changed)

    def _values(self) -> dict[str, str]:
        found = {}
        for prefix, owner in self._owners:
            for name, value in list(vars(owner).items()):
                if not name.startswith("__") and not callable(value):
                    with suppress(*GAME_ERRORS):
                        found[prefix + name] = repr(value)
        return found
