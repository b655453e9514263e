"""The random bot, and the stream of chance that every shipped bot draws from."""

from typing import Any

from turnfold.core.errors import IllegalAction
from turnfold.core.observation import Observation
from turnfold.core.records import Action
from turnfold.core.rng import Rng


class RandomBot:
    """Picks any legal action."""

    def __init__(self, seed: str) -> None:
        self._seed = seed

    def choose(self, observation: Observation[Any]) -> Action:
        return stream_for(self._seed, observation).choice(observation.legal)


def stream_for(seed: str, observation: Observation[Any]) -> Rng:
    """Keyed by the step, so a bot keeps no state and plays on alike after a save or an undo."""
    if not observation.legal:
        raise IllegalAction(f"seat {observation.seat} is not to act")
    return Rng(f"{seed}/{observation.seat}", len(observation.log), "bot")
