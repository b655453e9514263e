"""Bots. A bot is given an observation and nothing else, so it cannot cheat."""

import inspect
import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol

from turnfold.bots.ismcts import IsmctsBot
from turnfold.bots.uniform import RandomBot
from turnfold.core.errors import SetupError, brief, suggestion
from turnfold.core.observation import Observation
from turnfold.core.records import Action
from turnfold.core.rng import seed_text

__all__ = ["Bot", "get"]


class Bot(Protocol):
    def choose(self, observation: Observation[Any], /) -> Action:
        """One of `observation.legal`."""


_SHIPPED: dict[str, Callable[..., Bot]] = {"random": RandomBot, "ismcts": IsmctsBot}

NAMES = tuple(_SHIPPED)
"""The bots that come with turnfold."""

OPPONENT = "ismcts"
"""The bot that a person plays against, unless they name another."""

_MAX_BUDGET = 10**9


def get(name: str, seed: int | str | None = None, *, budget: int | None = None) -> Bot:
    """The bot with this name: "random", "ismcts" or `module:object`, perhaps with `@BUDGET`.

    `module:object` runs that module, so never pass on a name that a stranger chose.
    """
    if not isinstance(name, str):
        raise SetupError(f"a bot's name is text, not {brief(name)}")
    base, has_budget, digits = name.partition("@")
    if has_budget and budget is not None:
        raise SetupError(f"{brief(name)} has a budget already")
    settings: dict[str, Any] = {}
    if has_budget:
        is_number = digits.isascii() and digits.isdecimal() and len(digits) < 20
        settings["budget"] = _checked_budget(int(digits) if is_number else digits)
    elif budget is not None:
        settings["budget"] = _checked_budget(budget)
    text = os.urandom(16).hex() if seed is None else seed_text(seed)
    return _make(base, _find(base), text, settings)


def _checked_budget(budget: object) -> int:
    if type(budget) is not int or not 1 <= budget <= _MAX_BUDGET:
        raise SetupError(
            f"a bot's budget is a whole number from 1 to {_MAX_BUDGET}, not {brief(budget)}"
        )
    return budget


def _find(name: str) -> Any:
    if ":" in name:
        from turnfold.importing import import_object

        return import_object(name)
    if name not in _SHIPPED:
        raise SetupError(f"unknown bot {brief(name)}; {suggestion(name, NAMES)}")
    return _SHIPPED[name]


def _make(name: str, found: Any, seed: str, settings: dict[str, Any]) -> Bot:
    """`found` is a bot, or makes one. It is given the seed if it has a parameter for it."""
    is_maker = isinstance(found, type) or (callable(found) and not hasattr(found, "choose"))
    signature = inspect.Signature()
    if is_maker:
        with suppress(ValueError):  # A class that is written in C may have none.
            signature = inspect.signature(found)
    if settings and "budget" not in signature.parameters:
        raise SetupError(f"the bot {brief(name)} takes no budget")
    if "seed" in signature.parameters:
        settings = {**settings, "seed": seed}
    try:
        signature.bind(**settings)
    except TypeError:
        raise _not_a_bot(name) from None
    bot: Bot = found(**settings) if is_maker else found
    if not callable(getattr(bot, "choose", None)):
        raise _not_a_bot(name)
    return bot


def _not_a_bot(name: str) -> SetupError:
    return SetupError(
        f"{brief(name)} is not a bot: name an object with a method choose(observation), "
        "or a class or function that makes one and needs at most a seed"
    )
