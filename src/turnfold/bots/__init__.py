"""Bots. A bot is given an observation and nothing else, so it cannot cheat."""

import os
from typing import Any, Protocol

from turnfold.core.errors import IllegalAction, SetupError, brief, suggestion
from turnfold.core.observation import Observation
from turnfold.core.records import Action
from turnfold.core.rng import Rng, seed_text

__all__ = ["Bot", "get"]


class Bot(Protocol):
    def choose(self, observation: Observation[Any], /) -> Action: ...


class RandomBot:
    """Picks any legal action."""

    def __init__(self, seed: str) -> None:
        self._seed = seed

    def choose(self, observation: Observation[Any]) -> Action:
        if not observation.legal:
            raise IllegalAction(f"seat {observation.seat} is not to act")
        # Keyed by the step, so a bot keeps no state and plays on alike after a save or an undo.
        rng = Rng(f"{self._seed}/{observation.seat}", len(observation.log), "bot")
        return rng.choice(observation.legal)


_BOTS = {"random": RandomBot}


def get(name: str, seed: int | str | None = None) -> Bot:
    """The bot with this name."""
    if name not in _BOTS:
        raise SetupError(f"unknown bot {brief(name)}; {suggestion(name, _BOTS)}")
    return _BOTS[name](os.urandom(16).hex() if seed is None else seed_text(seed))
