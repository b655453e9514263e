"""Hold'em in lockstep with OpenSpiel, whose rules are the Annual Computer Poker Competition's."""

import random

import pyspiel

from tests.examples.test_holdem import played, raises
from tests.sizes import size
from turnfold.decks import STANDARD_DECK
from turnfold.examples.holdem import Fold, RaiseTo


def test_hands_agree_with_universal_poker():
    rng = random.Random(1)
    for _ in range(size(5, full=100)):
        stacks = [rng.choice([1000, rng.randint(101, 2000)]) for _ in range(2)]
        game = pyspiel.load_game(
            "universal_poker(betting=nolimit,bettingAbstraction=fullgame,numPlayers=2,numRounds=4,"
            "blind=50 100,firstPlayer=1 2 2 2,numSuits=4,numRanks=13,numHoleCards=2,"
            f"numBoardCards=0 3 1 1,stack={stacks[0]} {stacks[1]})"
        )
        for _ in range(30):
            play_in_lockstep(game.new_initial_state(), stacks, rng)


def play_in_lockstep(peer, stacks, rng):
    deck = rng.sample(STANDARD_DECK, 9)
    match = played(deck=" ".join(deck), stacks=stacks)
    to_deal = [*deck[2:4], *deck[:2], *deck[4:]]
    while not peer.is_terminal():
        if peer.is_chance_node():
            card = to_deal.pop(0)
            peer.apply_action((card.rank - 2) * 4 + "CDHS".index(card.suit))
            continue
        seat, table = peer.current_player(), match.state
        assert match.to_act == (seat,)
        earlier = table.pot // 2  # The peer counts a raise from the start of the hand.
        calls = [0, 1] if Fold() in match.legal(seat) else [1]
        amounts = [it for least, most in raises(match) for it in range(least, most + 1)]
        assert peer.legal_actions() == [*calls, *(earlier + amount for amount in amounts)]
        if amounts and rng.random() < 0.4:
            amount = rng.choice(rng.choice([amounts, amounts[:50], amounts[-1:]]))
            number, action = earlier + amount, RaiseTo(amount)
        else:
            number = rng.choice([*calls, 1, 1, 1])
            action = match.legal(seat)[calls.index(number)]
        peer.apply_action(number)
        match.play(seat, action)
    assert list(match.result.scores) == peer.returns()
