"""Unicorn Frenzy, in the order of its rulebook. The numbered rulings are ours."""

import json
import re
from pathlib import Path

import pytest

import turnfold
from tests.games.twisted_cryptids.wilds import (
    CHASM,
    GAME,
    HIKER,
    LAKE,
    PARK,
    RESEARCHER,
    RIDGE,
    RIVER,
    SWAMP,
    crowds,
    events_of,
    happened,
    laid,
    new,
    offered,
    play_until,
    playing,
    prepared,
    run,
    sighting,
)
from turnfold import HOST, SPECTATOR, Pile, is_hidden, to_data
from turnfold.games import twisted_cryptids
from turnfold.games.twisted_cryptids import events as e
from turnfold.games.twisted_cryptids.actions import ChooseSite, PlaceSpot
from turnfold.games.twisted_cryptids.cards import Keyword
from turnfold.games.twisted_cryptids.rules import rounds
from turnfold.games.twisted_cryptids.rules.day import turn
from turnfold.games.twisted_cryptids.unicorn_frenzy import CHAOS_DECK, Unicorn
from turnfold.games.twisted_cryptids.unicorn_frenzy import rules as u
from turnfold.testing import play_out

RUN, LOOK, LOVE, SECRETS, OWN, TWISTED = CHAOS_DECK


def frenzy(site, top, humans, spots, **fields):
    deck = Pile([top, *(card for card in CHAOS_DECK if card != top)])
    return laid(humans, spots, expansions=[Unicorn(site, deck)], **fields)


def dusk(*how, **fields):
    return run(frenzy(*how, **fields), rounds.dusk())


def night(site, humans, spots, **fields):
    return run(frenzy(site, RUN, humans, spots, **fields), rounds.night())


def unicorn(game):
    return game.state.expansion(Unicorn)


def with_spots(*sites, **how):
    """A match for two whose Spots are placed on these Sites, in the order of placing."""
    match = prepared(new(2, **how))
    for site in sites:
        (seat,) = match.to_act
        match.play(seat, PlaceSpot(match.legal(seat)[0].spot, site))
    return match


ONE_SHARED = (RIVER, RIVER, CHASM, PARK, RIDGE, LAKE)


# Setup


def test_the_expansion_is_on_by_default():
    assert turnfold.new(GAME, 2).state.expansions == [Unicorn()]


def test_the_chaos_deck_is_shuffled_after_the_standard_setup_and_then_the_unicorn_is_placed():
    events = [type(event) for event in with_spots(*ONE_SHARED).steps[-1].events]
    assert events[: events.index(e.RoundBegan)] == [
        *(e.SpotPlaced, e.TokenPassed, e.CardsDrawn, e.CardsDrawn),
        *(u.ChaosShuffled, u.ChaosExposed, u.UnicornMoved),
    ]


def test_the_chaos_deck_holds_its_six_cards_in_a_random_order():
    decks = {tuple(unicorn(with_spots(*ONE_SHARED, seed=seed)).deck) for seed in range(3)}
    assert len(decks) == 3
    for deck in decks:
        assert sorted(card.name for card in deck) == [
            "Don't Get It Twisted",
            "Everyone Loves Me",
            "I Own 51% of This Site",
            "Look at Me...I'm Gorgeous!",
            "Run, You Fools!",
            "Secret Secrets Are No Fun",
        ]


def test_ruling_1_the_deck_is_face_up_but_only_its_top_card_is_visible():
    match = with_spots(*ONE_SHARED, outcomes={"chaos": [card.id for card in CHAOS_DECK]})
    for number, top in enumerate([RUN, LOOK, LOVE], 1):
        play_until(match, lambda table, number=number: table.round == number)
        for viewer in (0, SPECTATOR):
            first, *rest = match.view(viewer).expansion(Unicorn).deck
            assert first == top and all(map(is_hidden, rest))
    assert list(unicorn(match.observe(0).sample(1)).deck)[-2:] == [RUN, LOOK]


def test_the_unicorn_starts_on_the_site_with_the_most_spots():
    assert unicorn(with_spots(*ONE_SHARED)).site == RIVER


def test_the_first_player_chooses_among_sites_that_tie_for_the_most_spots():
    match = with_spots(RIVER, RIVER, LAKE, LAKE, CHASM, PARK)
    assert match.to_act == (match.state.first,) == (1,)
    assert offered(match) == [RIVER, LAKE]
    match.play(1, ChooseSite(LAKE))
    assert unicorn(match).site == LAKE


