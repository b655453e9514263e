from collections import Counter
from itertools import permutations
from pathlib import Path

import pyspiel
import pytest

import turnfold
from turnfold import SPECTATOR, to_data
from turnfold.games import kuhn_poker

PASS, BET = {"type": "pass"}, {"type": "bet"}


def dealt(cards, *actions):
    match = turnfold.new("kuhn-poker", ["Ann", "Bo"], seed=0, outcomes={"deck": list(cards)})
    for action in actions:
        match.play(match.to_act[0], action)
    return match


def nodes_beside_open_spiel():
    """Every node after the deal, as a match and as OpenSpiel's state."""

    def below(match, state):
        yield match, state
        for number in state.legal_actions():
            branch, seat = match.at(len(match.steps) - 1), state.current_player()
            branch.play(seat, (PASS, BET)[number])
            yield from below(branch, state.child(number))

    root = pyspiel.load_game("kuhn_poker").new_initial_state()
    for first, second in permutations(range(3), 2):
        yield from below(dealt("JQK"[first] + "JQK"[second]), root.child(first).child(second))


def test_turns_actions_and_payoffs_are_open_spiels():
    ends = 0
    for match, state in nodes_beside_open_spiel():
        if state.is_terminal():
            ends += 1
            assert match.to_act == ()
            assert list(match.result.scores) == state.returns()
            assert match.result.winners == (state.returns().index(max(state.returns())),)
        else:
            assert match.to_act == (state.current_player(),)
            assert [action.tag for action in match.legal(state.current_player())] == [
                state.action_to_string(number).lower() for number in state.legal_actions()
            ]
    assert ends == 30


@pytest.mark.parametrize("knowledge", ["view", "log"])
def test_the_twelve_information_sets_are_open_spiels(knowledge):
    pairs = {
        (repr(getattr(match, knowledge)(match.to_act[0])), state.information_state_string())
        for match, state in nodes_beside_open_spiel()
        if match.to_act
    }
    ours, theirs = zip(*pairs, strict=True)
    assert len(pairs) == len(set(ours)) == len(set(theirs)) == 12


def test_cards_are_letters_by_seat():
    match = dealt("KJ")
    assert match.state.cards == ["K", "J"]
    assert to_data(match.view(1))["cards"] == [{"type": "hidden"}, "J"]


def test_a_showdown_shows_the_cards_and_a_fold_does_not():
    assert dealt("KJ", BET, BET).view(SPECTATOR).cards == ["K", "J"]
    assert dealt("KJ", PASS, PASS).view(SPECTATOR).cards == ["K", "J"]
    assert all(map(turnfold.is_hidden, dealt("KJ", BET, PASS).view(SPECTATOR).cards))


def test_a_sample_deals_either_other_card_evenly():
    observation = dealt("QK").observe(0)
    deals = Counter("".join(observation.sample(seed).state.cards) for seed in range(400))
    assert set(deals) == {"QJ", "QK"}
    assert 160 < deals["QJ"] < 240


def test_the_words_are_those_of_poker():
    labels = [[match.label(PASS), match.label(BET)] for match in (dealt("KJ"), dealt("KJ", BET))]
    assert labels == [["Check", "Bet"], ["Fold", "Call"]]
    match = dealt("KJ", PASS, BET, BET)
    assert [sentence for step in match.steps for sentence in match.narrate(step, 1)] == [
        "Bo is dealt J.",
        "Ann checks.",
        "Bo bets.",
        "Ann calls.",
        "Ann shows K, and Bo shows J.",
        "Final scores: 2 for Ann, -2 for Bo.",
        "Ann wins.",
    ]


def test_the_game_takes_at_most_100_lines():
    assert len(Path(kuhn_poker.__file__).read_text().splitlines()) <= 100
