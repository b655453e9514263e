import pytest

import turnfold
from tests.release.names import describe, incompatibilities, public_names
from tests.release.releases import breaches, differences, each_release, recorded


def test_every_public_name_can_be_used_as_before():
    assert breaches("names.json", public_names(), incompatibilities) == {}


def test_a_summary_and_a_change_unpack_as_before():
    with turnfold.open_store("sqlite:///:memory:") as store:
        id = store.add(turnfold.new("kuhn-poker", ["Ann", "Bo"]))
        (summary,) = store.list()
        change = next(store.follow(id))
    assert summary == tuple(summary) == (id, "kuhn-poker", ("Ann", "Bo"), "active", 0, (0,))
    assert change == tuple(change) == (0, 0, change.steps)


def released(game, players=2, *, seed=None): ...


def compared(function):
    return incompatibilities({"new": describe("new", released)}, {"new": describe("new", function)})


@pytest.mark.parametrize(
    ("function", "fault"),
    [
        (lambda rules, players=2, *, seed=None: 0, "game is gone"),
        (lambda game, players=2: 0, "seed is gone"),
        (lambda game, players=3, *, seed=None: 0, "players/default was '2', and is '3'"),
        (lambda game, players, *, seed=None: 0, "players/default is gone"),
        (lambda game, name="", players=2, *, seed=None: 0, "players/position was 1, and is 2"),
        (lambda game, *, players=2, seed=None: 0, "players/kind was"),
        (lambda game, players=2, *, seed=None, clock: 0, "clock is new, and has no default"),
    ],
)
def test_an_incompatible_signature_is_found(function, fault):
    assert any(fault in found for found in compared(function))


def test_an_optional_parameter_may_be_added():
    assert compared(lambda game, players=2, name="", *, clock=None, seed=None, **more: 0) == []


def test_a_name_may_be_added_but_not_removed():
    fewer, more = {"turnfold": {"new": {}}}, {"turnfold": {"new": {}, "load": {}}}
    assert incompatibilities(fewer, more) == []
    assert incompatibilities(more, fewer) == ["/turnfold/load is gone"]


@each_release
def test_a_member_that_is_removed_from_turnfold_is_found(release, monkeypatch):
    owner = next(cls for cls in turnfold.Match.__mro__ if "redo" in vars(cls))
    monkeypatch.delattr(owner, "redo")
    old = recorded(release / "names.json")["turnfold"]["Match"]
    assert incompatibilities(old, describe("Match", turnfold.Match)) == ["/members/redo is gone"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({"a": [1]}, {"a": [1, 2]}),
        ({"a": [{"b": 1}]}, {"a": [{"c": 1}]}),
        ({"a": True}, {"a": 1}),
        ({"a": None}, {}),
        ({"type": "hidden"}, {"type": "hidden", "back": "red"}),
    ],
)
def test_data_that_has_changed_is_found(old, new):
    assert len(differences(old, new)) == 1
