"""The random bot, and the random stream that every shipped bot draws from."""

from collections.abc import Sequence
from typing import Any

from turnfold.core.errors import IllegalAction
from turnfold.core.observation import Observation
from turnfold.core.records import Action
from turnfold.core.rng import Rng
from turnfold.core.seats import Seat


class RandomBot:
    """Picks any legal action."""

    def __init__(self, seed: str) -> None:
        self._seed = seed

    def choose(self, observation: Observation[Any]) -> Action:
        return self.pick(observation.seat, len(observation.log), observation.legal)

    def pick(self, seat: Seat, step: int, legal: Sequence[Action]) -> Action:
        return stream_for(self._seed, seat, step, legal).choice(legal)


def stream_for(seed: str, seat: Seat, step: int, legal: Sequence[Action]) -> Rng:
    """Keyed by the step, so a bot keeps no state and plays on alike after a save or an undo."""
    if not legal:
        raise IllegalAction(f"seat {seat} has no legal action")
    return Rng(f"{seed}/{seat}", step, "bot")
