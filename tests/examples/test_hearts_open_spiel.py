"""Hearts is the game that OpenSpiel plays."""

import random

import pyspiel

import turnfold
from turnfold.decks import PlayingCard
from turnfold.examples.hearts import POINTS, Hearts, Pass, Play

CARDS = [PlayingCard(rank + suit) for rank in "23456789TJQKA" for suit in "CDHS"]
"""By OpenSpiel's number."""

RARE = [
    sorted(CARDS, key=lambda card: (card not in POINTS, card != "QS")),
    sorted(CARDS, reverse=True),
]
"""Hands of thirteen in a row: one with nothing but points, and one suit each."""


def offered(state):
    return sorted(CARDS[number] for number in state.legal_actions())


def play_both(deck, direction, rng):
    match = turnfold.new(Hearts, 4, seed=0, outcomes={"deck": deck, "direction": [direction]})
    state = pyspiel.load_game("hearts").new_initial_state()
    for number in [direction, *map(CARDS.index, deck)]:
        state.apply_action(number)
    for seat in range(4) if direction else ():
        assert (match.to_act[0], state.current_player()) == (seat, seat)
        [form] = match.forms(seat)
        assert (sorted(form.cards.items), form.cards.least) == (offered(state), 3)
        cards = rng.sample(offered(state), form.cards.most)
        match.play(seat, Pass(tuple(cards)))
        for card in cards:
            state.apply_action(CARDS.index(card))
    while not state.is_terminal():
        seat = state.current_player()
        assert match.to_act == (seat,)
        assert [action.card for action in match.legal(seat)] == offered(state)
        card = rng.choice(offered(state))
        match.play(seat, Play(card))
        state.apply_action(CARDS.index(card))
    assert [26 - score for score in match.result.scores] == state.returns()
    return match


def test_turns_actions_and_scores_are_open_spiels():
    for seed in range(200):
        rng = random.Random(seed)
        play_both(rng.sample(CARDS, 52), seed % 4, rng)


def test_so_are_they_with_points_forced_on_the_first_trick_and_all_points_taken():
    totals = []
    for hands in RARE:
        deck = [hands[13 * seat + at] for at in range(13) for seat in range(4)]
        totals.append(sum(play_both(deck, 0, random.Random(1)).result.scores))
    assert 3 * 26 in totals
