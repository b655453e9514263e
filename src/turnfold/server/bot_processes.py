"""Bots think in child processes: in a thread, a search would starve the event loop of the GIL."""

from typing import Any

from turnfold import bots
from turnfold.core.codec.encoding import to_data
from turnfold.core.observation import Observation
from turnfold.core.records import Action
from turnfold.server.processes import Processes

MOVE_SECONDS = 120.0


class BotProcesses(Processes):
    def choose(self, bot: str, observation: Observation[Any]) -> Action | dict[str, Any]:
        return self.call(MOVE_SECONDS, choice_data, bot, observation)


def choice_data(bot: str, observation: Observation[Any]) -> dict[str, Any]:
    return dict(to_data(bots.get(bot).choose(observation)))
