"""The testing kit: the laws, given-when-then and golden playthroughs.

The strategies for hypothesis are in `turnfold.testing.strategies`, which needs an extra.
A game may be given as a name, a class or an instance, and a count or a seat as a NumPy integer.
"""

from turnfold.testing.golden import check_golden, playthrough
from turnfold.testing.scenario import Scenario, given, play_out, random_play
from turnfold.testing.suite import check, check_match, check_moves

__all__ = [
    "Scenario",
    "check",
    "check_golden",
    "check_match",
    "check_moves",
    "given",
    "play_out",
    "playthrough",
    "random_play",
]
