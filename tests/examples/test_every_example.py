import ast
import inspect
import sys

import pytest

import turnfold
from tests.examples.catalog import EVERY_EXAMPLE, EXAMPLES
from turnfold.testing import play_out, random_play

each_table = pytest.mark.parametrize(
    ("game", "players"), [(game, players) for game in EXAMPLES for players in game.players]
)


@each_table
@pytest.mark.parametrize("format", ["binary", "json"])
def test_a_save_from_any_step_plays_on_alike(game, players, format):
    whole = play_out(turnfold.new(game, players, seed=1))
    turnfold.verify(whole)
    for index, step in enumerate(whole.steps[1:]):
        loaded = turnfold.loads(turnfold.dumps(whole.at(index), format), game=game)
        assert loaded.play(step.seat, step.action) == step


@each_table
def test_a_seats_own_save_holds_its_view(game, players):
    match = play_out(turnfold.new(game, players, seed=2))
    for seat in range(players):
        replay = turnfold.loads(turnfold.dumps(match, seat=seat), game=game)
        assert (replay.state, replay.result) == (match.view(seat), match.result)


@each_table
def test_a_sample_has_no_secret_left_and_offers_the_same_actions(game, players):
    for match in random_play(turnfold.new(game, players, seed=3)):
        for seat in range(players):
            position = match.observe(seat).sample(seat)
            assert "Hidden" not in repr(position.state)
            assert (position.to_act, position.legal(seat)) == (match.to_act, match.legal(seat))


@pytest.mark.parametrize("game", EVERY_EXAMPLE)
def test_it_needs_only_public_names(game):
    for node in ast.walk(ast.parse(inspect.getsource(inspect.getmodule(game)))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("turnfold"):
            assert node.module in ("turnfold", "turnfold.decks")
            assert {alias.name for alias in node.names} <= set(sys.modules[node.module].__all__)
