"""The examples whose samples obey facts keep the laws, and `ismcts` searches them."""

import pytest

import turnfold
from tests.sizes import size
from turnfold import bots
from turnfold.examples.clues import Clues
from turnfold.examples.fleets import Fleets
from turnfold.examples.hearts import Hearts
from turnfold.testing import check

pytestmark = pytest.mark.slow
each_game = pytest.mark.parametrize("game", [Clues, Fleets, Hearts])


@each_game
def test_it_keeps_the_laws(game):
    players = size(game.players[:1], full=game.players)
    report = check(game, players, matches=1, hash_seeds=0)
    assert report.pairs > 0 and report.notes == ()


@each_game
def test_ismcts_plays_a_seat_to_the_end_and_never_warns_that_it_cannot_sample(game):
    match = turnfold.new(game, game.players[0], seed=1)
    searching, others = bots.get("ismcts", 1, budget=100), bots.get("random", 1)
    while match.to_act:
        seat = match.to_act[0]
        match.play(seat, (others if seat else searching).choose(match.observe(seat)))
    turnfold.verify(match)