# Dusk


def test_with_five_humans_on_the_unicorns_site_the_top_card_is_resolved():
    dusk(PARK, LOVE, {PARK: "KKNNR"}, [[PARK], []]).then(u.ChaosUnleashed(LOVE))


def test_with_four_humans_there_nothing_happens_however_full_the_encounter():
    dusk(LAKE, LOVE, {LAKE: "KKNN", PARK: "R" * 6}, [[PARK], []]).then_no(u.ChaosUnleashed)


@pytest.mark.parametrize(("keyword", "crowd"), [(Keyword.ATTRACT, 4), (Keyword.EXTRACT, 5)])
def test_moving_humans_to_or_from_the_unicorn_helps_or_prevents_its_chaos(keyword, crowd):
    game = frenzy(PARK, LOVE, {PARK: "K" * crowd}, [[PARK], []], agenda=(turn(0, 3), rounds.dusk()))
    playing(game, keyword, 1, HIKER)
    assert len(happened(game, u.ChaosUnleashed)) == (keyword is Keyword.ATTRACT)


def test_ruling_1_chaos_comes_after_the_encounter_is_settled_and_before_any_sighting():
    game = dusk(PARK, LOVE, {PARK: "K" * 5, LAKE: "N" * 5}, [[PARK], [LAKE]])
    game.then_no(u.ChaosUnleashed).when(0, ChooseSite(LAKE))
    game.then(e.EncounterBegan(LAKE), u.ChaosUnleashed, e.SightingRevealed)


def test_ruling_1_the_site_of_the_encounter_is_not_chosen_again():
    game = dusk(PARK, LOOK, {PARK: "K" * 5, LAKE: "N" * 6}, [[PARK], [LAKE]])
    assert len(crowds(game)[PARK]) == 8
    assert [event.seat for event in happened(game, e.SightingRevealed)] == [1]


def test_the_top_card_stays_on_top_for_the_round_once_it_is_resolved():
    assert unicorn(dusk(PARK, LOVE, {PARK: "K" * 5}, [[PARK], []])).deck.top == LOVE


# Night


def test_at_night_the_top_card_goes_to_the_bottom_whether_or_not_it_was_resolved():
    game = night(PARK, {}, [[PARK], []]).then(u.ChaosExposed(LOOK))
    assert list(unicorn(game).deck) == [LOOK, LOVE, SECRETS, OWN, TWISTED, RUN]


def test_the_unicorn_moves_before_the_first_player_places_a_spot():
    game = night(CHASM, {CHASM: "K"}, [[None], [RIDGE]]).then(u.UnicornMoved(CHASM, RIDGE))
    assert PlaceSpot(0, PARK) in game.legal(0)


@pytest.mark.parametrize(("humans", "site"), [(1, RIVER), (4, SWAMP), (6, PARK), (8, RIDGE)])
def test_the_unicorn_goes_one_site_clockwise_for_each_human_on_its_site(humans, site):
    spots = [[CHASM, PARK, RIVER], [RIDGE, LAKE, SWAMP], []]
    assert unicorn(night(PARK, {PARK: "K" * humans, LAKE: "N"}, spots)).site == site


def test_from_a_site_with_no_spot_the_unicorn_goes_on_clockwise_to_one():
    assert unicorn(night(PARK, {PARK: "KN"}, [[RIVER], [CHASM], []])).site == CHASM


def test_the_unicorn_skips_the_sinkhole_without_counting_it():
    assert unicorn(night(LAKE, {LAKE: "KN"}, [[CHASM, PARK], []])).site == PARK


def test_ruling_4_with_no_humans_the_unicorn_stays_if_a_spot_is_there():
    assert unicorn(night(PARK, {}, [[PARK], [RIVER]])).site == PARK


def test_ruling_4_with_no_humans_and_no_spot_it_goes_on_to_the_next_spot():
    assert unicorn(night(PARK, {}, [[CHASM], [LAKE]])).site == LAKE


def test_ruling_4_if_no_site_has_a_spot_it_stays_where_its_count_took_it():
    assert unicorn(night(PARK, {PARK: "KN"}, [[None], [None]])).site == RIDGE


def test_the_unicorn_moves_in_every_round():
    match = play_out(new())
    assert len(events_of(match, u.UnicornMoved)) == 1 + len(events_of(match, u.ChaosBuried)) == 6


