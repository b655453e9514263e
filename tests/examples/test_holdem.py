import random
from collections import Counter
from itertools import combinations, combinations_with_replacement
from math import comb, prod

import pytest

import turnfold
from tests.sizes import size
from turnfold import SPECTATOR, IllegalAction, SetupError
from turnfold.decks import STANDARD_DECK, PlayingCard
from turnfold.examples.holdem import Call, Category, Check, Fold, Holdem, RaiseTo, strength
from turnfold.testing import play_out

ACES_AGAINST_KINGS = "KS KH AS AH 2C 7D 9C JD 3H"
"""Seat 1's cards, seat 0's, and the board."""


def cards(text):
    return [PlayingCard(name) for name in text.split()]


def played(*actions, deck=ACES_AGAINST_KINGS, hands=1, **options):
    options["hands"] = hands
    match = turnfold.new(Holdem, 2, seed=1, options=options, outcomes={"deck": deck.split()})
    for action in actions:
        match.play(match.to_act[0], action)
    return match


def raises(match):
    forms = match.forms(match.to_act[0])
    return [(form.amount.least, form.amount.most) for form in forms]


# Which hand is better


def kinds_of_hand():
    """A hand for each set of five ranks, in one suit and in several, and how many are like it."""
    for ranks in combinations_with_replacement("23456789TJQKA", 5):
        copies = Counter(ranks)
        if len(copies) == 1:
            continue
        flushes = 4 if len(copies) == 5 else 0
        mixed = [PlayingCard(rank + suit) for rank, suit in zip(ranks, "CDHSC", strict=True)]
        yield mixed, prod(comb(4, count) for count in copies.values()) - flushes
        if flushes:
            yield [PlayingCard(rank + "C") for rank in ranks], flushes


def test_the_categories_have_their_known_counts():
    hands, strengths = Counter(), set()
    for hand, count in kinds_of_hand():
        category, ranks = strength(hand)
        hands[category] += count
        strengths.add((category, *ranks))
    distinct = Counter(category for category, *_ in strengths)
    assert [(hands[category], distinct[category]) for category in Category] == [
        (1_302_540, 1277),
        (1_098_240, 2860),
        (123_552, 858),
        (54_912, 858),
        (10_200, 10),
        (5108, 1277),
        (3744, 156),
        (624, 156),
        (40, 10),
    ]


def test_seven_cards_are_as_strong_as_their_best_five():
    rng = random.Random(1)
    narrow = [card for card in STANDARD_DECK if card.rank < 7 or card.rank == 14]
    for _ in range(size(150, full=5000)):
        seven = rng.sample(rng.choice([STANDARD_DECK, narrow]), 7)
        assert strength(seven) == max(map(strength, combinations(seven, 5)))


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("2C 3D 4H 5S 6C", "AC 2D 3H 4S 5C"),
        ("2C 2D 3H 4S 5C", "QC KD AH 2S 3C"),
        ("3C 3D 3H 2S 2C", "2C 2D 2H AS AC"),
        ("9C 9D 4H 4S 3C", "9H 9S 4C 4D 2C"),
    ],
)
def test_close_hands(better, worse):
    assert strength(cards(better)) > strength(cards(worse))


# Betting


def test_the_button_speaks_first_before_the_flop_and_last_after_it():
    assert (played().state.bets, played().to_act) == ([50, 100], (0,))
    assert played(Call()).legal(1)[0] == Check()
    assert played(Call(), Check()).to_act == (1,)


def test_the_button_changes_with_each_hand():
    match = played(Fold(), hands=2)
    assert (match.state.bets, match.state.stacks, match.to_act) == ([100, 50], [9850, 10_000], (1,))


def test_a_raise_is_at_least_the_last_raise_of_its_round():
    assert raises(played()) == [(200, 10_000)]
    assert raises(played(RaiseTo(333))) == [(566, 10_000)]
    assert raises(played(RaiseTo(333), Call())) == [(100, 9667)]
    with pytest.raises(IllegalAction, match="from 566 to 10000"):
        played(RaiseTo(333), RaiseTo(565))


def test_all_in_may_be_less_than_a_full_raise_and_cannot_be_raised():
    assert raises(played(RaiseTo(400), stacks=[1000, 450])) == [(450, 450)]
    with pytest.raises(IllegalAction, match="nobody can raise"):
        played(RaiseTo(400), RaiseTo(450), RaiseTo(1000), stacks=[1000, 450])


def test_what_a_short_stack_cannot_call_goes_back():
    match = played(RaiseTo(1000), Call(), stacks=[1000, 300])
    assert (match.state.stacks, match.result.scores) == ([1300, 0], (300, -300))
    assert "Seat 0 takes back 700, which was not called." in match.narrate(2)


@pytest.mark.parametrize(("stacks", "won"), [([30, 500], 30), ([500, 30], 30), ([50, 500], 50)])
def test_a_blind_that_takes_every_chip_leaves_nothing_to_decide(stacks, won):
    assert played(stacks=stacks).result.scores == (won, -won)


def test_equal_hands_split_the_pot():
    match = played(RaiseTo(10_000), Call(), deck="2S 3H 2D 3C AS KD QC JD TH")
    assert match.result.winners == (0, 1)
    assert "The pot is split, 10000 each." in match.narrate(2)


def test_a_folded_hand_stays_hidden():
    assert "AS" not in repr(played(Fold()).log(1)[:])


def test_no_chip_is_made_or_lost():
    for seed in range(size(10, full=500)):
        match = play_out(turnfold.new(Holdem, 2, seed=seed, options={"stacks": [777, 2001]}))
        for _, table in match.history():
            assert sum(table.stacks) + sum(table.bets) + table.pot == 2778
            assert min(table.stacks) >= 0


@pytest.mark.parametrize("options", [{"stacks": [100]}, {"stacks": [100, 0]}, {"hands": 0}])
def test_options_that_make_no_game(options):
    with pytest.raises(SetupError, match="two stacks"):
        turnfold.new(Holdem, 2, options=options)


def test_the_words():
    match = played(RaiseTo(300))
    assert [match.label(action) for action in match.legal(1) + match.forms(1)] == [
        *("Fold", "Call 200", "Raise to 500", "Raise to 600", "Raise to 900"),
        *("Raise to 10000 (all in)", "Raise to ..."),
    ]
    assert list(match.game.draw(match.view(SPECTATOR), SPECTATOR, ["Ann", "Bo"])) == [
        "Hand 1 of 1. Pot: 400",
        "Board: no cards yet",
        "Ann (button): ? ?, stack 9700, bet 300",
        "Bo: ? ?, stack 9900, bet 100",
    ]
    with pytest.raises(IllegalAction, match="there is 200 to call"):
        match.play(1, Check())
