"""Dusk: the Encounter and its Sightings."""

from tests.games.twisted_cryptids.wilds import (
    CARDS,
    CHASM,
    HIKER,
    HUNTER,
    LAKE,
    PARK,
    RIVER,
    happened,
    laid,
    offered,
    run,
    sighting,
)
from turnfold import Pile
from turnfold.games.twisted_cryptids import events as e
from turnfold.games.twisted_cryptids.actions import ChooseSite
from turnfold.games.twisted_cryptids.cards import Effect, Keyword
from turnfold.games.twisted_cryptids.rules import rounds


def dusk(*how, **fields):
    return run(laid(*how, **fields), rounds.dusk())


def test_the_encounter_is_at_the_fullest_site_among_those_with_a_spot():
    game = dusk({CHASM: "KKKK", PARK: "KN", RIVER: "KNR"}, [[PARK], [RIVER]])
    assert game.state.encounter == RIVER


def test_the_first_player_breaks_a_tie_for_the_encounter():
    game = dusk({PARK: "KN", RIVER: "RR", LAKE: "K"}, [[PARK, LAKE], [RIVER]], first=1)
    assert offered(game) == [PARK, RIVER]
    game.when(1, ChooseSite(PARK)).then(e.EncounterBegan(PARK))


def test_there_is_an_encounter_even_if_no_spot_has_a_human_near():
    dusk({LAKE: "K"}, [[PARK], []]).then(e.EncounterBegan(PARK), e.SightingRevealed)


def test_the_owners_of_spots_there_reveal_in_player_order_and_nobody_else():
    game = dusk({PARK: "K"}, [[PARK], [LAKE], [PARK], [PARK]], first=2)
    assert [event.seat for event in happened(game, e.SightingRevealed)] == [2, 3, 0]


def test_spot_n_turns_up_the_top_of_stack_n_which_is_kept_face_up():
    cards = CARDS.sightings["bigfoot"]
    stacks = [Pile(cards[at : at + 3]) for at in (0, 3, 6)]
    table = dusk({RIVER: "N"}, [[CHASM, LAKE, RIVER], []], stacks=[stacks, [Pile()] * 3]).state
    assert table.revealed[0] == [cards[6]]
    assert table.stacks[0] == [*stacks[:2], Pile(cards[7:])]


def test_example_two_hikers_at_minus_1_and_three_researchers_at_plus_2_make_4():
    game = dusk({PARK: "KKRRR"}, [[PARK], []], tops=[sighting(-1, 5, 2)])
    assert game.state.myth == [9, 5]


def test_myth_never_falls_below_0():
    assert dusk({PARK: "KKK"}, [[PARK], []], tops=[sighting(-3)]).state.myth[0] == 0


def test_the_floor_of_0_applies_once_to_the_sum():
    game = dusk({PARK: "KKKRRR"}, [[PARK], []], tops=[sighting(-3, 0, 2)])
    assert game.state.myth[0] == 5 - 9 + 6


def test_an_effect_follows_its_own_scoring_and_changes_what_later_players_score():
    tops = [sighting(1, effect=Effect(Keyword.EXTRACT, 2)), sighting(1)]
    assert dusk({PARK: "KKK"}, [[PARK], [PARK]], tops=tops).state.myth == [8, 6]


def test_an_effect_may_use_any_own_site_since_the_spot_returns_only_afterwards():
    tops = [sighting(effect=Effect(Keyword.ATTRACT, 1, HUNTER))]
    game = dusk({PARK: "K"}, [[PARK, LAKE], [PARK]], tops=tops)
    assert offered(game) == [PARK, LAKE]
    game.when(0, ChooseSite(LAKE)).then(e.HumansMoved, e.SpotReturned, e.SightingRevealed)


def test_the_encounter_stays_where_it_is_when_an_effect_empties_it():
    tops = [sighting(effect=Effect(Keyword.EXTRACT, 2, HIKER))]
    game = dusk({PARK: "KK", LAKE: "N"}, [[PARK], [LAKE, PARK]], tops=tops)
    game.then(e.SightingRevealed(1, 1, (0, 0, 0), sighting()))


def test_the_spot_returns_to_its_stack():
    table = dusk({PARK: "K"}, [[LAKE, PARK], []]).then(e.SpotReturned(0, 1, False)).state
    assert (table.spots[0], table.spots_on_stacks(0)) == ([LAKE, None, None], [1])


def test_a_spot_whose_stack_is_empty_leaves_the_game():
    stacks = [[Pile([sighting()]), Pile(), Pile()], [Pile()] * 3]
    game = dusk({PARK: "K"}, [[PARK], []], stacks=stacks).then(e.SpotReturned(0, 0, True))
    assert game.state.spots_on_stacks(0) == []
