"""Lure, Scare, Attract and Extract."""

import pytest

from tests.games.twisted_cryptids.wilds import (
    CHASM,
    HIKER,
    HUNTER,
    LAKE,
    PARK,
    RESEARCHER,
    REST,
    RIDGE,
    RIVER,
    card,
    crowds,
    holding,
    laid,
    offered,
    playing,
)
from turnfold.games.twisted_cryptids import events as e
from turnfold.games.twisted_cryptids.actions import ChooseSite, MoveHuman, Pass
from turnfold.games.twisted_cryptids.cards import Effect, Keyword

LURE, SCARE, ATTRACT, EXTRACT = Keyword
EVERYWHERE = dict.fromkeys(range(6), "K")


@pytest.mark.parametrize(
    ("keyword", "moves"),
    [
        (LURE, [(CHASM, PARK), (RIVER, PARK)]),
        (SCARE, [(PARK, CHASM), (PARK, RIVER)]),
        (EXTRACT, [(PARK, REST), (CHASM, REST), (RIVER, REST)]),
    ],
)
def test_each_keyword_moves_humans_between_its_own_places(keyword, moves):
    game = playing(laid(EVERYWHERE, [[PARK], [LAKE], []]), keyword, 1)
    assert game.legal(0) == tuple(MoveHuman(HIKER, *move) for move in moves)


def test_attract_brings_humans_from_a_rest_area_to_an_own_site():
    game = playing(laid({}, [[PARK], [LAKE]]), ATTRACT, 2, HUNTER)
    assert crowds(game) == {PARK: "NN"}
    assert game.state.resting == {HIKER: 10, HUNTER: 8, RESEARCHER: 10}


def test_an_extracted_human_goes_to_the_rest_area_of_its_flavor():
    game = playing(laid({PARK: "KRR"}, [[PARK], []]), EXTRACT, 1, RESEARCHER)
    assert game.state.resting == {HIKER: 9, HUNTER: 10, RESEARCHER: 9}


def test_an_effect_moves_only_its_flavor_and_only_its_number():
    game = playing(laid({CHASM: "KNRRR"}, [[PARK], []]), LURE, 2, RESEARCHER)
    assert crowds(game) == {CHASM: "KNR", PARK: "RR"}


def test_any_flavor_and_the_adjacent_site_are_chosen_for_each_human():
    game = playing(laid({PARK: "KNR"}, [[PARK], []]), SCARE, 2)
    game.when(0, MoveHuman(RESEARCHER, PARK, CHASM)).when(0, MoveHuman(HIKER, PARK, RIVER))
    assert crowds(game) == {CHASM: "R", PARK: "N", RIVER: "K"}


def test_an_effect_must_be_carried_out_in_full_if_it_can_be():
    game = laid({CHASM: "K", RIVER: "KK", LAKE: "KKK"}, [[CHASM, RIVER, LAKE], [], []])
    assert offered(playing(game, SCARE, 2)) == [RIVER, LAKE]
    game.when(0, ChooseSite(LAKE)).when(0, MoveHuman(HIKER, LAKE, RIDGE)).refuses(0, Pass())
    assert game.to_act == (0,)


def test_an_effect_that_cannot_be_carried_out_in_full_goes_as_far_as_it_can():
    game = playing(laid({CHASM: "K", LAKE: "KK"}, [[PARK, RIDGE], [], []]), LURE, 3)
    assert crowds(game) == {CHASM: "K", RIDGE: "KK"}


def test_attract_stops_when_the_rest_area_is_empty():
    game = playing(laid({LAKE: "K" * 9}, [[PARK], []]), ATTRACT, 2, HIKER)
    assert crowds(game)[PARK] == "K"


def test_one_own_site_serves_the_whole_effect():
    game = playing(laid({PARK: "KK", LAKE: "KK"}, [[PARK, LAKE], [], []]), SCARE, 2)
    game.when(0, ChooseSite(PARK)).when(0, MoveHuman(HIKER, PARK, RIVER))
    assert {move.source for move in game.legal(0)} == {PARK}


def test_an_effect_that_would_move_nobody_is_not_offered():
    game = laid({CHASM: "N", LAKE: "K"}, [[PARK], [RIDGE]], power_used=[True, True])
    assert holding(game, card(Effect(LURE, 1, HIKER), Effect(SCARE, 1))).legal(0) == (Pass(),)


def test_nobody_is_scared_into_the_sinkhole_or_across_it():
    game = playing(laid({LAKE: "KK"}, [[LAKE], []]), SCARE, 2)
    assert crowds(game) == {RIDGE: "KK"}


@pytest.mark.parametrize("keyword", [LURE, EXTRACT])
def test_nobody_is_reached_across_the_sinkhole(keyword):
    game = playing(laid({CHASM: "N", RIDGE: "K"}, [[LAKE], []]), keyword, 2)
    assert crowds(game)[CHASM] == "N"


def test_nobody_is_asked_in_what_order_humans_go_when_all_must_go():
    game = playing(laid({CHASM: "KK", RIVER: "N"}, [[PARK], []]), LURE, 3)
    game.then(e.HumansMoved(HIKER, 2, CHASM, PARK), e.HumansMoved(HUNTER, 1, RIVER, PARK))


def test_nobody_is_asked_for_a_site_when_both_would_extract_the_same_humans():
    assert crowds(playing(laid({PARK: "K"}, [[CHASM, RIVER], []]), EXTRACT, 1)) == {}
