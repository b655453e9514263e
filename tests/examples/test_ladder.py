import pytest

import turnfold
from turnfold import SPECTATOR, Hidden, Result
from turnfold.examples.ladder import Hint, Ladder, Play

HIDDEN = Hidden()


@pytest.fixture
def match():
    """Seat 0 holds 1 and 3, and seat 1 holds 2 and 4. The card drawn last comes first."""
    return turnfold.new(Ladder, 2, seed=0, outcomes={"deck": [3, 1, 4, 2]})


def hands(view):
    return [list(hand) for hand in view.hands]


def test_a_hand_is_seen_by_all_but_its_holder(match):
    assert hands(match.view(0)) == [[HIDDEN, HIDDEN], [2, 4]]
    assert hands(match.view(1)) == [[1, 3], [HIDDEN, HIDDEN]]


def test_a_spectator_sees_no_hand_since_the_holder_could_be_one(match):
    assert hands(match.view(SPECTATOR)) == [[HIDDEN, HIDDEN], [HIDDEN, HIDDEN]]


def test_a_hinted_card_is_followed_as_the_hand_shifts(match):
    match.play(0, Hint(1, 0))
    match.play(1, Play(1))
    assert hands(match.view(1))[1] == [HIDDEN, 2]


def test_playing_an_unseen_card_cannot_be_taken_back(match):
    match.play(0, Play(0))
    assert not match.can_take_back(0)


def test_a_sample_deals_ones_own_hand_and_keeps_the_others(match):
    match.play(0, Hint(1, 0))
    samples = [hands(match.observe(1).sample(seed).state) for seed in range(40)]
    assert all(theirs == [1, 3] and mine[0] == 2 for theirs, mine in samples)
    assert {mine[1] for _, mine in samples} == {1, 2, 3, 4}


def test_all_win_together(match):
    for seat, position in [(0, 0), (1, 0), (0, 1), (1, 1)]:
        match.play(seat, Play(position))
    assert match.result == Result([4, 4], [0, 1])
