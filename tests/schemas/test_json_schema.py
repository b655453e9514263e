import json
import tomllib
from functools import cache
from importlib.resources import files

import pytest
from jsonschema import Draft202012Validator

from tests.schemas.samples import GAMES, HIDDEN, PLAY, SHIPPED, WRONG, real_data
from tests.sizes import size
from turnfold import FINISH, Paused, to_data, together
from turnfold.cli import main
from turnfold.examples.deck_builder import defend, discard_down
from turnfold.schemas import json_schema


@cache
def schema_of(name):
    return json.loads(json.dumps(json_schema(GAMES[name])))


@cache
def validator(name, kind):
    return Draft202012Validator({"$defs": schema_of(name)["$defs"], "$ref": f"#/$defs/{kind}"})


@pytest.mark.parametrize("name", GAMES)
def test_the_data_of_a_real_match_validates(name):
    Draft202012Validator.check_schema(schema_of(name))
    for kind, items in real_data(name).items():
        assert items
        for item in items[:: size(6, full=1)]:
            validator(name, kind).validate(item)


@pytest.mark.parametrize(("name", "kind", "data"), WRONG)
def test_wrong_data_does_not(name, kind, data):
    assert not validator(name, kind).is_valid(data)


@pytest.mark.parametrize("name", GAMES)
def test_a_real_event_or_view_does_not_once_it_gains_or_loses_a_field(name):
    events = {event["type"]: event for event in real_data(name)["Event"]}
    cases = [("View", real_data(name)["View"][0]), *(("Event", each) for each in events.values())]
    for kind, item in cases:
        shorter = dict(list(item.items())[:-1])
        assert not validator(name, kind).is_valid(shorter)
        assert not validator(name, kind).is_valid({**item, "unheard_of": 1})


def test_numbers_and_keys_are_held_to_their_ranges():
    actions, views = validator("crispy-critters", "Action"), validator("oddments", "View")
    seats = [seat for seat in range(-1, 6) if actions.is_valid({"type": "take", "target": seat})]
    assert seats == [0, 1, 2, 3]
    assert not actions.is_valid({**PLAY, "count": 1.5})
    view = real_data("oddments")["View"][-1]
    for change in ({"by_seat": {"one": 1}}, {"by_size": {"3": []}}, {"pair": ["cups"]}):
        assert not views.is_valid(view | change)


def test_a_marker_is_allowed_just_where_a_view_can_hold_one():
    view, views = real_data("crispy-critters")["View"][-1], validator("crispy-critters", "View")
    assert [field for field in view if views.is_valid(view | {field: [HIDDEN]})] == [
        "caves",
        "deck",
    ]
    assert [field for field in view if views.is_valid(view | {field: [[HIDDEN]]})] == ["hands"]


def test_tasks_that_go_on_side_by_side_validate():
    raid = together(defend(seat, discard_down(seat)) for seat in (1, 2))
    validator("deck-builder", "Event").validate(to_data(Paused(1, (raid, FINISH))))


def test_an_action_may_leave_out_its_defaults():
    assert validator("crispy-critters", "Action").is_valid(PLAY)


@pytest.mark.parametrize("name", sorted({*SHIPPED} - {"kuhn-poker"}))
def test_a_card_set_validates_as_an_option(name):
    source = files(f"turnfold.games.{name.replace('-', '_')}") / "sets" / "standard-1.toml"
    cards, options = tomllib.loads(source.read_text("utf-8")), validator(name, "Options")
    options.validate({"cards": cards})
    assert not options.is_valid({"cards": cards | {"jokers": []}})


def test_the_authors_docstrings_describe_the_types():
    types = schema_of("oddments")["$defs"]
    assert types["View"]["properties"]["by_seat"]["description"] == "Weights,\nin grams."
    assert types["Array"]["description"].startswith("Named like")


@pytest.mark.parametrize(
    ("game", "name"),
    [("twisted-cryptids", "twisted-cryptids"), ("tests.schemas.samples:Oddments", "oddments")],
)
def test_the_command_prints_the_schema(game, name, capsys):
    assert main(["schema", game]) == 0
    assert json.loads(capsys.readouterr().out) == schema_of(name)


def test_the_command_names_an_unknown_game(capsys):
    assert main(["schema", "kuhn-pocker"]) == 1
    out, err = capsys.readouterr()
    assert out == "" and "kuhn-pocker" in err and "kuhn-poker" in err
