"""What a game keeps outside its state: on itself, on its classes or in its modules.

A change there breaks no law, since it may be a cache. But it is the likely cause when one is.
"""

import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from turnfold.core.game import Game
from turnfold.core.spec import spec_of
from turnfold.testing.verdicts import FAULTS


class Stashes:
    def __init__(self, game: Game[Any]) -> None:
        self._game = game
        self._last = self._look()
        self.changed: set[str] = set()

    def look_again(self) -> bool:
        """Whether anything has changed since the last look."""
        before, now = self._last, self._look()
        news = {name for name in now if now[name] != before.get(name)}
        self._last = now
        self.changed |= news
        return bool(news)

    def _look(self) -> dict[str, str]:
        found = {}
        for prefix, owner in self._owners():
            for name, value in list(vars(owner).items()):
                if not name.startswith("__") and not callable(value):
                    with suppress(*FAULTS):
                        found[prefix + name] = repr(value)
        return found

    def _owners(self) -> Iterator[tuple[str, object]]:
        cls = type(self._game)
        classes = [each for each in cls.__mro__ if Game in each.__mro__[1:]]
        classes += spec_of(cls).event_types
        yield "self.", self._game
        yield from ((f"{each.__name__}.", each) for each in classes)
        modules = {each.__module__ for each in classes} & sys.modules.keys()
        yield from (("the global ", sys.modules[name]) for name in modules)
