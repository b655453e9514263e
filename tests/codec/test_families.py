"""Defining a class must not change another game, or make a save unreadable."""

import pytest
from jsonschema import Draft202012Validator

import turnfold
from tests.codec.toys import assert_survives, module, played, run, toy
from turnfold import Event, SaveError, SetupError, to_data
from turnfold.schemas import json_schema, typescript

BONUS = """
@frozen
class Bonus(Tagged):
    n: int
"""
BIG = "@frozen\nclass Big(Bonus): ...\n"

UNRELATED = [
    "@frozen\nclass Other(Bonus): ...",
    "@frozen\nclass Big(Bonus):\n text: str = ''",
    "@frozen\nclass Other(Bonus):\n tag = 'bonus'",
    "@frozen\nclass Other(Bonus):\n tag = 'Not A Tag'",
    "@frozen\nclass Other(Bonus):\n seen: set[int]",
    "@frozen\nclass Other(Bonus):\n what: 'Missing'",
    "@frozen\nclass Other(Bonus):\n items: list[int]",
    "class Suit(Card, str): ...\n@frozen\nclass Other(Bonus):\n card: Suit",
]


def bonuses(source=BIG, values="Bonus(1), Big(2)"):
    return toy(BONUS + source, "Bonus", values)


def beside(game, source):
    return module(f"from {game.__name__} import Bonus\n{source}")


def test_a_base_with_subclasses_is_a_member_of_its_own_family():
    game = bonuses().Toy
    state, *_ = assert_survives(game)
    types = json_schema(game)["$defs"]
    Draft202012Validator({"$defs": types, "$ref": "#/$defs/View"}).validate(to_data(state))
    assert "export type Bonus = Big | PlainBonus;" in typescript(game)


@pytest.mark.parametrize("source", UNRELATED)
@pytest.mark.parametrize("is_loaded", [False, True])
def test_an_unrelated_subclass_changes_nothing(source, is_loaded):
    alone, game = bonuses().Toy, bonuses()
    if is_loaded:
        turnfold.new(game.Toy, 2)
    beside(game, source)
    assert_survives(game.Toy)
    assert turnfold.dumps(played(game.Toy)) == turnfold.dumps(played(alone))
    assert json_schema(game.Toy) == json_schema(alone)


def test_a_class_that_a_test_defines_in_a_function_changes_nothing():
    source = BIG + "def test():\n @frozen\n class Big(Bonus):\n  seen: set[int]\n return Big\n"
    assert_survives(bonuses(source + "kept = [test()]").Toy)


def test_a_class_that_is_defined_again_replaces_the_old_one():
    assert_survives(bonuses(f"{BIG}old = [Big]\n@frozen\nclass Big(Bonus):\n m: int = 0").Toy)


def test_two_games_may_give_one_tag_to_different_subclasses_of_a_base():
    shared = f"from {module(BONUS).__name__} import Bonus\n"
    one = toy(shared + BIG, "Bonus", "Big(1)")
    other = toy(shared + "@frozen\nclass Big(Bonus):\n text: str", "Bonus", "Big(1, 'a')")
    for game in (one, other):
        assert type(assert_survives(game.Toy)[-1].held[0]) is game.Big


@pytest.mark.parametrize("statement", ["import {} as more", "from {} import helper"])
def test_an_expansion_that_the_game_imports_is_in_its_schema(statement):
    game = bonuses("", "Big(1)")
    more = beside(game, BIG + "def helper(): ...")
    run(game, statement.format(more.__name__) + "\nvalues = lambda: kept")
    game.kept = [more.Big(1)]
    assert_survives(game.Toy)
    assert "Big" in json_schema(game.Toy)["$defs"]


def test_an_expansion_that_registers_itself_later_is_saved():
    game = toy("class Bonus(Tagged): ...", "Bonus", "*registered", then="registered = []")
    Draft202012Validator.check_schema(json_schema(game.Toy))
    game.registered.append(beside(game, BIG).Big())
    assert_survives(game.Toy)


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("@frozen\nclass Big(Bonus): ...", r"\.Big would load as .*; give it a tag of its own"),
        ("@frozen\nclass Big(Bonus):\n tag = 'huge'\n x: list[int] = ()", "could be changed later"),
    ],
)
def test_an_outsider_that_would_not_load_as_itself_is_not_saved(source, reason):
    game = bonuses(values="Big(1), *registered")
    game.registered = [beside(game, source).Big(1)]
    with pytest.raises(SaveError, match=reason):
        turnfold.dumps(played(game.Toy))


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("@frozen\nclass Big(Bonus):\n seen: set[int]", "Big.seen: a set has no fixed order"),
        (BIG + "@frozen\nclass Huge(Bonus):\n tag = 'big'", "share the tag 'big'"),
        ("class Bonus(Tagged):\n n: int", "Bonus needs attrs' @frozen"),
    ],
)
def test_a_fault_in_a_games_own_subclass_keeps_it_from_loading(source, reason):
    with pytest.raises(SetupError, match=reason):
        turnfold.new(bonuses(source).Toy, 2)


def test_a_later_games_mutable_subclass_is_copied():
    source = "class Bonus(Tagged): ...\n@frozen\nclass Big(Bonus): ...\n"
    source += "@define\nclass Shelf:\n held: list[int]\n extra: Bonus\n"
    first = toy(source, base="Game[Shelf]", setting="def empty(self, n): return Shelf([], Big())")
    played(first.Toy)
    later = beside(
        first,
        f"from {first.__name__} import Shelf, Toy\n@define\nclass Purse(Bonus):\n coins: int\n"
        "class Later(Toy):\n def empty(self, players): return Shelf([], Purse(0))",
    )
    match = turnfold.new(later.Later, 2)
    match.state.extra.coins = 9
    assert match.state.extra.coins == 0


def test_a_field_typed_action_holds_the_games_own():
    module("@frozen\nclass Wait(Action):\n seen: set[int]\n@frozen\nclass Fly(Action): ...")
    game = toy("@frozen\nclass Wait(Action): ...", "Action | None", "Wait(), Put(None)").Toy
    assert_survives(game)
    with pytest.raises(SaveError, match=r"value\.type: 'fly' is unknown"):
        turnfold.from_data(game, Event, {"type": "placed", "value": {"type": "fly"}})
