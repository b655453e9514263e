"""The Release, and the end of the game."""

from tests.games.ill_tempered_squirrel import studio as s
from tests.games.ill_tempered_squirrel.studio import CARD, ids, released
from turnfold.games.ill_tempered_squirrel import events as e
from turnfold.games.ill_tempered_squirrel.actions import Choose, Play, Put
from turnfold.games.ill_tempered_squirrel.cards import Kind
from turnfold.games.ill_tempered_squirrel.table import Question

REVIEW = Kind.REVIEW


def finished(extras=((), ["review-1"], ["review-2"]), review="review-3", **how):
    return released([[review]], extras, **how).when(0, Play(review)).when(0, Put(0))


def test_only_reviews_and_release_events_are_played_during_release():
    table = released([["plot-9", s.LEAK, "review-1", s.HUNG_OVER, s.PLUS_2]])
    assert table.legal(0) == (Play(s.HUNG_OVER), Play(s.PLUS_2), Play("review-1"))


def test_a_player_with_no_release_card_draws_and_passes():
    table = released([[s.HUNG_OVER], ["plot-9", s.LEAK]]).when(0, Play(s.HUNG_OVER))
    table.then(e.TurnPassed(1), e.CardDrawn(1, CARD["title-10"]), e.Asked(2, Question.PLAY))


def test_a_review_goes_face_down_on_any_movie_that_has_none():
    table = released([["review-1"]], [(), ["review-2"], ()]).when(0, Play("review-1"))
    assert table.legal(0) == (Put(0), Put(2))
    reviewed = table.when(0, Put(2)).then(e.CardDrawn).state.movies[2]
    assert (reviewed.card(REVIEW).id, reviewed.face_up) == ("review-1", [])


def test_a_movie_takes_any_number_of_release_events_even_once_reviewed():
    table = released([[s.PLUS_2]], [(), ["review-2", s.MINUS_2], ()]).when(0, Play(s.PLUS_2))
    assert table.legal(0) == (Put(0), Put(1), Put(2))
    assert ids(table.when(0, Put(1)).state.movies[1].release_events) == [s.PLUS_2, s.MINUS_2]


def test_reviewer_hung_over_discards_the_review_of_a_chosen_opponent():
    table = released([[s.HUNG_OVER]], [(), ["review-1"], ["review-2"]]).when(0, Play(s.HUNG_OVER))
    assert table.then(e.EventPlayed).legal(0) == (Choose(1, REVIEW), Choose(2, REVIEW))
    state = table.when(0, Choose(2, REVIEW)).state
    assert state.lacking(REVIEW) == [0, 2]
    assert (ids(state.discards), ids(state.spent)) == (["review-2"], [s.HUNG_OVER])


def test_reviewer_hung_over_spares_its_players_own_review():
    table = released([[s.HUNG_OVER]], [["review-1"], (), ()]).when(0, Play(s.HUNG_OVER))
    assert table.then(e.EventSpent(False, CARD[s.HUNG_OVER])).state.lacking(REVIEW) == [1, 2]


def test_the_game_ends_the_moment_the_last_movie_has_a_review():
    assert finished().then_no(e.CardDrawn).to_act == ()


def test_the_movies_are_read_out_one_by_one_in_the_rulebooks_order():
    events = finished([[s.MINUS_2, s.PLUS_1], ["review-1"], ["review-2"]]).events
    start = events.index(e.MovieAnnounced(0))
    assert ids(event.card for event in events[start + 1 : start + 11]) == [
        *("title-1", "actor-1", "monster-1", "plot-1", "set-location-1", "special-effects-1"),
        *("finale-1", s.MINUS_2, s.PLUS_1, "review-3"),
    ]
    assert events[start + 11 : start + 13] == (e.MovieRated(0, 8), e.MovieAnnounced(1))
    assert [event.movie for event in events if type(event) is e.MovieRated] == [0, 1, 2]


def test_the_fewest_stars_win_and_the_scores_are_the_totals():
    table = finished(numbers=(5, 1, 3)).then(e.WorstNamed(1, False, CARD["title-1"]))
    assert (table.result.scores, table.result.winners) == ((23, 8, 15), (1,))


def test_release_events_with_stars_count_at_the_end():
    table = finished([[s.PLUS_2, s.PLUS_1], ["review-1", s.MINUS_2], ["review-2"]])
    assert table.result.scores == (12, 13, 22)


def test_tied_players_share_the_win():
    table = finished([(), ["review-4"], ["review-1"]], numbers=(1, 2, 3))
    table.then(e.WorstNamed(0, True, CARD["title-1"]), e.WorstNamed(1, True, CARD["title-2"]))
    assert table.result.winners == (0, 1)
