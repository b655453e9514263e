"""The rulebook's Contents and Setup."""

from collections import Counter

import pytest

import turnfold
from tests.games.crispy_critters.tables import (
    BARD,
    BEAR,
    DILLO,
    DRAGON,
    HARE,
    MONK,
    PANDA,
    hand,
    party,
)
from turnfold import HOST, SPECTATOR, SetupError, is_hidden
from turnfold.games.crispy_critters import CrispyCritters
from turnfold.games.crispy_critters import events as e
from turnfold.games.crispy_critters.cards import Critter
from turnfold.games.crispy_critters.cardset import Cards
from turnfold.testing import given

CARDS = Cards.shipped("standard-1")
DEAL = [BARD, BEAR, DILLO, DILLO, MONK, HARE, PANDA, PANDA]


def test_the_box_has_13_of_each_critter_2_of_each_dragon_and_6_caves():
    dragons = {f"dragon-{number}": 2 for number in range(1, 7)}
    assert Counter(CARDS.deck) == dict.fromkeys(Critter, 13) | dragons
    assert [cave.name for cave in CARDS.caves] == [f"cave-{number}" for number in range(1, 7)]


def test_every_critter_stands_equally_often_in_every_position_of_our_rows():
    for entries, length in (CARDS.dragons, 3), (CARDS.caves, 6):
        assert all(entry.ours for entry in entries)
        positions = zip(*(entry.row for entry in entries), strict=True)
        assert [sorted(position) for position in positions] == [sorted(Critter)] * length


@pytest.mark.parametrize("players", [1, 5])
def test_the_game_is_for_two_to_four_players(players):
    with pytest.raises(SetupError, match="2 to 4"):
        given(CrispyCritters, players)


def test_critters_and_dragons_are_shuffled_together_into_the_deck():
    first, second = (given(CrispyCritters, 2, seed=seed).events[0].cards for seed in (1, 2))
    assert first != second
    assert sorted(first) == sorted(second) == sorted(CARDS.deck)


def test_the_mouth_starts_empty_and_nobody_has_treasure():
    state = given(CrispyCritters, 3).state
    assert (state.mouth, state.treasure) == ([], [0, 0, 0])


def test_each_player_gets_a_cave_and_the_rest_go_back_in_the_box():
    game = given(CrispyCritters, 3, outcomes={"caves": ["cave-4", "cave-1", "cave-6"]})
    assert game.state.caves == ["cave-4", "cave-1", "cave-6"]


def test_ruling_9_caves_are_dealt_at_random_and_not_even_the_owner_sees_one():
    matches = [turnfold.new(CrispyCritters, 2, seed=seed) for seed in range(5)]
    assert len({tuple(match.view(HOST).caves) for match in matches}) > 1
    for viewer in 0, 1, SPECTATOR:
        assert [is_hidden(cave) for cave in matches[0].view(viewer).caves] == [True, True]


def test_each_player_starts_with_one_critter_in_their_party_and_three_in_hand():
    game = given(CrispyCritters, 2, outcomes={"deck": DEAL})
    assert [party(game, 0), party(game, 1)] == [[BARD], [BEAR]]
    assert [hand(game, 0), hand(game, 1)] == [[DILLO, DILLO, MONK], [PANDA, PANDA, HARE]]
    assert len(game.state.deck) == 82


def test_a_hand_is_not_shown_to_the_other_players():
    view = turnfold.new(CrispyCritters, 2, outcomes={"deck": DEAL}).view(0)
    assert list(view.hands[0]) == [DILLO, DILLO, MONK]
    assert [is_hidden(card) for card in view.hands[1]] == [True] * 3


def test_dragons_drawn_in_setup_are_set_aside_and_then_shuffled_back():
    game = given(CrispyCritters, 2, outcomes={"deck": [DRAGON, *DEAL[:3], DRAGON, *DEAL[3:]]})
    game.then(e.DragonSetAside, e.PartyFounded, e.DragonSetAside, e.CardDrawn, e.DeckShuffled)
    game.then_no(e.DragonAppeared)
    assert (party(game, 0), hand(game, 0)) == ([BARD], [DILLO, DILLO, MONK])
    assert (list(game.state.deck).count(DRAGON), len(game.state.deck)) == (2, 82)


def test_seat_0_holds_the_burnt_reference_card_and_starts():
    assert given(CrispyCritters, 4).to_act == (0,)
