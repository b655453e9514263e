from collections import Counter
from pathlib import Path

import turnfold
from turnfold import SPECTATOR, to_data
from turnfold.games import kuhn_poker

PASS, BET = {"type": "pass"}, {"type": "bet"}


def dealt(cards, *actions):
    match = turnfold.new("kuhn-poker", ["Ann", "Bo"], seed=0, outcomes={"deck": list(cards)})
    for action in actions:
        match.play(match.to_act[0], action)
    return match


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
