"""Kuhn poker is the game that OpenSpiel plays."""

from itertools import permutations

import pyspiel
import pytest

from tests.games.test_kuhn_poker import BET, PASS, dealt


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
