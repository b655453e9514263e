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

    Without a `seed`, one is drawn. A bad name raises `SetupError`.

    `module:object` names a bot, or a class or function that makes one. If that has a parameter
    `seed`, it is given the seed as text. If it has a parameter `budget`, it accepts a budget. The
    module is also looked for in the current folder. Importing it runs its code, so never pass on a
    name that a stranger chose.

    The shipped bots keep no state. Their choice follows from their seed and the observation, never
    the clock, so they play the same after a save or an undo. A later version of turnfold may choose
    differently.
    """
    return maker_of(name, budget)(os.urandom(16).hex() if seed is None else seed_text(seed))
