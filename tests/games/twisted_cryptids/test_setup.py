"""The pieces and the setup."""

from collections import Counter

import pytest

import turnfold
from tests.games.twisted_cryptids.wilds import (
    CARD,
    CARDS,
    CHASM,
    CRYPTIDS,
    GAME,
    HIKER,
    HUNTER,
    LAKE,
    PARK,
    RESEARCHER,
    RIDGE,
    RIVER,
    SWAMP,
    crowds,
    events_of,
    new,
    play_until,
    prepared,
    standard_set,
)
from turnfold import IllegalAction, SetupError
from turnfold.games.twisted_cryptids import events as e
from turnfold.games.twisted_cryptids.actions import KeepTrait, PlaceSpot, StackSighting
from turnfold.games.twisted_cryptids.table import Phase


@pytest.mark.parametrize("players", [1, 5])
def test_the_game_is_for_two_to_four(players):
    with pytest.raises(SetupError, match="2 to 4"):
        turnfold.new(GAME, players)


def test_the_six_sites_form_a_ring_in_clockwise_order():
    assert [(site.name, site.adjacent) for site in new().state.sites] == [
        ("Crooked Chasm", (PARK, SWAMP)),
        ("Pinehill Park", (CHASM, RIVER)),
        ("Crystal River", (PARK, RIDGE)),
        ("Witch Ridge", (RIVER, LAKE)),
        ("Maple Lake", (RIDGE, SWAMP)),
        ("Scenic Swamp", (CHASM, LAKE)),
    ]


def test_each_site_starts_with_two_flavors_each_pair_twice_and_the_others_rest():
    match = new()
    assert Counter(crowds(match).values()) == {"KN": 2, "KR": 2, "NR": 2}
    assert match.state.resting == {HIKER: 6, HUNTER: 6, RESEARCHER: 6}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_sinkhole_closes_scenic_swamp_with_two_players_only(players):
    assert [site.closed for site in new(players).state.sites] == [False] * 5 + [players == 2]


def test_the_sinkhole_starts_with_no_humans_and_takes_no_spot():
    match = prepared(new(2))
    assert SWAMP not in crowds(match)
    assert match.state.resting == {HIKER: 6, HUNTER: 7, RESEARCHER: 7}
    with pytest.raises(IllegalAction, match="Sinkhole"):
        match.play(0, PlaceSpot(0, SWAMP))


def test_the_neighbours_of_the_sinkhole_do_not_become_adjacent():
    sites = new(2).state.sites
    assert (sites[CHASM].adjacent, sites[LAKE].adjacent) == ((PARK,), (RIDGE,))


def test_the_option_cryptids_gives_each_seat_its_cryptid():
    table = new(2, cryptids=["Loveland Frog", "mothman"]).state
    assert [cryptid.name for cryptid in table.cryptids] == ["Loveland Frog", "Mothman"]


def test_without_the_option_different_cryptids_are_dealt_at_random():
    deals = {turnfold.new(GAME, 3, seed=seed).state.cryptids for seed in range(30)}
    assert all(len(set(deal)) == 3 for deal in deals)
    assert {deal[0].id for deal in deals} == set(CRYPTIDS)


@pytest.mark.parametrize(
    ("cryptids", "fault"),
    [
        (["bigfoot", "nessie"], "'nessie' is unknown .choices: bigfoot, jackalope"),
        (["bigfoot", "Bigfoot"], "name 2 different ones"),
        (["bigfoot"], "name 2 different ones"),
        (CRYPTIDS, "name 2 different ones"),
    ],
)
def test_a_wrong_list_of_cryptids_is_refused(cryptids, fault):
    with pytest.raises(SetupError, match=fault):
        new(2, cryptids=cryptids)


def test_myth_starts_at_5():
    assert new(4).state.myth == [5, 5, 5, 5]


def test_each_player_is_dealt_two_traits_and_keeps_one():
    match = new(2, outcomes={"traits": ["crafty", "famous", "honest", "twisted"]})
    assert match.legal(0) == (KeepTrait("crafty"), KeepTrait("famous"))
    assert match.legal(1) == (KeepTrait("honest"), KeepTrait("twisted"))
    match.play(1, KeepTrait("twisted"))
    assert list(match.state.traits[1]) == [CARD["twisted"]]
    assert CARD["honest"] in match.state.spare_traits


def test_sightings_are_placed_one_at_a_time_and_only_the_ninth_unasked():
    match = new(2)
    match.play(0, match.legal(0)[0])
    order = [card.id for card in CARDS.sightings["bigfoot"]]
    for placed, card_id in enumerate(order[:8]):
        assert len(match.legal(0)) == 9 - placed
        match.play(0, StackSighting(card_id))
    stacks = [[card.id for card in stack] for stack in match.state.stacks[0]]
    assert stacks == [order[:3], order[3:6], order[6:]]
    assert match.to_act == (1,)


def test_a_player_whose_last_sightings_are_alike_is_still_asked():
    cards = standard_set()
    cards["cryptids"][0]["sightings"] = [{"name": "Blur", "kind": "hoax", "count": 9}]
    match = new(2, cards=cards)
    match.play(0, match.legal(0)[0])
    for _ in range(8):
        assert match.legal(0) == (StackSighting("bigfoot/blur"),)
        match.play(0, StackSighting("bigfoot/blur"))
    assert match.to_act == (1,)


def test_all_players_prepare_at_the_same_time_and_in_any_order():
    in_turn, mixed = prepared(new(3)), new(3)
    for _ in range(9):
        assert mixed.to_act == (0, 1, 2)
        revision = mixed.revision
        for seat in (2, 0, 1):
            mixed.play(seat, mixed.legal(seat)[0], revision=revision)
    assert mixed.state == in_turn.state


@pytest.mark.parametrize(
    ("players", "order", "holder"),
    [
        (2, [0, 1, 1, 0, 0, 1], 1),
        (3, [0, 1, 2, 1, 2, 0, 2, 0, 1], 0),
        (4, [0, 1, 2, 3, 1, 2, 3, 0, 2, 3, 0, 1], 3),
    ],
)
def test_spots_are_placed_in_three_passes_and_the_token_moves_left_after_each(
    players, order, holder
):
    match = play_until(new(players), lambda table: table.round == 1)
    assert [event.seat for event in events_of(match, e.SpotPlaced)] == order
    assert events_of(match, e.EventRevealed)[0].seat == match.state.first == holder


def test_a_player_never_has_two_spots_on_one_site():
    match = prepared(new(2))
    for seat, spot, site in [(0, 2, PARK), (1, 0, PARK), (1, 1, LAKE)]:
        match.play(seat, PlaceSpot(spot, site))
    sites = (CHASM, RIVER, RIDGE, LAKE)
    assert match.legal(0) == tuple(PlaceSpot(spot, site) for spot in (0, 1) for site in sites)


def test_with_four_players_a_site_holds_three_spots_at_most():
    match = prepared(new(4))
    for seat in range(3):
        match.play(seat, PlaceSpot(0, PARK))
    with pytest.raises(IllegalAction, match="3 Spots at most"):
        match.play(3, PlaceSpot(0, PARK))


def test_each_player_is_dealt_five_action_cards_once_the_spots_are_placed():
    match = prepared(new(2, outcomes={"actions": ["blisters", *["distant-howl"] * 4]}))
    assert not any(match.state.hands)
    table = play_until(match, lambda table: table.phase is not Phase.SETUP).state
    assert [card.id for card in table.hands[0]] == ["blisters", *["distant-howl"] * 4]
    assert (len(table.hands[1]), len(table.deck)) == (5, 42)
