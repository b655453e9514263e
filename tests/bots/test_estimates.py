"""`estimate_result` ends a search's random play early."""

import pytest

import turnfold
from tests.bots.playing import SHIPPED, moments
from tests.bots.toys import Pick, Picking
from turnfold import Result, bots
from turnfold.analysis import review, win_chances


class Long(Picking):
    """Only the last two picks count, so a search learns nothing about the first."""

    rounds = 30


def with_estimate(estimate):
    return type("Estimating", (Long,), {"estimate_result": estimate})


def first_picks(game):
    observation = turnfold.new(game, 2, seed=1).observe(0)
    return [bots.get("ismcts@300", seed).choose(observation) for seed in range(8)]


def favouring(number):
    return with_estimate(lambda self, picks: Result.highest([picks.numbers[0] == number, 0.5]))


@pytest.mark.parametrize("number", [1, 3])
def test_the_search_follows_the_estimate(number):
    assert len(set(first_picks(Long))) > 1
    assert set(first_picks(favouring(number))) == {Pick(number)}


def test_with_none_it_plays_on_until_there_is_an_estimate():
    lengths = set()

    def estimate(self, picks):
        lengths.add(len(picks.numbers))
        return None if len(picks.numbers) < 10 else Result.highest([picks.numbers[0] == 2, 0.5])

    assert set(first_picks(with_estimate(estimate))) == {Pick(2)}
    assert lengths == set(range(2, 11))


@pytest.mark.parametrize(
    "helper",
    [
        pytest.param(lambda self, picks: None, id="none"),
        pytest.param(lambda self, picks: 0.5, id="a number"),
        pytest.param(lambda self, picks: Result([1], [0]), id="one seat's result"),
        pytest.param(lambda self, picks, seat: 1 / 0, id="more parameters"),
        pytest.param(lambda self: 1 / 0, id="fewer parameters"),
        pytest.param(True, id="a setting"),
    ],
)
def test_anything_else_of_that_name_changes_no_choice(helper):
    assert first_picks(with_estimate(helper)) == first_picks(Long)


def test_analysis_plays_every_line_out():
    match = turnfold.new(with_estimate(lambda self, picks: 1 / 0), 2, seed=1)
    match.play(0, Pick(1))
    assert len(review(match, 0, budget=300)) == 1
    assert win_chances(match, budget=300).play_outs


@pytest.mark.parametrize(("game", "players"), [*SHIPPED.items()][1:])
def test_a_shipped_estimate_scores_each_seat_and_changes_nothing(game, players):
    estimates = []
    for match in moments(game, players):
        state = match.state
        estimates.append(match.game.estimate_result(state))
        assert state == match.state
    assert {len(result.scores) for result in estimates if result} == {players}
