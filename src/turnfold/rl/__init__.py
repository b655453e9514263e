"""A PettingZoo environment for any game. This needs the extra `rl`."""

from turnfold.importing import needing_extra

with needing_extra("rl"):
    from turnfold.rl.environment import Environment

__all__ = ["env"]

env = Environment
