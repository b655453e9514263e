"""A change to a game's rules or words shows here as a diff of a whole match."""

from pathlib import Path

import pytest

import turnfold
from turnfold.testing import check_golden, play_out


@pytest.mark.parametrize(
    ("game", "players"),
    [("crispy-critters", 3), ("ill-tempered-squirrel", 3), ("twisted-cryptids", 2)],
)
def test_a_match_plays_as_it_always_has(game, players):
    match = play_out(turnfold.new(game, ["Ann", "Bo", "Cy"][:players], seed=1), seed=1)
    check_golden(match, Path(__file__).parent / "playthroughs" / f"{game}.txt")
