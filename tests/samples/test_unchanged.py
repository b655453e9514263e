"""Where no two places take cards that partly overlap, the samples are those of release 0.1."""

import hashlib
import json

import pytest

import turnfold
from tests.release.v0_1.games.auction import Auction
from tests.release.v0_1.games.higher_lower import HigherLower
from tests.release.v0_1.games.knockout import Knockout
from tests.release.v0_1.games.ladder import Ladder
from turnfold.testing import random_play

DIGESTS = [
    ("crispy-critters", 3, "1bfe7ef61e1323e0"),
    ("ill-tempered-squirrel", 3, "11e9cf096d475b50"),
    ("kuhn-poker", 2, "3a2d64732471687e"),
    ("twisted-cryptids", 2, "fe3144046b47acb9"),
    (Auction, 3, "2745f39f7374070e"),
    (HigherLower, 1, "14ec772e7afdc72b"),
    (Knockout, 3, "25b99f7c52fce5e9"),
    (Ladder, 2, "d497dd49e6e14465"),
]
"""What `digest` gave with that release's code."""


def digest(game, players):
    states = []
    for match in random_play(turnfold.new(game, players, seed=1)):
        if (steps := len(match.steps)) < 8 or steps % 16 == 0:
            observation = match.observe(steps % players)
            states += [observation.sample(seed).state for seed in range(12 if steps == 1 else 1)]
    return hashlib.sha256(json.dumps(turnfold.to_data(states)).encode()).hexdigest()[:16]


@pytest.mark.parametrize(("game", "players", "expected"), DIGESTS)
def test_the_samples_are_the_releases(game, players, expected):
    assert digest(game, players) == expected
