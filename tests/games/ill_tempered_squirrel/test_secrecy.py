"""Who sees what, what is remembered, and what a sample may assume."""

import json
from collections import Counter

import pytest

import turnfold
from tests.games.ill_tempered_squirrel import studio as s
from tests.games.ill_tempered_squirrel.studio import CARD, CARDS, GAME, stacked, turn
from turnfold import SPECTATOR, Hidden, is_hidden, to_data
from turnfold.games.ill_tempered_squirrel import events as e
from turnfold.games.ill_tempered_squirrel.actions import Choose, Play, Put, Send, Trade
from turnfold.games.ill_tempered_squirrel.cards import Kind
from turnfold.games.ill_tempered_squirrel.table import Phase, Question
from turnfold.testing import play_out, random_play

PLOT = Kind.PLOT
VIEWERS = (0, 1, 2, SPECTATOR)


def story(match, viewer):
    return " ".join(line for step in match.steps for line in match.narrate(step, viewer))


def told(match, card):
    return [viewer for viewer in VIEWERS if CARD[card].name in story(match, viewer)]


def in_sight(match, card):
    return [viewer for viewer in VIEWERS if CARD[card] in s.every_card(match.view(viewer))]


def logged(match, card):
    return [viewer for viewer in VIEWERS if f'"{card}"' in json.dumps(to_data(match.log(viewer)))]


def sampled(match, seat, read):
    """What a seat's samples put in one place."""
    observation = match.observe(seat)
    return {read(observation.sample(seed).state).id for seed in range(12)}


def after_a_plot(*events):
    """Ann has put `plot-1` on Bob's movie. Bob, and then Cy, hold these Events."""
    match = stacked(["plot-1"], *([event] for event in events))
    turn(match, "plot-1", 1)
    return match


def test_everyone_sees_the_backs_of_a_hand_and_nobody_sees_into_the_deck():
    match = stacked(["review-1", s.HUNG_OVER, s.LEAK, "plot-1", "actor-1", "plot-2"])
    backs = ["actor", "movie_event", "plot", "plot", "release", "release"]
    for viewer in VIEWERS[1:]:
        assert list(match.view(viewer).hands[0]) == [Hidden(back) for back in backs]
    assert {card for viewer in VIEWERS for card in match.view(viewer).deck} == {Hidden()}


def test_a_picked_card_is_seen_by_its_player_alone():
    match = stacked(["plot-1"])
    turn(match, "plot-1")
    assert in_sight(match, "plot-1") == [0]
    assert match.view(1).held == Hidden("plot")


@pytest.mark.parametrize("owner", [0, 1])
def test_a_card_on_a_movie_is_hidden_from_everyone_even_its_player(owner):
    match = stacked(["plot-1"])
    turn(match, "plot-1", owner)
    assert in_sight(match, "plot-1") == told(match, "plot-1") == []
    assert match.view(0).movies[owner].card(PLOT) == Hidden("plot")
    assert match.view(0).hands[0] == match.state.hands[0]


def test_a_card_stays_in_its_players_log_and_a_bot_remembers_it():
    match = after_a_plot()
    assert logged(match, "plot-1") == [0]
    assert sampled(match, 0, lambda table: table.movies[1].card(PLOT)) == {"plot-1"}
    assert len(sampled(match, 1, lambda table: table.movies[1].card(PLOT))) > 1


def test_a_remembered_card_is_followed_through_a_move_and_a_swap():
    match = stacked(["plot-1", s.SWAP], [s.MOVE], ["plot-2"])
    turn(match, "plot-1", 1)
    turn(match, s.MOVE, Send(2))
    turn(match, "plot-2", 0)
    turn(match, s.SWAP, Choose(0, PLOT))
    assert sampled(match, 0, lambda table: table.movies[0].card(PLOT)) == {"plot-1"}
    assert sampled(match, 2, lambda table: table.movies[2].card(PLOT)) == {"plot-2"}
    assert in_sight(match, "plot-1") == in_sight(match, "plot-2") == []


def test_a_private_look_is_narrated_once_to_the_looker_and_enters_no_view():
    match = after_a_plot(s.LOOK)
    turn(match, s.LOOK)
    assert (told(match, "plot-1"), in_sight(match, "plot-1")) == ([1], [])
    assert story(match, 1).count(CARD["plot-1"].name) == 1
    assert logged(match, "plot-1") == [0, 1]
    for seat in (0, 1):  # The look of another does not make its player forget it.
        assert sampled(match, seat, lambda table: table.movies[1].card(PLOT)) == {"plot-1"}


def test_a_card_turned_up_is_seen_by_all_until_it_is_discarded():
    match = after_a_plot(s.LEAK, s.CUTS)
    turn(match, s.LEAK)
    assert in_sight(match, "plot-1") == told(match, "plot-1") == list(VIEWERS)
    turn(match, s.CUTS)
    assert in_sight(match, "plot-1") == []
    assert match.state.movies[1].face_up == []
    assert sampled(match, 2, lambda table: table.discards.top) == {"plot-1"}


def test_a_card_discarded_from_a_movie_is_not_shown():
    match = after_a_plot(s.CUTS)
    turn(match, s.CUTS)
    assert (logged(match, "plot-1"), in_sight(match, "plot-1")) == ([0], [])
    assert match.view(1).discards.top == Hidden("plot")


