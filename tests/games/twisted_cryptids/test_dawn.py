"""Dawn: Events, and what the First Player settles."""

import pytest
from attrs import evolve

from tests.games.twisted_cryptids.wilds import (
    CARDS,
    CHASM,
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
    laid,
    new,
    offered,
    play_until,
    run,
)
from turnfold import Pile
from turnfold.games.twisted_cryptids import events as e
from turnfold.games.twisted_cryptids.actions import ChooseSite
from turnfold.games.twisted_cryptids.cards import Drift, EventCard, Landmark, Way
from turnfold.games.twisted_cryptids.rules import rounds

TO, TOWARD, DISTRIBUTE = Way
MOST, FEWEST, MOST_OF_FLAVOR, FEWEST_OF_FLAVOR, EVERY_SITE, REST_AREA = Landmark


def dawn(humans, *drifts, players=3):
    """Seat 1 is the First Player."""
    deck = Pile([EventCard("test", "Test", drifts)])
    return run(laid(humans, [[]] * players, event_deck=deck, first=1), rounds.dawn())


def test_the_first_player_turns_up_the_top_event_each_round():
    order = ["heat-wave", "rockslide", "full-moon", "field-trip", "morning-fog"]
    match = play_until(new(outcomes={"events": order}), lambda table: not table.agenda)
    turned = [(event.seat, event.card.id) for event in events_of(match, e.EventRevealed)]
    assert turned == list(zip([0, 1, 2, 0, 1], order, strict=True))


def test_the_three_effects_resolve_from_top_to_bottom():
    game = dawn(
        {CHASM: "KK", LAKE: "N", RIVER: "R"},
        Drift(HIKER, TO, MOST, "Witch Ridge"),
        Drift(HUNTER, TO, MOST_OF_FLAVOR, MOST),
        Drift(RESEARCHER, TO, MOST_OF_FLAVOR, MOST),
    )
    game.then(
        e.HumansMoved(HIKER, 2, CHASM, RIDGE),
        e.HumansMoved(HUNTER, 1, LAKE, RIDGE),
        e.HumansMoved(RESEARCHER, 1, RIVER, RIDGE),
    )


def test_to_goes_straight_to_a_site_however_far():
    game = dawn({CHASM: "KKKN"}, Drift(HIKER, TO, MOST, "Witch Ridge", 2))
    assert crowds(game) == {CHASM: "KN", RIDGE: "KK"}


def test_an_event_may_bring_humans_from_a_rest_area_as_far_as_they_last():
    game = dawn({CHASM: "K" * 9}, Drift(HIKER, TO, REST_AREA, "Maple Lake", 2))
    assert (crowds(game)[LAKE], game.state.resting[HIKER]) == ("K", 0)


def test_an_event_extracts_as_many_as_it_can():
    game = dawn({CHASM: "KKKN", LAKE: "K"}, Drift(HIKER, TO, EVERY_SITE, REST_AREA, 2))
    assert (crowds(game), game.state.resting[HIKER]) == ({CHASM: "KN"}, 9)
    assert crowds(dawn({CHASM: "N"}, Drift(HIKER, TO, MOST, REST_AREA))) == {CHASM: "N"}


def test_the_first_player_settles_a_tie_for_the_site_of_an_extraction():
    game = dawn({CHASM: "KK", LAKE: "KK", PARK: "K"}, Drift(HIKER, TO, MOST, REST_AREA, 1))
    game.when(1, ChooseSite(LAKE)).then(e.HumansMoved(HIKER, 1, LAKE, None))


def test_toward_goes_one_step_by_the_shortest_route():
    assert crowds(dawn({CHASM: "KK"}, Drift(HIKER, TOWARD, MOST, "Maple Lake"))) == {SWAMP: "KK"}


def test_no_human_moves_twice_in_one_effect():
    game = dawn({CHASM: "K", PARK: "KK"}, Drift(HIKER, TOWARD, EVERY_SITE, "Crystal River"))
    assert crowds(game) == {PARK: "K", RIVER: "KK"}


def test_the_first_player_settles_equal_routes_and_the_group_stays_together():
    game = dawn({CHASM: "KK"}, Drift(HIKER, TOWARD, MOST, "Witch Ridge"))
    assert offered(game) == [PARK, SWAMP]
    assert crowds(game.when(1, ChooseSite(SWAMP))) == {SWAMP: "KK"}


