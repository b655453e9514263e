import pytest

import turnfold
from tests.core.games import Tiles


@pytest.fixture
def match():
    """Seat 0 holds r1 and seat 1 holds g1. The deck begins r2, g2."""
    outcomes = {"deck": ["r1", "g1", "r2", "g2"]}
    return turnfold.new(Tiles, ["Ann", "Bo"], seed="the-seed", outcomes=outcomes)
