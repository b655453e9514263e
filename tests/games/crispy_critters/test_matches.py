"""What holds through whole matches, and the shapes and words that front ends get."""

from collections import Counter
from itertools import chain

import pytest

import turnfold
from tests.games.crispy_critters.tables import BARD, BEAR, DILLO, HARE, MONK, PANDA
from turnfold import SPECTATOR, IllegalAction, to_data
from turnfold.games.crispy_critters import CrispyCritters
from turnfold.games.crispy_critters.actions import Charm, Name, Play, Reveal, Stop, Take
from turnfold.testing import play_out, random_play

HIDDEN = {"type": "hidden"}
REFERENCE_CARDS = 4


def dealt():
    deck = [BARD, BEAR, DILLO, BEAR, PANDA, HARE, MONK, MONK, PANDA]
    return turnfold.new(CrispyCritters, ["Ann", "Bo"], seed=1, outcomes={"deck": deck})


@pytest.mark.parametrize("players", [2, 3, 4])
def test_all_100_cards_are_accounted_for_at_every_step(players):
    cards = CrispyCritters.options.cards
    caves = {cave.name for cave in cards.caves}
    for seed in range(10):
        for match in random_play(turnfold.new(CrispyCritters, players, seed=seed), seed):
            t = match.state
            found = Counter(chain(t.deck, t.revealed, t.mouth, *t.hands, *t.hoards))
            for party in t.parties:
                assert len({stack.critter for stack in party}) == len(party)
                found.update({stack.critter: stack.count for stack in party})
            assert found == Counter(cards.deck)
            assert t.treasure == [len(hoard) for hoard in t.hoards]
            boxed = caves - set(t.caves)
            assert found.total() + len(t.caves) + len(boxed) + REFERENCE_CARDS == 100


def test_ruling_11_all_is_public_but_the_hands_the_deck_and_the_caves():
    for match in random_play(turnfold.new(CrispyCritters, 3, seed=4), 4):
        if match.to_act:
            truth = to_data(match.state)
            assert to_data(match.view(SPECTATOR)) == truth | {
                "deck": [HIDDEN] * len(truth["deck"]),
                "hands": [[HIDDEN] * len(hand) for hand in truth["hands"]],
                "caves": [HIDDEN] * 3,
            }


def test_the_state_has_its_public_shape():
    match = dealt()
    assert to_data(match.state)["deck"][0] == "pandadin"
    match.play(0, {"type": "play", "critter": "armourdillo", "count": 1})
    assert to_data(match.view(0)) == {
        "deck": [HIDDEN] * 81,
        "hands": [["barbearian", "pandadin"], [HIDDEN] * 3],
        "parties": [
            [{"critter": "bardger", "count": 1}, {"critter": "armourdillo", "count": 1}],
            [{"critter": "barbearian", "count": 1}],
        ],
        "treasure": [0, 0],
        "hoards": [[], []],
        "caves": [HIDDEN] * 2,
        "revealed": ["pandadin"],
        "mouth": [],
        "turn": 0,
        "question": "reveal_or_stop",
    }


def test_the_actions_have_their_public_shapes():
    assert to_data([Play(BEAR, 1, 2), Reveal(), Stop(), Name(MONK), Take(1), Charm(1, HARE)]) == [
        {"type": "play", "critter": "barbearian", "count": 1, "partners": 2},
        {"type": "reveal"},
        {"type": "stop"},
        {"type": "name", "critter": "chipmonk"},
        {"type": "take", "target": 1},
        {"type": "charm", "target": 1, "critter": "sorcerhare"},
    ]


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (Play(BEAR, 0), "at least one card"),
        (Play(BEAR, 2), "does not hold"),
        (Play(DILLO, 1, 1), "only Barbearians and Pandadins"),
        (Stop(), "are to play Critters"),
    ],
)
def test_a_refusal_names_the_rule(action, reason):
    with pytest.raises(IllegalAction, match=reason):
        dealt().play(0, action)


def test_only_the_player_is_told_what_they_draw():
    match = dealt()
    step = match.play(0, Play(BEAR, 1))
    assert match.narrate(step, 0) == ["Ann plays a Barbearian.", "Ann draws a Pandadin."]
    assert match.narrate(step, 1) == ["Ann plays a Barbearian.", "Ann draws a card."]


def test_every_choice_has_a_label_of_its_own_and_every_step_has_words():
    for match in random_play(turnfold.new(CrispyCritters, 4, seed=2), 2):
        assert match.narrate(match.steps[-1])
        for seat in match.to_act:
            assert len({match.label(each) for each in match.legal(seat)}) == len(match.legal(seat))


def test_a_finished_match_for_three_saves_in_4_kb():
    matches = [play_out(turnfold.new(CrispyCritters, 3, seed=seed), seed) for seed in range(20)]
    assert max(len(turnfold.dumps(match)) for match in matches) <= 4096


@pytest.mark.parametrize("action", [Take(7), Charm(7, BEAR)])
def test_a_label_for_a_seat_that_is_not_there_is_refused(action):
    with pytest.raises(IllegalAction, match="is not on offer"):
        dealt().label(action)
