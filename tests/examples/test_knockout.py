import pytest

import turnfold
from turnfold import Hand, Hidden, Result
from turnfold.examples.knockout import Accuse, Discard, Knockout, Suit

CLUB, HEART, SPADE = Suit


def after(*actions):
    """Seat 0 holds two clubs, seat 1 a heart and a spade, and seat 2 two spades."""
    deck = [CLUB, CLUB, HEART, SPADE, SPADE, SPADE]
    match = turnfold.new(Knockout, 3, seed=0, outcomes={"deck": deck})
    for action in actions:
        match.play(match.to_act[0], action)
    return match


@pytest.fixture
def match():
    """Seat 1 has just knocked out seat 2."""
    return after(Accuse(2, SPADE), Accuse(2, SPADE))


def test_a_player_who_is_out_is_passed_over(match):
    assert (match.to_act, match.legal(2)) == ((0,), ())
    assert {action.rival for action in match.legal(0)} == {1}
    with pytest.raises(turnfold.IllegalAction, match="seat 2 is not to act"):
        match.play(2, Accuse(0, CLUB))


def test_a_player_who_is_out_watches_on_and_sees_no_more_than_before(match):
    match.play(0, Accuse(1, HEART))
    assert len(match.log(2)) == len(match.steps)
    assert match.view(2).hands == [Hand([Hidden()] * 2), Hand([Hidden()]), Hand()]


def test_the_scores_follow_the_order_of_going_out(match):
    for action in (Accuse(1, HEART), Accuse(0, CLUB), Accuse(1, SPADE)):
        match.play(match.to_act[0], action)
    assert match.result == Result([2, 1, 0], [0])


def test_undo_brings_a_player_back(match):
    match.undo()
    assert (match.state.out, match.view(2).hands[2]) == ([], Hand([SPADE]))


def test_a_forced_discard_is_asked_for_and_can_be_taken_back():
    match = after(Accuse(1, CLUB))
    assert not match.can_take_back(0)
    assert match.legal(0) == (Discard(CLUB),)
    match.play(0, Discard(CLUB))
    assert match.view(1).discards[0] == Hand([Hidden()])
    assert match.can_take_back(0)
