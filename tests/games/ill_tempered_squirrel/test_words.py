"""Buttons, narration, refusals and the drawn table."""

import pytest

import turnfold
from tests.games.ill_tempered_squirrel import studio as s
from tests.games.ill_tempered_squirrel.studio import GAME, NAMES, stacked, turn
from turnfold import HOST, SPECTATOR
from turnfold.games.ill_tempered_squirrel.actions import Choose, Play, Put, Send, Trade
from turnfold.games.ill_tempered_squirrel.cards import ELEMENTS, Kind
from turnfold.testing import play_out, random_play


def labels(match):
    return [match.label(action) for action in match.legal(match.to_act[0])]


def drawn(match, viewer):
    return list(match.game.draw(match.view(viewer), viewer, match.players))


def test_a_button_gives_the_text_and_stars_of_a_card_in_hand():
    match = stacked(["monster-1"])
    assert "Play Monster: A moth, somewhat larger than usual (1 star)" in labels(match)
    turn(match, "monster-1")
    assert labels(match) == [f"Put it on {whose} movie" for whose in ("your own", "Bob's", "Cy's")]


def test_a_button_says_where_a_card_with_one_home_will_go():
    match = stacked(["actor-1"], ["actor-3"], ["actor-2"])
    turn(match, "actor-1", 2)
    turn(match, "actor-3", 1)
    assert "Play Actor on Ann's movie: A mannequin, dubbed (1 star)" in labels(match)


def test_the_table_shows_backs_face_up_cards_and_ones_own_hand():
    match = stacked(["actor-2"], [s.LEAK], ["plot-1", "review-1"], top=["title-1", "review-2"])
    turn(match, "actor-2", 1)
    turn(match, s.LEAK)
    turn(match, "plot-1", 0)
    assert drawn(match, 0)[:10] == [
        "FILMING.  Deck: 79.  Discards: 0.  The fewest stars win.",
        "       Title  Actor  Monster  Plot  Location  Effects  Finale  Review",
        "> Ann    .      .       .     [##]     .         .       .       .",
        "  Bob    .     [1*]     .      .       .         .       .       .",
        "  Cy     .      .       .      .       .         .       .       .",
        "Face up, Bob's Actor: A mannequin, dubbed (1 star)",
        "Bob holds: Actor x3, Monster x2, Release",
        "Cy holds: Monster x2, Plot x2, Release, Special Effects",
        "Your hand:",
        "    Title            Untitled Horror Project (final) (2) (1 star)",
    ]


def test_the_end_reads_out_each_movie_card_by_card_and_names_the_worst():
    match = play_out(turnfold.new(GAME, NAMES, seed=3))
    lines, movies = match.narrate(match.steps[-1]), match.state.movies
    for name, movie in zip(NAMES, movies, strict=True):
        start = lines.index(f"{name} proudly presents...") + 1
        for line, kind in zip(lines[start:], ELEMENTS, strict=False):
            assert movie.card(kind).name.removesuffix(".") in line
        assert f"{name}'s movie gets {movie.stars()} stars." in lines
    (winner,) = match.result.winners
    title = movies[winner].card(Kind.TITLE).name
    assert f'The prize for Worst Movie goes to {NAMES[winner]}, for "{title}".' in lines


@pytest.mark.parametrize("players", [3, 6])
def test_every_step_has_words_and_no_two_buttons_read_alike(players):
    for match in random_play(turnfold.new(GAME, players, seed=2)):
        for viewer in (0, SPECTATOR, HOST):
            assert match.narrate(match.steps[-1], viewer)
            assert "Hidden" not in "".join(drawn(match, viewer))
        if match.to_act:
            assert max(map(labels(match).count, labels(match))) == 1


@pytest.mark.parametrize(
    ("before", "action", "reason"),
    [
        ([], Put(0), "they are to play a card"),
        ([], Play("plot-6"), "their hand does not hold that card"),
        ([], Play("no such card"), "their hand does not hold that card"),
        ([], Play("review-1"), "a Release card must wait until every movie is complete"),
        ([], Play("plot-4"), "every movie already has a Plot"),
        (["actor-2"], Put(0), "that movie already has an Actor"),
        (["actor-2"], Put(3), "there is no seat 3"),
        ([s.MOVE], Send(0), "lets them move an Element to a movie that lacks it"),
        ([s.CUTS], Choose(1, Kind.ACTOR), "that movie has no Actor to choose"),
        ([s.TRADE], Trade(1), "a trade is with another player"),
    ],
)
def test_a_refusal_names_the_rule(before, action, reason):
    hand = ["plot-2", "plot-4", "review-1", "actor-2", s.MOVE, s.CUTS]
    match = stacked(["plot-1", "actor-1"], hand, ["plot-3"], top=["title-1", s.TRADE])
    turn(match, "plot-1", 0)
    turn(match, "plot-2", 1)
    turn(match, "plot-3")
    turn(match, "actor-1", 0)
    for card in before:
        turn(match, card)
    with pytest.raises(turnfold.IllegalAction, match=reason):
        match.play(1, action)


@pytest.mark.parametrize("action", [Put(7), Choose(7, Kind.PLOT), Send(7), Trade(7)])
def test_a_label_for_a_seat_that_is_not_there_is_refused(action):
    with pytest.raises(turnfold.IllegalAction, match="is not on offer"):
        stacked(["actor-2"]).label(action)


def test_special_effects_are_one_card_in_a_sentence():
    match = stacked(["special-effects-1"], [s.CUTS])
    turn(match, "special-effects-1", 0)
    turn(match, s.CUTS)
    assert "Ann's Special Effects card is discarded." in match.narrate(match.steps[-1])
