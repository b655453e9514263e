"""Movie Events, and the vocabulary that they are built from."""

import pytest

from tests.games.ill_tempered_squirrel import studio as s
from tests.games.ill_tempered_squirrel.studio import CARD, ids, laid, movie
from turnfold.games.ill_tempered_squirrel import events as e
from turnfold.games.ill_tempered_squirrel.actions import Choose, Play, Send, Trade
from turnfold.games.ill_tempered_squirrel.cards import Kind
from turnfold.games.ill_tempered_squirrel.table import Question

PLOT, ACTOR = Kind.PLOT, Kind.ACTOR


def playing(event, face_up=(), **how):
    movies = [movie("plot-1", "actor-1", face_up=face_up), movie("plot-9"), movie()]
    return laid([[event, "finale-1"]], movies, **how).when(0, Play(event))


def test_a_movie_event_takes_effect_at_once_and_is_discarded():
    table = playing(s.CUTS).then(e.EventPlayed(0, CARD[s.CUTS])).when(0, Choose(1, PLOT))
    table.then(e.CardDiscarded, e.EventSpent(True, CARD[s.CUTS]), e.CardDrawn)
    assert (table.state.event, ids(table.state.spent), table.to_act) == (None, [s.CUTS], (1,))


@pytest.mark.parametrize("event", [s.LEAK, s.LOOK, s.CUTS, s.RECAST, s.SWAP, s.MOVE, s.TRADE])
def test_an_event_with_nothing_to_act_on_is_shown_and_discarded_without_effect(event):
    table = laid([[event]]).when(0, Play(event))
    table.then(e.EventPlayed(0, CARD[event]), e.EventSpent(False, CARD[event]), e.CardDrawn)


def test_an_event_with_one_target_asks_nothing():
    table = laid([[s.LEAK]], [movie(), movie("plot-1"), movie()]).when(0, Play(s.LEAK))
    table.then(e.CardTurnedUp(1, CARD["plot-1"]), e.Asked(1, Question.PLAY))


def test_press_leak_turns_up_any_one_card_in_play():
    table = playing(s.LEAK)
    assert table.legal(0) == (Choose(0, ACTOR), Choose(0, PLOT), Choose(1, PLOT))
    assert table.when(0, Choose(1, PLOT)).state.movies[1] == movie("plot-9", face_up=["plot-9"])


@pytest.mark.parametrize("event", [s.LEAK, s.LOOK])
def test_only_a_face_down_card_can_be_turned_up_or_looked_at(event):
    assert playing(event, face_up=["plot-1"]).legal(0) == (Choose(0, ACTOR), Choose(1, PLOT))


def test_a_private_look_leaves_the_card_face_down():
    table = playing(s.LOOK).when(0, Choose(1, PLOT))
    table.then(e.CardLookedAt(0, 1, PLOT, CARD["plot-9"]))
    assert table.state.movies[1] == movie("plot-9")


def test_a_discarded_element_leaves_room_for_another():
    state = playing(s.CUTS).when(0, Choose(0, PLOT)).state
    assert (state.movies[0], ids(state.discards)) == (movie("actor-1"), ["plot-1"])
    assert state.lacking(PLOT) == [0, 2]


def test_an_event_may_be_limited_to_some_kinds():
    playing(s.RECAST).then(e.CardDiscarded(0, ACTOR))


def test_a_swap_needs_two_movies_with_that_kind():
    table = playing(s.SWAP)
    assert table.legal(0) == (Choose(0, PLOT), Choose(1, PLOT))
    movies = table.when(0, Choose(1, PLOT)).state.movies
    assert ids(each.card(PLOT) for each in movies[:2]) == ["plot-9", "plot-1"]


def test_a_swap_asks_for_the_other_movie_when_there_is_a_choice():
    table = laid([[s.SWAP]], [movie("plot-1"), movie("plot-2"), movie("plot-3")])
    assert table.when(0, Play(s.SWAP)).when(0, Choose(1, PLOT)).legal(0) == (Send(0), Send(2))
    assert table.when(0, Send(2)).state.movies == [movie(f"plot-{n}") for n in (1, 3, 2)]
    assert table.state.chosen is None


def test_an_element_moves_only_to_a_movie_that_lacks_it():
    table = playing(s.MOVE).when(0, Choose(0, ACTOR))
    assert table.legal(0) == (Send(1), Send(2))
    assert table.when(0, Send(2)).state.movies == [
        movie(each) for each in ("plot-1", "plot-9", "actor-1")
    ]


def test_an_element_that_no_movie_lacks_cannot_be_moved():
    table = laid([[s.MOVE]], [movie("plot-1"), movie("plot-2"), movie("plot-3")])
    table.when(0, Play(s.MOVE)).then(e.EventSpent(False, CARD[s.MOVE]))


@pytest.mark.parametrize(("event", "home"), [(s.SWAP, 1), (s.MOVE, 2)])
def test_a_card_that_is_turned_up_stays_so_wherever_it_moves(event, home):
    movies = playing(event, face_up=["plot-1"]).when(0, Choose(0, PLOT)).state.movies
    assert [each.face_up for each in movies] == [[PLOT] if at == home else [] for at in range(3)]
    assert movies[home].card(PLOT).id == "plot-1"


def test_a_trade_exchanges_a_random_card_of_each_hand():
    table = playing(s.TRADE, deck=[], outcomes={"trade": ["finale-1", s.PLUS_1]})
    assert table.legal(0) == (Trade(1), Trade(2))
    hands = table.when(0, Trade(2)).state.hands
    assert (ids(hands[0]), ids(hands[2])) == ([s.PLUS_1], ["finale-1", s.LEAK])


def test_any_card_may_be_the_one_traded():
    trades = [playing(s.TRADE, seed=seed).when(0, Trade(1)).events[0] for seed in range(12)]
    assert {trade.taken.id for trade in trades} == {s.LEAK, s.PLUS_1}


def test_an_empty_hand_cannot_be_traded_with():
    table = laid([[s.TRADE, "plot-1"], [], ["plot-2"]]).when(0, Play(s.TRADE))
    table.then(e.CardsTraded(0, 2, CARD["plot-1"], CARD["plot-2"]))
