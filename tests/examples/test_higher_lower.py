import pytest

import turnfold
from turnfold import SPECTATOR, Hidden, Result
from turnfold.examples.higher_lower import Call, HigherLower, Number, Peek, Peeked


@pytest.fixture
def match():
    return turnfold.new(HigherLower, 1, outcomes={"deck": [1, 2, 3, 4, 5, 6]})


@pytest.mark.parametrize(("higher", "result"), [(True, Result([5], [0])), (False, Result([0], []))])
def test_a_lone_player_can_win_or_lose(match, higher, result):
    while match.to_act:
        match.play(0, Call(higher))
    assert match.result == result


def test_a_glimpse_is_told_and_logged_but_stays_out_of_the_view(match):
    match.play(0, Peek())
    assert match.narrate(1, 0) == ["Peeked: Seat 0, card 6."]
    assert match.log(0)[1].events == (Peeked(0, Number(6)),)
    assert match.log(SPECTATOR)[1].events == (Peeked(0, Hidden()),)
    assert list(match.view(0).deck) == [Hidden()] * 5


def test_a_sample_remembers_the_glimpse(match):
    def bottom_cards():
        return {match.observe(0).sample(seed).state.deck[4] for seed in range(40)}

    assert bottom_cards() == {2, 3, 4, 5, 6}
    match.play(0, Peek())
    assert bottom_cards() == {6}


@pytest.mark.parametrize("action", [Peek(), Call(higher=True)])
def test_even_a_lone_player_cannot_take_back_a_look_at_the_deck(match, action):
    match.play(0, action)
    assert not match.can_take_back(0)
