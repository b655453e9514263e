import pytest

import turnfold
from turnfold import Hidden
from turnfold.examples.auction import Auction, Bid, BidsOpened


def after(*bids):
    match = turnfold.new(Auction, 3)
    for seat, coins in bids:
        match.play(seat, Bid(coins))
    return match


def test_a_bid_is_sealed_until_the_last_is_in():
    match = after((2, 4), (0, 1))
    assert match.to_act == (1,)
    assert match.view(0).bids == [1, None, Hidden()]
    assert match.log(1) == after((2, 0), (0, 5)).log(1)
    match.play(1, Bid(2))
    assert match.log(1)[-1].events[-1] == BidsOpened((1, 2, 4), buyer=2)


def test_the_next_round_is_sealed_again():
    match = after((0, 1), (1, 2), (2, 4), (1, 3))
    assert match.view(0).bids == [None, Hidden(), None]


def test_bids_made_from_the_same_revision_are_all_accepted_but_not_in_the_next_round():
    match = after()
    revision = match.revision
    for seat in (2, 0, 1):
        match.play(seat, Bid(seat), revision=revision)
    with pytest.raises(turnfold.Conflict):
        match.play(0, Bid(0), revision=revision)
    assert match.state.points == [0, 0, 2]


def test_a_bid_can_be_taken_back_unless_it_opened_the_others():
    assert after((0, 1), (1, 2)).can_take_back(1)
    assert not after((0, 1), (1, 2), (2, 3)).can_take_back(2)


def test_a_sample_guesses_a_bid_that_the_bidder_can_pay():
    observation = after((0, 1), (1, 3), (2, 0), (1, 2)).observe(0)
    assert {observation.sample(seed).state.bids[1] for seed in range(40)} == {0, 1, 2}
