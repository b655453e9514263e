"""Pushes that several sockets would each build alike, and so are built once."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

_MAX_PUSHES, _MAX_CHARACTERS = 32, 1 << 18


class Push(NamedTuple):
    revision: int
    frame: str
    table: str = ""
    """The part of the frame that is the table, if it has one."""


class SharedPushes:
    """The sockets of one match are woken together, so a few will do. Any thread may use it."""

    def __init__(self) -> None:
        self._latest: dict[Hashable, tuple[object, Push]] = {}

    def get(self, audience: Hashable, basis: object, build: Callable[[], Push]) -> Push:
        """The latest for this audience, if it was built on an equal basis, or else a new one."""
        latest = self._latest.get(audience)
        if latest and latest[0] == basis:
            return latest[1]
        push = build()
        if len(push.frame) < _MAX_CHARACTERS:
            if len(self._latest) >= _MAX_PUSHES:
                self._latest.clear()
            self._latest[audience] = basis, push
        return push