def test_in_a_trade_the_two_players_see_both_cards_and_the_others_their_backs():
    match = stacked([s.TRADE])
    turn(match, s.TRADE, Trade(2))
    trade = match.steps[-1].events[0]
    for card in (trade.given.id, trade.taken.id):
        assert logged(match, card) == in_sight(match, card) == [0, 2]
    backs = Hidden(trade.given.back), Hidden(trade.taken.back)
    assert match.log(1)[-1].events[0] == e.CardsTraded(0, 2, *backs)


def test_a_traded_card_is_lost_from_sight_once_it_may_have_been_played():
    match = stacked([s.TRADE, *(f"plot-{n}" for n in range(1, 6))])
    turn(match, s.TRADE, Trade(1))
    given = match.steps[-1].events[0].given.id
    turn(match, given, 2)
    assert in_sight(match, given) == told(match, given) == []


def test_a_pick_can_be_taken_back_but_a_look_or_a_draw_cannot():
    match = stacked(["plot-1"], ["plot-2"], [s.LOOK])
    turn(match, "plot-1")
    assert match.can_take_back(0)
    match.play(0, Put(0))
    assert not match.can_take_back(0)
    turn(match, "plot-2", 1)
    turn(match, s.LOOK, Choose(0, PLOT))
    assert not match.can_take_back(2)


def test_a_release_card_shows_whether_it_is_a_review_only_once_it_is_on_a_movie():
    for card in ("review-3", s.PLUS_2):  # Not even a skipped question gives it away.
        table = s.released([[card]], [(), ["review-1"], ["review-2"]]).when(0, Play(card))
        assert table.events == (e.CardPicked(0, CARD[card]), e.Asked(0, Question.PUT))
    match = play_out(turnfold.new(GAME, 3, seed=1))
    placed = [x for step in match.log(SPECTATOR) for x in step.events if type(x) is e.CardPlaced]
    assert (placed[-1].kind, placed[-1].card) == (Kind.REVIEW, Hidden("release"))


@pytest.mark.parametrize("seed", range(6))
def test_narration_never_tells_a_card_before_it_is_turned_up_or_looked_at(seed):
    match = play_out(turnfold.new(GAME, 3, seed=seed), seed)
    match = match.at(len(match.steps) - 2)
    events = [event for step in match.steps for event in step.events]
    shown = {x.card for x in events if type(x) in (e.CardTurnedUp, e.EventPlayed)}
    shown |= {x.card for x in events if type(x) is e.CardLookedAt and x.seat == 0}
    words = story(match, 0)
    assert {card for card in CARDS.deck if card.name.removesuffix(".") in words} == shown


def twin_of(match, seat):
    """The same play, with the cards that this seat has not seen changed round within each kind."""
    log = json.dumps(to_data(match.log(seat)))
    other = {}
    for kind in Kind:
        unseen = [c.id for c in CARDS.deck if c.kind is kind and c.stars and f'"{c.id}"' not in log]
        other.update(zip(unseen, unseen[1:] + unseen[:1], strict=True))
    events = [event for step in match.steps for event in step.events]
    draws = {
        "deck": [other.get(card.id, card.id) for card in events[0].cards],
        "trade": [
            other.get(card.id, card.id)
            for event in events
            if type(event) is e.CardsTraded
            for card in (event.given, event.taken)
        ],
    }
    twin = turnfold.new(GAME, len(match.players), seed=match.seed, outcomes=draws)
    for step in match.steps[1:]:
        action = step.action
        if type(action) is Play:
            action = Play(other.get(action.card, action.card))
        twin.play(step.seat, action)
    return twin


@pytest.mark.parametrize("players", [3, 4, 5, 6])
@pytest.mark.parametrize("seat", [0, 1, 2])
def test_matches_that_differ_only_in_unseen_cards_look_the_same_to_a_seat(players, seat):
    match = play_out(turnfold.new(GAME, players, seed=seat), seat)
    match = match.at(len(match.steps) - 2)
    twin = twin_of(match, seat)
    assert twin.state.movies != match.state.movies
    assert list(twin.history(seat)) == list(match.history(seat))
    assert story(twin, seat) == story(match, seat)
    assert twin.observe(seat).sample(1).state == match.observe(seat).sample(1).state
    for step in match.steps[1:]:
        if step.seat == seat:
            one, other = match.at(step.index - 1), twin.at(step.index - 1)
            assert one.legal(seat) == other.legal(seat)
            assert one.label(step.action) == other.label(step.action)


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_a_sample_at_any_step_is_a_table_that_could_be(players):
    for match in random_play(turnfold.new(GAME, players, seed=players), players):
        seat = len(match.steps) % players
        view, sample = match.view(seat), match.observe(seat).sample(len(match.steps))
        table = sample.state
        assert Counter(s.every_card(table)) == Counter(CARDS.deck)
        assert sample.legal(seat) == match.legal(seat)
        for seen, dealt in zip(view.movies, table.movies, strict=True):
            assert [card.kind for card in dealt.cards] == seen.kinds
            assert all(c.kind is Kind.RELEASE_EVENT and c.stars for c in dealt.release_events)
        for seen, dealt in zip(view.hands, table.hands, strict=True):
            assert sorted(card.back for card in seen) == sorted(card.back for card in dealt)
    assert view.phase is Phase.PREMIERE
    assert not any(is_hidden(c) for m in view.movies for c in (*m.cards, *m.release_events))
