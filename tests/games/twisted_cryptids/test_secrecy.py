"""Who sees what. The pairs are two matches that differ only in what a seat has not seen."""

from collections import Counter
from random import Random

import pytest

import turnfold
from tests.games.twisted_cryptids.wilds import new, play_until, prepared
from turnfold import SPECTATOR, Hidden, is_hidden
from turnfold.games.twisted_cryptids import events as e
from turnfold.games.twisted_cryptids.actions import KeepTrait, Pass, Play
from turnfold.games.twisted_cryptids.table import Phase
from turnfold.testing import random_play


def outlook(match, seat):
    """All that a viewer gets of the latest step."""
    last, view = len(match.steps) - 1, match.view(seat)
    legal = () if seat is SPECTATOR else match.legal(seat)
    return (
        *(match.to_act, match.log(seat, last), view, legal),
        *(match.narrate(last, seat), [match.label(action) for action in legal]),
        list(match.game.draw(view, seat, match.players)),
    )


def test_the_owner_alone_may_look_at_the_stacks_and_the_trait():
    match = prepared(new(2))
    view, truth = match.view(0), match.state
    assert (view.stacks[0], view.traits[0]) == (truth.stacks[0], truth.traits[0])
    assert [list(stack) for stack in view.stacks[1]] == [[Hidden("jackalope")] * 3] * 3
    assert list(view.traits[1]) == [Hidden()]


def test_a_hand_is_its_owners_and_the_decks_are_nobodys():
    match = play_until(new(2), lambda table: table.round == 1)
    view = match.view(0)
    assert view.hands[0] == match.state.hands[0]
    assert all(map(is_hidden, [*view.hands[1], *view.deck, *view.event_deck]))


def test_discards_and_turned_up_sightings_are_public():
    match = play_until(new(2), lambda table: table.round == 2)
    view, truth = match.view(SPECTATOR), match.state
    assert any(truth.revealed) and truth.discards
    assert (view.revealed, view.discards) == (truth.revealed, truth.discards)


def test_traits_and_stacks_are_shown_to_all_at_the_end():
    match = play_until(new(2), lambda table: not table.agenda)
    view = match.view(SPECTATOR)
    assert (view.stacks, view.traits) == (match.state.stacks, match.state.traits)


@pytest.mark.parametrize("players", [2, 4])
def test_no_seat_learns_anothers_choices_in_setup(players):
    one, other, rng = new(players), new(players), Random(players)
    while any(one.state.unstacked):
        seat = rng.choice(one.to_act)
        one.play(seat, one.legal(seat)[0])
        other.play(seat, other.legal(seat)[-1 if seat else 0])
        for viewer in (0, SPECTATOR):
            assert outlook(one, viewer) == outlook(other, viewer)
    assert one.state.traits[1] != other.state.traits[1]
    assert one.state.stacks[1] != other.state.stacks[1]
    assert outlook(one, 1) != outlook(other, 1)


def test_matches_that_differ_only_in_unseen_cards_look_the_same_until_one_is_shown():
    """Seat 1 holds other cards and Traits, and the decks differ below what is drawn."""
    own = ["local-legend"] * 4 + ["blisters"]
    pair = [
        new(
            2,
            seed=seed,
            outcomes={
                "actions": [*own, *theirs, *["glowing-eyes"] * 3],
                "traits": ["crafty", "famous", *traits],
                "events": ["heat-wave", "rockslide"],
                "chaos": ["look-at-me", "run-you-fools"],
            },
        )
        for seed, theirs, traits in [
            (1, [*["distant-howl"] * 4, "grant-money"], ["honest", "twisted"]),
            (2, [*["sudden-downpour"] * 4, "bent-rifle"], ["brazen", "bashful"]),
        ]
    ]
    one, other = pair
    while one.state.round < 2 or one.state.phase is not Phase.DAY:
        for match in pair:
            seat = match.to_act[0]
            legal = match.legal(seat)
            match.play(seat, Pass() if seat == 1 and Pass() in legal else legal[0])
        assert outlook(one, 0) == outlook(other, 0)
    assert one.state.hands[1] != other.state.hands[1]
    assert one.observe(0).sample(7).state == other.observe(0).sample(7).state
    for match in pair:
        match.play(0, Pass())
        match.play(1, match.legal(1)[-2])
    assert outlook(one, 0) != outlook(other, 0)


def test_a_secret_choice_and_a_played_card_can_be_taken_back():
    match = new(2, outcomes={"traits": ["crafty"], "actions": ["local-legend"] * 4})
    match.play(0, KeepTrait("crafty"))
    assert match.can_take_back(0)
    play_until(match, lambda table: table.phase is Phase.DAY)
    match.play(1, Pass())
    match.play(0, Play("local-legend"))
    assert match.can_take_back(0)


def test_a_step_that_turns_up_a_sighting_or_draws_a_card_cannot_be_taken_back():
    tested = set()
    for match in random_play(new(2)):
        step = match.steps[-1]
        for event in step.events if step.index else ():
            others = isinstance(event, e.SightingRevealed) and event.seat != step.seat
            if others or isinstance(event, (e.CardsDrawn, e.EventRevealed)):
                assert not match.can_take_back(step.seat)
                tested.add(type(event))
    assert tested == {e.SightingRevealed, e.CardsDrawn, e.EventRevealed}


def test_a_seats_own_save_names_no_secret_of_another():
    match = new(2, outcomes={"traits": ["crafty", "famous", "honest", "twisted"]})
    text = turnfold.dumps(prepared(match), "json", seat=0).decode()
    assert "Crafty" in text and "Mossy Stump" in text
    assert "Honest" not in text and "Shed Antlers" not in text


@pytest.mark.parametrize("players", [2, 4])
def test_a_sample_is_a_table_that_could_be(players):
    for at, match in enumerate(random_play(new(players))):
        if at % 9 == 0:
            table = match.observe(1).sample(at).state
            assert Counter(table.cards()) == Counter(match.state.cards())
            for cryptid, stacks in zip(table.cryptids, table.stacks, strict=True):
                assert all(card.cryptid == cryptid.id for stack in stacks for card in stack)