def test_distribute_shares_humans_evenly_over_the_adjacent_sites():
    game = dawn({PARK: "KKKKN"}, Drift(HIKER, DISTRIBUTE, MOST))
    assert crowds(game) == {CHASM: "KK", PARK: "N", RIVER: "KK"}


def test_the_first_player_settles_a_remainder():
    game = dawn({PARK: "KKK"}, Drift(HIKER, DISTRIBUTE, MOST))
    assert offered(game) == [CHASM, RIVER]
    assert crowds(game.when(1, ChooseSite(RIVER))) == {CHASM: "K", RIVER: "KK"}


def test_a_remainder_of_two_goes_to_two_different_sites():
    sites = list(CARDS.map_for(3))
    sites[PARK] = evolve(sites[PARK], adjacent=(CHASM, RIVER, LAKE))
    deck = Pile([EventCard("test", "Test", (Drift(HIKER, DISTRIBUTE, MOST),))])
    game = run(laid({PARK: "KK"}, [[]] * 3, event_deck=deck, sites=tuple(sites)), rounds.dawn())
    assert offered(game.when(0, ChooseSite(RIVER))) == [CHASM, LAKE]


def test_the_first_player_settles_a_tie_for_where_humans_start():
    game = dawn({CHASM: "KK", RIVER: "KK", LAKE: "K"}, Drift(HIKER, TO, MOST, "Witch Ridge"))
    assert offered(game) == [CHASM, RIVER]
    assert crowds(game.when(1, ChooseSite(RIVER))) == {CHASM: "KK", RIDGE: "KK", LAKE: "K"}


def test_a_tie_is_settled_among_the_sites_from_which_the_most_can_move():
    game = dawn({CHASM: "KN", RIVER: "KK", LAKE: "NN"}, Drift(HIKER, TO, MOST, "Witch Ridge"))
    game.then(e.HumansMoved(HIKER, 2, RIVER, RIDGE))


def test_fewest_humans_counts_empty_sites_and_the_first_player_settles_the_tie():
    game = dawn({CHASM: "KK", PARK: "N", RIVER: "N", LAKE: "N"}, Drift(HIKER, TO, MOST, FEWEST))
    assert offered(game) == [RIDGE, SWAMP]
    assert crowds(game.when(1, ChooseSite(RIDGE)))[RIDGE] == "KK"


def test_an_event_may_count_one_flavor_alone():
    humans = dict.fromkeys(range(6), "K") | {CHASM: "KK", LAKE: "NNNN"}
    game = dawn(humans, Drift(HIKER, TO, MOST_OF_FLAVOR, FEWEST_OF_FLAVOR))
    game.then(e.HumansMoved(HIKER, 2, CHASM, LAKE))


def test_nobody_is_asked_about_a_tie_that_makes_no_difference():
    humans = {CHASM: "KK", SWAMP: "N", LAKE: "N", RIDGE: "N"}
    dawn(humans, Drift(HIKER, TOWARD, MOST, FEWEST)).then(e.HumansMoved(HIKER, 2, CHASM, PARK))


@pytest.mark.parametrize("target", ["Crooked Chasm", MOST])
def test_humans_who_are_already_there_stay(target):
    dawn({CHASM: "KK"}, Drift(HIKER, TOWARD, MOST, target)).then_no(e.HumansMoved)


def test_the_sinkhole_is_never_chosen_as_the_emptiest_site():
    humans = dict.fromkeys(range(5), "NN") | {CHASM: "KKK", RIVER: "N"}
    game = dawn(humans, Drift(HIKER, TO, MOST, FEWEST), players=2)
    game.then(e.HumansMoved(HIKER, 3, CHASM, RIVER))


def test_no_route_crosses_the_sinkhole():
    game = dawn({CHASM: "K"}, Drift(HIKER, TOWARD, MOST, "Maple Lake"), players=2)
    assert crowds(game) == {PARK: "K"}


def test_beside_the_sinkhole_all_are_distributed_to_the_one_adjacent_site():
    assert crowds(dawn({LAKE: "KKK"}, Drift(HIKER, DISTRIBUTE, MOST), players=2)) == {RIDGE: "KKK"}


@pytest.mark.parametrize("way", [TO, TOWARD])
def test_an_effect_that_names_the_closed_site_does_nothing(way):
    dawn({LAKE: "K"}, Drift(HIKER, way, MOST, "Scenic Swamp"), players=2).then_no(e.HumansMoved)
