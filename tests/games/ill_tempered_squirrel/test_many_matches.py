"""What holds over a great many random matches."""

from random import Random

import pytest

import turnfold
from tests.games.ill_tempered_squirrel.studio import CARDS, GAME, every_card, smallest_set
from tests.sizes import size
from turnfold.games.ill_tempered_squirrel import events as e
from turnfold.games.ill_tempered_squirrel.cards import Effect


def play_on(match, rng):
    """Play to the end, checking each step. Returns the events."""
    position, events = match.position(), []
    # This runs up to 400,000 times. So it copies no state, and it sorts the cards' addresses,
    # which is sound because equal cards are one object.
    deck = sorted(map(id, match.game.options.cards.deck))
    for _ in range(1000):
        assert sorted(map(id, every_card(position.live_state))) == deck
        if not position.to_act:
            return events
        (seat,) = position.to_act
        legal = position.legal(seat)
        assert 0 < len(legal) <= 200
        events += position.play(seat, rng.choice(legal))
    raise AssertionError(f"the match with seed {match.seed} does not end")


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_many_matches_end_use_every_event_and_lose_no_card(players):
    rng, used = Random(players), set()
    for seed in range(size(50, full=1000)):
        for event in play_on(turnfold.new(GAME, players, seed=seed), rng):
            kind = type(event)
            if kind is e.ReleaseEventRevealed or (kind is e.EventSpent and event.had_effect):
                used.add(event.card)
    assert used == {card for card in CARDS.deck if card.kind.endswith("event")}
    assert {card.effect for card in used} == {*Effect, None}


def events_with(count, *effects):
    return [{"name": effect, "effect": effect, "count": count} for effect in effects]


AWKWARD = {
    "no card to spare": {},
    "a blizzard of discards": {
        "movie_events": events_with(60, "discard"),
        "release_events": events_with(60, "discard_review"),
    },
    "every effect in each phase": {
        "movie_events": events_with(4, "show", "look", "discard", "swap", "move", "trade"),
        "release_events": events_with(4, "show", "look", "swap", "trade", "discard_review"),
    },
    "hands full of reviews": {"reviews": [{"name": f"No. {n}", "stars": 1} for n in range(158)]},
}


@pytest.mark.parametrize("players", [3, 6])
@pytest.mark.parametrize("name", AWKWARD)
def test_any_set_that_is_accepted_can_be_finished(name, players):
    options = {"cards": smallest_set(players, **AWKWARD[name])}
    game = turnfold.new(GAME, players, options=options).game
    for seed in range(5):
        events = play_on(turnfold.new(game, players, seed=seed), Random(seed))
        assert events[-1].result.winners
