"""The laws, on every shipped and example game. At full size, at every player count."""

import hypothesis
import pytest

import turnfold
from tests.examples.catalog import EXAMPLES
from tests.sizes import size
from turnfold.catalog import find_game
from turnfold.testing import check, check_match
from turnfold.testing.strategies import matches

SHIPPED = [
    ("crispy-critters", {}),
    ("ill-tempered-squirrel", {}),
    ("kuhn-poker", {}),
    ("twisted-cryptids", {"unicorn_frenzy": False}),
    ("twisted-cryptids", {"unicorn_frenzy": True}),
]


def test_no_shipped_game_is_left_out():
    assert sorted({name for name, _ in SHIPPED}) == turnfold.list_games()


@pytest.mark.parametrize(("name", "options"), SHIPPED, ids=str)
@pytest.mark.slow
def test_a_shipped_game_keeps_the_laws(name, options):
    counts = tuple(find_game(name).players)
    report = check(name, size(counts[0], full=None), options=options, matches=1, hash_seeds=1)
    assert report.players == size(counts[:1], full=counts)
    assert report.pairs > 0
    assert report.notes == ()


@pytest.mark.parametrize("game", EXAMPLES)
def test_an_example_keeps_the_laws(game):
    report = check(game, matches=3, hash_seeds=0)
    assert report.players == tuple(game.players)
    assert report.actions_never_played == report.events_never_seen == report.notes == ()


@pytest.mark.slow
@pytest.mark.parametrize("game", [*EXAMPLES, *turnfold.list_games()])
@hypothesis.settings(max_examples=size(2, full=4))
@hypothesis.given(data=hypothesis.strategies.data())
def test_the_laws_hold_on_what_hypothesis_draws(game, data):
    check_match(data.draw(matches(game, max_steps=4)))
