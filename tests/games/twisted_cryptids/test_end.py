"""Final scoring, and the Traits."""

import pytest

from tests.games.twisted_cryptids.wilds import CARD, CHASM, LAKE, PARK, RIVER, laid, run, sighting
from turnfold import Hand, Pile, Result
from turnfold.games.twisted_cryptids.cards import Kind
from turnfold.games.twisted_cryptids.rules.scoring import final_scoring
from turnfold.games.twisted_cryptids.words import draw

DECOY, HOAX, SILHOUETTE, REAL = (sighting(kind=kind) for kind in Kind)


def end(humans, spots, **fields):
    return run(laid(humans, spots, **fields), final_scoring())


def test_each_real_deal_still_in_a_stack_is_worth_7():
    stacks = [[Pile([REAL, HOAX, REAL]), Pile([DECOY]), Pile([REAL])], [Pile([HOAX])] * 3]
    assert end({}, [[], []], stacks=stacks).result.scores == (5 + 21, 5)


@pytest.mark.parametrize(
    ("trait", "revealed", "bonus"),
    [
        ("crafty", [DECOY, REAL], 21),
        ("crafty", [SILHOUETTE], 14),
        ("crafty", [HOAX, SILHOUETTE], 7),
        ("crafty", [HOAX, HOAX, SILHOUETTE], 0),
        ("famous", [DECOY], 0),
        ("famous", [DECOY, HOAX, SILHOUETTE, REAL], 21),
        ("honest", [DECOY, REAL], 14),
        ("honest", [HOAX, HOAX], 3),
        ("twisted", [HOAX], 0),
        ("twisted", [REAL, REAL, HOAX], 19),
    ],
)
def test_a_trait_gives_the_bonus_of_the_level_that_its_sightings_reach(trait, revealed, bonus):
    game = end({}, [[], []], traits=[Hand([CARD[trait]])] * 2, revealed=[revealed, []])
    assert game.result.scores[0] == 5 + bonus


def test_the_most_myth_wins():
    game = end({PARK: "KKK"}, [[PARK], [LAKE], []], myth=[8, 9, 2])
    assert game.result == Result((8, 9, 2), (1,))


def test_a_tie_goes_to_the_most_humans_on_sites_with_the_players_spots():
    humans = {CHASM: "KKK", PARK: "NN", RIVER: "RR", LAKE: "KKKKK"}
    game = end(humans, [[CHASM], [PARK, RIVER], [LAKE]], myth=[9, 9, 2])
    assert game.result.winners == (1,)
    *_, last_line = draw(game.state, 0, ["Ann", "Bo", "Cy"], {})
    assert last_line == "A tie goes to the most Humans on own Sites: Ann has 3, Bo has 4."


def test_a_tie_that_remains_is_shared():
    assert end({PARK: "K"}, [[PARK], [LAKE], [PARK]]).result.winners == (0, 2)
