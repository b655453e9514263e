import pytest

import turnfold
from turnfold import SPECTATOR, IllegalAction, is_hidden
from turnfold.decks import STANDARD_DECK, PlayingCard
from turnfold.examples.hearts import Hearts, Pass, Play

NAMES = ["Ann", "Bo", "Cy", "Di"]


def dealt(direction):
    """Ann holds the clubs, Bo the diamonds, Cy the hearts and Di the spades."""
    deck = [STANDARD_DECK[13 * seat + at] for at in range(13) for seat in range(4)]
    return turnfold.new(Hearts, NAMES, seed=0, outcomes={"deck": deck, "direction": [direction]})


def passed():
    """Each has given their three highest cards to the left."""
    match = dealt(1)
    for seat in (2, 0, 3, 1):
        match.play(seat, Pass(tuple(match.state.players[seat].hand)[-3:]))
    return match


def play(match, cards):
    for card in cards.split():
        match.play(match.to_act[0], Play(PlayingCard(card)))
    return match


def test_all_pass_at_once_and_any_three_cards():
    match = dealt(2)
    assert match.to_act == (0, 1, 2, 3)
    assert match.label(match.forms(0)[0]) == "Pass three cards"
    with pytest.raises(IllegalAction):
        match.play(0, {"type": "pass", "cards": ["2C", "3C"]})
    step = match.play(0, {"type": "pass", "cards": ["AC", "2C", "7C"]})
    assert match.narrate(step, 0) == ["Ann passes 2C 7C AC."]
    assert match.narrate(step, 2) == ["Ann passes 3 cards."]


def test_a_sample_remembers_where_the_passed_cards_went():
    match = passed()
    assert all(map(is_hidden, match.view(0).players[1].hand))
    for seed in range(5):
        assert {"QC", "KC", "AC"} <= {*match.observe(0).sample(seed).state.players[1].hand}


@pytest.mark.parametrize(
    ("before", "card", "reason"),
    [
        ("", "3C", "the two of clubs leads"),
        ("", "2D", "you do not hold that card"),
        ("2C", "2D", "you must follow suit with clubs"),
        ("2C AC", "2H", "no points may be played to the first trick"),
        ("2C AC AD 2S 2D KD 3S 3C", "2H", "hearts are not yet broken"),
    ],
)
def test_a_refusal_gives_the_rule(before, card, reason):
    with pytest.raises(IllegalAction, match=reason):
        play(play(passed(), before), card)


def test_the_table_shows_who_has_not_followed_suit():
    match = play(passed(), "2C AC AD")
    assert match.narrate(match.steps[-1]) == ["Cy plays AD.", "Cy has no clubs."]
    assert list(match.game.draw(match.view(SPECTATOR), SPECTATOR, NAMES))[2:] == [
        "Cy: 12 cards (points: 0, no clubs)",
        "Di: 13 cards (points: 0)",
        "Trick 1 of 13: Ann 2C, Bo AC, Cy AD",
        "Hearts are not yet broken.",
    ]
