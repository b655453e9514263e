"""The positions that could lie behind what one viewer has seen."""

from typing import Any

from turnfold.core.engine import Engine
from turnfold.core.match import Match
from turnfold.core.observation import memory_of
from turnfold.core.rng import Rng
from turnfold.core.seats import Viewer
from turnfold.core.secrecy.places import hidden_places
from turnfold.core.secrecy.sampling import deal_or_refuse, sampler_for


class Positions:
    def __init__(self, match: Match[Any], viewer: Viewer) -> None:
        self.memory = memory_of(match.initial_state, match.log(viewer))
        self._game, self._players, self._index = match.game, len(match.players), len(match.steps)
        self._sampler = sampler_for(self._game, self._players, self.memory)

    @property
    def is_certain(self) -> bool:
        return not hidden_places(self.memory)

    def sample(self, seed: str) -> Engine[Any]:
        state = deal_or_refuse(self._sampler, Rng(seed, 0, "sample"))
        return Engine(self._game, self._players, state, f"sample\0{seed}", self._index)
