import pytest

import turnfold
from turnfold.examples.pig import Hold, Pig, Roll, Rolled, TurnEnded
from turnfold.testing import given


def test_a_one_loses_the_sum_and_holding_banks_it():
    table = given(Pig, 2, outcomes={"die": [6, 1, 4, 5]})
    table.when(0, Roll()).when(0, Roll()).then(Rolled(0, 1), TurnEnded(0, banked=0))
    table.refuses(1, Hold()).when(1, Roll()).when(1, Roll()).when(1, Hold())
    assert table.state.banked == [0, 9]


def test_the_goal_is_an_option():
    table = given(Pig, 2, options={"goal": 6}, outcomes={"die": [6]})
    assert table.when(0, Roll()).when(0, Hold()).result.winners == (0,)
    with pytest.raises(turnfold.SetupError, match="goal"):
        turnfold.new(Pig, 2, options={"goal": 0})


def test_holding_can_be_taken_back_but_a_roll_cannot():
    match = turnfold.new(Pig, 2, outcomes={"die": [6]})
    match.play(0, Roll())
    assert not match.can_take_back(0)
    match.play(0, Hold())
    match.take_back(0)
    assert match.state.at_risk == 6


def test_an_undone_roll_comes_up_the_same():
    for seed in range(10):
        match = turnfold.new(Pig, 2, seed=seed)
        first = match.play(0, Roll())
        match.undo()
        assert match.play(0, Roll()) == first


def test_a_sample_does_not_foretell_the_dice():
    observation = turnfold.new(Pig, 2, outcomes={"die": [6]}).observe(0)
    rolls = {observation.sample(seed).play(0, Roll())[0].pips for seed in range(60)}
    assert rolls == {1, 2, 3, 4, 5, 6}
