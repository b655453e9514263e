"""Setup, a turn, and the deck."""

from collections import Counter

import pytest

import turnfold
from tests.games.ill_tempered_squirrel import studio as s
from tests.games.ill_tempered_squirrel.studio import CARD, GAME, elements, ids, laid, movie
from turnfold.games.ill_tempered_squirrel import events as e
from turnfold.games.ill_tempered_squirrel.actions import Play, Put
from turnfold.games.ill_tempered_squirrel.cards import Kind
from turnfold.games.ill_tempered_squirrel.table import Phase, Question
from turnfold.testing import given

PLOTTED = [movie("plot-1"), movie("plot-2"), movie("plot-3")]


@pytest.mark.parametrize("players", [2, 7])
def test_the_game_is_for_three_to_six(players):
    with pytest.raises(turnfold.SetupError, match="players"):
        turnfold.new(GAME, players)


def test_all_cards_are_shuffled_together_into_one_deck():
    first, second = (given(GAME, 3, seed=seed).events[0].cards for seed in (1, 2))
    assert Counter(first) == Counter(second) == Counter(s.CARDS.deck)
    assert first != second


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_each_player_is_dealt_six_cards(players):
    table = given(GAME, players).state
    assert [len(hand) for hand in table.hands] == [6] * players
    assert len(table.deck) == 100 - 6 * players


def test_seat_0_starts_and_play_proceeds_clockwise():
    match = s.stacked(["plot-1"], ["plot-2"], ["plot-3"])
    for seat in range(3):
        assert match.to_act == (seat,)
        s.turn(match, f"plot-{seat + 1}", *([seat] if seat < 2 else []))
    assert match.to_act == (0,)


def test_a_turn_is_to_play_one_card_and_then_draw_one():
    table = laid([["plot-1", "actor-1"]], deck=["finale-1", "finale-2"])
    table.when(0, Play("plot-1")).then_no(e.CardDrawn).refuses(0, Play("actor-1"))
    table.when(0, Put(1)).then(e.CardPlaced, e.CardDrawn(0, CARD["finale-1"]))
    assert ids(table.state.hands[0]) == ["actor-1", "finale-1"]


def test_an_element_may_go_on_any_movie_including_ones_own():
    table = laid([["plot-1"]]).when(0, Play("plot-1"))
    assert table.legal(0) == (Put(0), Put(1), Put(2))
    assert table.when(0, Put(0)).state.movies[0] == movie("plot-1")


def test_a_movie_takes_only_one_element_of_each_kind():
    table = laid([["plot-1"]], [movie(), movie("plot-9"), movie("actor-1")])
    assert table.when(0, Play("plot-1")).legal(0) == (Put(0), Put(2))


def test_an_element_that_every_movie_has_cannot_be_played():
    assert laid([["plot-4", "actor-1"]], PLOTTED).legal(0) == (Play("actor-1"),)


def test_a_player_who_can_play_must_even_if_it_helps_an_opponent():
    table = laid([["plot-1", "review-1"]], [movie("plot-9"), movie(), movie("plot-8")])
    assert table.legal(0) == (Play("plot-1"),)
    table.when(0, Play("plot-1")).then(e.CardPlaced(0, 1, Kind.PLOT, CARD["plot-1"]))


def test_release_cards_are_held_but_not_played_during_filming():
    table = laid([["review-1", s.HUNG_OVER, s.PLUS_2, s.LEAK, "plot-1"]])
    assert table.legal(0) == (Play(s.LEAK), Play("plot-1"))


def test_copies_of_a_card_are_one_choice():
    assert laid([[s.LEAK, s.LEAK]]).legal(0) == (Play(s.LEAK),)


def test_a_player_who_cannot_play_still_draws_and_the_turn_passes_by_itself():
    stuck = ["plot-4", "plot-5", "plot-6", "review-1", "review-2", s.HUNG_OVER]
    table = laid([["actor-1"], stuck], PLOTTED, deck=["title-1", "title-2"])
    table.when(0, Play("actor-1")).when(0, Put(0))
    table.then(e.TurnPassed(1), e.CardDrawn(1, CARD["title-2"]), e.Asked(2, Question.PLAY))
    assert len(table.state.hands[1]) == 7


def test_seat_0_passes_at_once_if_dealt_only_release_cards():
    match = s.stacked([f"review-{n}" for n in range(1, 7)])
    assert match.to_act == (1,)
    assert len(match.state.hands[0]) == 7


def test_turns_go_round_by_themselves_until_somebody_can_play():
    deck = ["plot-4", "plot-5", "plot-6", "plot-7", "actor-2", "plot-8", "plot-9", "plot-10"]
    table = laid([["actor-1"], [], []], PLOTTED, deck).when(0, Play("actor-1")).when(0, Put(0))
    assert [event.seat for event in table.events if type(event) is e.TurnPassed] == [1, 2, 0] * 2
    assert table.legal(1) == (Play("actor-2"),)


def test_a_draw_that_finds_the_deck_empty_shuffles_the_discards_but_not_spent_events():
    table = laid([[s.LEAK]], deck=[], discards=["plot-1", "review-1"]).when(0, Play(s.LEAK))
    state = table.then(e.EventSpent, e.DeckShuffled, e.CardDrawn).state
    assert sorted(ids([*state.deck, *state.hands[0]])) == ["plot-1", "review-1"]
    assert (len(state.discards), ids(state.spent)) == (0, [s.LEAK])


def test_drawing_the_last_card_does_not_yet_shuffle_the_discards():
    table = laid([[s.LEAK]], deck=["plot-2"], discards=["plot-1"])
    table.when(0, Play(s.LEAK)).then(e.CardDrawn).then_no(e.DeckShuffled)


def test_with_nothing_to_draw_the_draw_is_skipped():
    table = laid([[s.LEAK]], deck=[]).when(0, Play(s.LEAK))
    table.then(e.Asked(1, Question.PLAY)).then_no(e.CardDrawn, e.DeckShuffled)


def test_filming_goes_on_while_any_movie_is_incomplete():
    movies = [movie(*elements(n, but=Kind.PLOT)) for n in (1, 2)] + [movie(*elements(3))]
    table = laid([["plot-1"]], movies).when(0, Play("plot-1")).when(0, Put(0))
    assert table.state.phase is Phase.FILMING


def test_release_begins_as_the_last_movie_is_complete_then_the_player_draws():
    movies = [movie(*elements(1)), movie(*elements(2)), movie(*elements(3, but=Kind.PLOT))]
    table = laid([["plot-3"]], movies).when(0, Play("plot-3"))
    table.then(e.CardPlaced, e.PhaseBegan(Phase.RELEASE), e.CardDrawn, e.Asked(1, Question.PLAY))
    assert table.legal(1) == (Play(s.PLUS_1),)
