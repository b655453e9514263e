"""The testing kit."""

from turnfold.testing.scenario import Scenario, given, play_out, random_play

__all__ = ["Scenario", "given", "play_out", "random_play"]
