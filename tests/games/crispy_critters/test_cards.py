"""An owner's own cards."""

import hashlib
import json

import pytest

import turnfold
from turnfold import SetupError, to_data
from turnfold.games.crispy_critters import CrispyCritters
from turnfold.games.crispy_critters import events as e
from turnfold.games.crispy_critters.cards import Critter
from turnfold.testing import play_out

ROW = ["bardger"]


def start(players=2, seed=0, **changes):
    cards = to_data(CrispyCritters.options.cards) | changes
    return turnfold.new(CrispyCritters, players, seed=seed, options={"cards": cards})


def test_the_rows_and_counts_of_a_custom_set_are_the_ones_played():
    match = start(dragons=[{"name": "Smoky", "count": 9, "row": ["pandadin"]}])
    events = [event for step in play_out(match).steps for event in step.events]
    dragons = [(each.dragon, each.row) for each in events if isinstance(each, e.DragonAppeared)]
    assert dragons == [("Smoky", ("pandadin",))] * 9


@pytest.mark.parametrize("dragons", [0, 30])
def test_the_smallest_set_that_is_allowed_can_be_finished(dragons):
    for seed in range(10):
        match = start(
            seed=seed,
            critters=[{"name": "armourdillo", "count": 5}, {"name": "chipmonk", "count": 4}],
            dragons=[{"name": "Smoky", "count": dragons, "row": ROW}],
        )
        assert play_out(match, seed).result


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"critters": [{"name": "bardger", "count": 8}]}, "more than 8 Critters, not 8"),
        ({"critters": [{"name": "bardger", "count": -1}]}, "'bardger' must be 0 to 200"),
        ({"critters": [{"name": "bardger", "count": 10**9}]}, "'bardger' must be 0 to 200"),
        ({"critters": [{"name": "badger", "count": 20}]}, "did you mean 'bardger'"),
        ({"caves": [{"name": "Deep", "row": ROW}]}, "need 2 Caves, not 1"),
        ({"dragons": [{"name": "cave-1", "row": ROW}]}, "two entries are named 'cave-1'"),
        ({"dragons": [{"name": " ", "row": ROW}]}, "a name of its own"),
        ({"dragons": [{"name": "Smoky", "row": []}]}, "row of 'Smoky'"),
        ({"dragons": [{"name": "Smoky", "row": ROW * 2}]}, "row of 'Smoky'"),
        ({"dragons": [{"name": "Smoky"}]}, "'Smoky'.*row"),
        ({"dragons": [{"name": f"d{n}", "count": 200, "row": ROW} for n in (1, 2)]}, "not 400"),
    ],
)
def test_a_faulty_set_is_refused_with_the_card_and_the_fault(changes, fault):
    with pytest.raises(SetupError, match=fault):
        start(**changes)


def test_a_match_with_the_largest_set_that_is_allowed_can_be_saved():
    match = start(
        critters=[{"name": critter, "count": 200} for critter in Critter],
        dragons=[{"name": "\N{DRAGON}" * 60, "count": 200, "row": ROW}],
    )
    assert turnfold.loads(turnfold.dumps(match, "json")).state == match.state


def test_a_dragon_cannot_pass_for_a_critter_that_the_set_leaves_out():
    with pytest.raises(SetupError, match="a name of its own"):
        start(
            critters=[{"name": "bardger", "count": 20}], dragons=[{"name": "chipmonk", "row": ROW}]
        )


def test_a_set_for_two_is_refused_at_a_larger_table():
    critters = [{"name": "bardger", "count": 12}]
    assert start(2, critters=critters).to_act
    with pytest.raises(SetupError, match="3 players need more than 12 Critters"):
        start(3, critters=critters)


def test_the_shipped_set_never_changes_since_saves_name_it():
    data = json.dumps(turnfold.to_data(CrispyCritters.options.cards)).encode()
    assert hashlib.sha256(data).hexdigest()[:16] == "50cef2f1289f6056"
