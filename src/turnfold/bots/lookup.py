"""From a bot's name to a function that makes the bot from a seed."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol

from turnfold.bots.ismcts import IsmctsBot
from turnfold.bots.uniform import RandomBot
from turnfold.core.annotations import signature_of
from turnfold.core.codec.plain import as_int
from turnfold.core.errors import SetupError, brief, suggestion
from turnfold.core.observation import Observation
from turnfold.core.records import Action
from turnfold.importing import import_object


class Bot(Protocol):
    """The protocol of a bot: any object with a `choose` method."""

    def choose(self, observation: Observation[Any], /) -> Action:
        """Return one of `observation.legal`, or any action that fits one of `observation.forms`.

        Playing a form that still has a blank raises an `IllegalAction` that says what fits.
        """


SHIPPED: dict[str, Callable[..., Bot]] = {"random": RandomBot, "ismcts": IsmctsBot}

_MAX_BUDGET = 10**9


def maker_of(name: str, budget: int | None = None) -> Callable[[str], Bot]:
    base, settings = _read(name, budget)
    return maker_from(_find(base), base, settings)


def maker_from(found: Any, base: str, settings: dict[str, Any]) -> Callable[[str], Bot]:
    """`found` is a bot, or makes one. It is given the seed if it has a parameter for it."""
    is_maker = isinstance(found, type) or (callable(found) and not hasattr(found, "choose"))
    signature = inspect.Signature()
    if is_maker:
        with suppress(ValueError):  # A class that is written in C may have none.
            signature = signature_of(found)
    if settings and "budget" not in signature.parameters:
        raise SetupError(f"the bot {brief(base)} takes no budget")

    def arguments(seed: str) -> dict[str, Any]:
        return {**settings, "seed": seed} if "seed" in signature.parameters else settings

    def make(seed: str) -> Bot:
        bot: Bot = found(**arguments(seed)) if is_maker else found
        if not callable(getattr(bot, "choose", None)):
            raise _not_a_bot(base)
        return bot

    try:
        signature.bind(**arguments("any"))
    except TypeError:
        raise _not_a_bot(base) from None
    return make


def _read(name: str, budget: object) -> tuple[str, dict[str, Any]]:
    """The name without its budget, and the budget as a keyword argument, if there is one."""
    if not isinstance(name, str):
        raise SetupError(f"a bot's name is text, not {brief(name)}")
    base, has_budget, digits = name.partition("@")
    if has_budget:
        if budget is not None:
            raise SetupError(f"{brief(name)} has a budget already")
        is_number = digits.isascii() and digits.isdecimal() and len(digits) < 20
        budget = int(digits) if is_number else digits
    if budget is None:
        return base, {}
    if type(budget := as_int(budget)) is not int or not 1 <= budget <= _MAX_BUDGET:
        raise SetupError(
            f"a bot's budget is a whole number from 1 to {_MAX_BUDGET}, not {brief(budget)}"
        )
    return base, {"budget": budget}


def _find(name: str) -> Any:
    if ":" in name:
        return import_object(name)
    if name not in SHIPPED:
        raise SetupError(f"unknown bot {brief(name)}; {suggestion(name, SHIPPED)}")
    return SHIPPED[name]


def _not_a_bot(name: str) -> SetupError:
    return SetupError(
        f"{brief(name)} is not a bot: name an object with a method choose(observation), "
        "or a class or function that makes one and needs at most a seed"
    )
