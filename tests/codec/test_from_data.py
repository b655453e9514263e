import json

import pytest

import turnfold
from tests.codec.toys import toy
from turnfold import (
    HOST,
    Action,
    Event,
    IllegalAction,
    SaveError,
    SetupError,
    Step,
    from_data,
    to_data,
)
from turnfold.examples.pig import Pig
from turnfold.games.kuhn_poker import Bet, Dealt, KuhnPoker, Table
from turnfold.testing import play_out


@pytest.mark.parametrize("name", turnfold.list_games())
@pytest.mark.parametrize("viewer", [HOST, 0])
def test_it_is_the_inverse_of_to_data(name, viewer):
    def again(kind, value):
        return from_data(name, kind, json.loads(json.dumps(to_data(value))))

    match = play_out(turnfold.new(name, 2 if name == "kuhn-poker" else 3, seed=1))
    for step in match.log(viewer):
        assert again(Step, step) == step
        assert all(again(Event, it) == again(type(it), it) == it for it in step.events)
        assert step.action is None or again(Action, step.action) == step.action
    view = match.at(len(match.steps) // 2).view(viewer)
    assert again(type(view), view) == view


def test_a_step_keeps_its_version_and_stacked_draws():
    game = type("Later", (Pig,), {"version": 2})
    match = turnfold.new(game, 2, outcomes={"die": [6]})
    step = match.play(0, {"type": "roll"})
    assert (step.version, step.stacked) == (2, ("die",))
    assert from_data(game, Step, to_data(step)) == from_data(game(), Step, to_data(step)) == step


def test_a_step_of_an_older_version_is_upgraded():
    game = toy(setting="version, upgrades = 2, {1: lambda old: [old | {'value': 7}]}")
    old = {"index": 1, "seat": 0, "action": {"type": "put"}, "events": [{"type": "placed"}]}
    assert from_data(game.Toy, Step, old) == Step(1, 0, game.Put(7), (game.Placed(7),), 2)


HIDDEN = {"type": "hidden"}
STEP = {"index": 0, "seat": None, "action": None, "events": []}
ENDLESS = []
ENDLESS.append(ENDLESS)


@pytest.mark.parametrize(
    ("kind", "data", "problem"),
    [
        (Event, {"type": "bet"}, "type: 'bet' is unknown"),
        (Event, {"type": "dealt", "seat": HIDDEN, "card": HIDDEN}, "seat: expected a seat"),
        (Dealt, {"type": "moved", "seat": 0, "move": "bet"}, "type: 'moved' is unknown"),
        (Table, {"cards": ["A"], "moves": []}, r"cards\[0\]: 'A' is unknown"),
        (Table, {"cards": {1}}, "set has no data form"),
        (Table, ENDLESS, "nested too deeply"),
        (Step, [], "expected an object"),
        (Step, STEP | {"index": -1}, "index: expected"),
        (Step, STEP | {"version": 2}, "version: this is from version 2"),
        (Step, STEP | {"events": None}, "events: expected a list"),
        (Step, STEP | {"events": [{"type": "dealt"}]}, r"events\[0\]\.seat: missing"),
    ],
)
def test_bad_data_is_refused_with_the_path_to_the_fault(kind, data, problem):
    with pytest.raises(SaveError, match=problem):
        from_data(KuhnPoker, kind, data)


@pytest.mark.parametrize("data", [{"type": "bat"}, {"type": "bet", "chips": 1}, None, ENDLESS])
def test_a_bad_action_is_refused_as_by_play(data):
    with pytest.raises(IllegalAction) as by_play:
        turnfold.new(KuhnPoker, 2).play(0, data)
    with pytest.raises(IllegalAction) as refusal:
        from_data(KuhnPoker, Action, data)
    assert (refusal.value.code, str(refusal.value)) == ("malformed_action", str(by_play.value))


@pytest.mark.parametrize("kind", [int, "Action", Bet(), [], turnfold.Tagged, toy().Put])
def test_a_kind_that_is_not_the_games_is_refused(kind):
    with pytest.raises(SetupError, match="kind is Action, Event, Step or a class of kuhn-poker"):
        from_data(KuhnPoker, kind, {"type": "bet"})