# The cards. The Unicorn is at Maple Lake, and the Encounter at Pinehill Park.


def unleashed(card, crowd="KKKKKK", **fields):
    spots = [[PARK], [LAKE], [PARK, LAKE]]
    return dusk(LAKE, card, {PARK: crowd, LAKE: "NNNNR"}, spots, **fields)


def test_run_you_fools_extracts_the_rarest_flavor_that_is_at_the_encounter():
    game = unleashed(RUN, "KKKKRR", tops=[sighting(0, 0, 1)])
    assert crowds(game) == {PARK: "KKKK", LAKE: "NNNNR"}
    assert (game.state.resting[RESEARCHER], game.state.myth[0]) == (9, 5)


def test_run_you_fools_does_nothing_at_an_empty_encounter():
    game = dusk(LAKE, RUN, {LAKE: "K" * 5}, [[PARK], []])
    game.then(u.ChaosUnleashed, e.SightingRevealed).then_no(e.HumansMoved)


def test_ruling_2_the_first_player_picks_among_tied_flavors():
    game = unleashed(RUN, "KNNNNR", first=1).then_no(e.SightingRevealed)
    assert game.legal(1) == (u.ChooseFlavor(HIKER), u.ChooseFlavor(RESEARCHER))
    assert crowds(game.when(1, u.ChooseFlavor(RESEARCHER)))[PARK] == "KNNNN"


def test_look_at_me_attracts_one_of_each_flavor_to_the_unicorn():
    assert crowds(unleashed(LOOK)) == {PARK: "KKKKKK", LAKE: "KNNNNNRR"}


def test_ruling_2_look_at_me_skips_a_flavor_whose_rest_area_is_empty():
    assert crowds(unleashed(LOOK, "K" * 10))[LAKE] == "NNNNNRR"


def test_everyone_loves_me_gives_2_myth_to_those_with_a_spot_at_the_encounter():
    assert unleashed(LOVE).state.myth == [7, 5, 7]


def test_secret_secrets_gives_2_myth_to_those_without_a_spot_at_the_encounter():
    assert unleashed(SECRETS).state.myth == [5, 7, 5]


def test_dont_get_it_twisted_takes_3_myth_from_those_at_the_encounter_but_stops_at_0():
    assert unleashed(TWISTED, myth=[5, 5, 2]).state.myth == [2, 5, 0]


def test_i_own_51_percent_returns_the_spots_on_the_unicorns_site_and_turns_up_nothing():
    game = unleashed(OWN).then(e.SpotReturned(1, 0, False), e.SpotReturned(2, 1, False))
    assert [(each.seat, each.stack) for each in happened(game, e.SightingRevealed)] == [
        (0, 0),
        (2, 0),
    ]
    assert game.state.spots_on_stacks(2) == [0, 1]


def test_ruling_3_if_it_empties_the_encounter_of_spots_nobody_reveals():
    game = dusk(PARK, OWN, {PARK: "K" * 5, LAKE: "N"}, [[PARK], [PARK, LAKE]])
    assert game.then_no(e.SightingRevealed).state.spots == [[None] * 3, [None, LAKE, None]]


# The expansion is a module

TRACE = re.compile("unicorn|chaos|frenzy", re.IGNORECASE)


def test_the_base_game_does_not_import_or_mention_the_unicorn():
    folder = Path(twisted_cryptids.__file__).parent
    mentions = {
        path.relative_to(folder).parts[0]
        for path in folder.rglob("*")
        if path.suffix in (".py", ".toml") and TRACE.search(path.read_text("utf-8"))
    }
    assert mentions == {"__init__.py", "unicorn_frenzy"}
    for name in ("table.js", "table.css"):
        base, expansions = (folder / name).read_text("utf-8").split(" The expansions")
        assert TRACE.search(expansions) and not TRACE.search(base)


@pytest.mark.parametrize("on", [True, False])
def test_with_the_option_off_no_trace_is_in_the_log_the_state_or_the_words(on):
    match = play_out(new(unicorn_frenzy=on))
    middle = match.at(100).state
    words = [match.narrate(step, HOST) for step in match.steps]
    drawn = list(match.game.draw(middle, HOST, match.players))
    for data in (to_data(match.steps), to_data(middle), words, drawn):
        assert bool(TRACE.search(json.dumps(data))) is on
    tasks = {type(task) for event in events_of(match, turnfold.Paused) for task in event.tasks}
    assert on or not any(TRACE.search(task.__module__) for task in tasks)
