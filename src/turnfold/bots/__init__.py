"""Bots. A bot is given an observation and nothing else, so it cannot cheat."""

import os

from turnfold.bots.lookup import SHIPPED, Bot, maker_of
from turnfold.core.rng import seed_text

__all__ = ["Bot", "get"]

NAMES = tuple(SHIPPED)
"""The bots that come with turnfold."""

OPPONENT = "ismcts"
"""The bot that a person plays against, unless they name another."""


def get(name: str, seed: int | str | None = None, *, budget: int | None = None) -> Bot:
    """The bot with this name: "random", "ismcts" or `module:object`, perhaps with `@BUDGET`.

    `module:object` runs that module, so never pass on a name that a stranger chose.
    """
    return maker_of(name, budget)(os.urandom(16).hex() if seed is None else seed_text(seed))
