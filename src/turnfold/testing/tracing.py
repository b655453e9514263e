"""Following a game's code line by line, which is slow, but gives the same answer on every run."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from inspect import CO_GENERATOR
from itertools import islice
from types import CodeType, FrameType
from typing import Any

from turnfold.source_lines import is_the_games, loop_location

_ITEMS_TRACED = 20


class OutOfLines(BaseException):
    """Raised inside the game's code, whose own `except Exception` does not catch it."""


@contextmanager
def line_limit(lines: int) -> Iterator[None]:
    """Raises `OutOfLines` once the game's own code has run this many."""

    def count(_: FrameType) -> None:
        nonlocal lines
        if (lines := lines - 1) < 0:
            raise OutOfLines

    with _tracing(count):
        yield


def yielding_loop(items: Iterator[Any]) -> str:
    """Where the loop is that these items come from, as the end of a sentence. It uses some up."""
    seen: dict[CodeType, set[int]] = {}

    def note(frame: FrameType) -> None:
        if frame.f_code.co_flags & CO_GENERATOR:
            seen.setdefault(frame.f_code, set()).add(frame.f_lineno)

    with suppress(Exception), _tracing(note):
        list(islice(items, _ITEMS_TRACED))
    return loop_location(seen.items())


@contextmanager
def _tracing(on_line: Callable[[FrameType], None]) -> Iterator[None]:
    def on_call(frame: FrameType, *_: object) -> Any:
        return on_event if is_the_games(frame.f_code.co_filename) else None

    def on_event(frame: FrameType, kind: str, _: object) -> Any:
        if kind == "line":
            on_line(frame)
        return on_event

    before = sys.gettrace()  # A debugger's, or a coverage tool's.
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(before)
