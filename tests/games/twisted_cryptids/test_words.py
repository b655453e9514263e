"""Buttons, narration, refusals and the map."""

import pytest

import turnfold
from tests.games.twisted_cryptids.wilds import CHASM, GAME, PARK, new, play_until, prepared
from turnfold import HOST, SPECTATOR, IllegalAction
from turnfold.games.twisted_cryptids.actions import (
    ChooseSite,
    KeepHand,
    Pass,
    PlaceSpot,
    Play,
    UsePower,
)
from turnfold.games.twisted_cryptids.table import Phase
from turnfold.testing import random_play


def first_day():
    """Ann is to take her first turn."""
    hand = ["local-legend", "campfire-smoke", "grant-money", "blisters", "bent-rifle"]
    outcomes = {
        "actions": hand,
        "events": ["heat-wave"],
        "traits": ["crafty", "famous"],
        "chaos": ["everyone-loves-me"],
    }
    match = play_until(new(2, outcomes=outcomes), lambda table: table.phase is Phase.DAY)
    match.play(1, Pass())
    return match


def test_the_table_shows_the_map_and_what_each_own_stack_would_score():
    match = first_day()
    assert "\n".join(match.game.draw(match.view(0), 0, match.players)) == TABLE


TABLE = """\
Round 1 of 5, Day.  Deck: 42.  Discards: 0.
+ Crooked Chasm (3) -----------------+    + Pinehill Park (1) -----------------+
| 3 Hunters                          |----| 1 Hiker                            |
| You #1, Jackalope #1, [UNICORN]    |    | You #2, Jackalope #2               |
+------------------------------------+    +------------------------------------+
                                                            |
+ Scenic Swamp ----------------------+    + Crystal River (4) -----------------+
| [SINKHOLE]                         |    | 2 Hikers, 1 Hunter, 1 Researcher   |
|                                    |    | You #3, Jackalope #3               |
+------------------------------------+    +------------------------------------+
                                                            |
+ Maple Lake (2) --------------------+    + Witch Ridge (2) -------------------+
| 2 Researchers                      |----| 1 Hiker, 1 Hunter                  |
|                                    |    |                                    |
+------------------------------------+    +------------------------------------+
Resting: 6 Hikers, 5 Hunters, 7 Researchers.
As things stand, the Encounter will be at Crystal River.
Chaos Magic at Dusk, if 5 or more Humans are with the Unicorn: Everyone Loves Me
        (+2 Myth if you hide at the Encounter).
> Ann (Bigfoot): Myth 5, hand 5, Stacks 3/3/3
    Power: Lure 2 Humans.
  Bo (Jackalope): Myth 5, hand 5, Stacks 3/3/3, First Player
    Power: Attract 2 Humans.
Your Trait: Crafty (21/14/7 Myth for turning up 0/1/2 Hoaxes and Silhouettes)
Your Stack 1: +0 now at Crooked Chasm.  Underneath: Real Deal, Real Deal.
    Carved Feet (Hoax: +1 a Hiker; then Extract 1 Hiker)
Your Stack 2: +2 now at Pinehill Park.  Underneath: Decoy, Real Deal.
    Gorilla Suit (Hoax: +2 a Hiker, -1 a Hunter)
Your Stack 3: +0 now at Crystal River.  Underneath: Decoy, Silhouette.
    Ridge Walker (Silhouette: -1 a Hiker, +2 a Researcher)
Your hand: Scare 2 Hunters; Extract 2 Hikers; Lure 2 Hikers OR Extract 1 Hunter;
        Attract 2 Researchers; Attract 2 Humans.
Lure: from next door to your Site.  Scare: from your Site to next door.
Attract: from rest to your Site.  Extract: from your Site or next door to rest.
You are to play a card, use the Power or pass (turn 1 of 3)."""


def test_a_button_for_a_site_says_what_will_happen_there():
    match = first_day()
    match.play(0, Play("grant-money"))
    assert match.label(ChooseSite(PARK)) == "Attract 2 Researchers to Pinehill Park"
    assert match.narrate(match.play(0, ChooseSite(PARK))) == [
        "2 Researchers go from the Rest Area to Pinehill Park."
    ]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_step_has_words_no_two_buttons_read_alike_and_the_table_fits(players):
    for seed in range(2):
        for match in random_play(turnfold.new(GAME, players, seed=seed), seed):
            assert match.narrate(match.steps[-1])
            for seat in match.to_act:
                labels = {match.label(action) for action in match.legal(seat)}
                assert len(labels) == len(match.legal(seat))
                assert not any(label.startswith("Choose") for label in labels)
            viewer = (*match.to_act, HOST)[0] if len(match.steps) % 5 else SPECTATOR
            assert max(map(len, match.game.draw(match.view(viewer), viewer, match.players))) <= 80


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (Play("distant-howl"), "their hand does not hold that card"),
        (UsePower("no-such-card"), "their hand does not hold that card"),
        (Play("blisters", 1), "the card has no such effect"),
        (Play("campfire-smoke", -1), "the card has no such effect"),
        (KeepHand(), "they are to play a card, use the Power or pass"),
    ],
)
def test_a_refusal_by_day_names_the_rule(action, reason):
    with pytest.raises(IllegalAction, match=reason):
        first_day().play(0, action)


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (PlaceSpot(1, CHASM), "never has two Spots on one Site"),
        (PlaceSpot(0, PARK), "that Spot is not on its Stack"),
        (PlaceSpot(7, PARK), "that Spot is not on its Stack"),
        (PlaceSpot(1, 6), "numbered 0 to 5"),
        (PlaceSpot(1, -1), "numbered 0 to 5"),
    ],
)
def test_a_refused_spot_names_the_rule(action, reason):
    match = prepared(new(2))
    match.play(0, PlaceSpot(0, CHASM))
    match.play(1, PlaceSpot(0, CHASM))
    with pytest.raises(IllegalAction, match=reason):
        match.play(1, action)
