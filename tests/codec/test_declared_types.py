"""Annotations of every Python. A case that needs newer syntax is absent from older ones."""

import inspect
import sys

import pytest
from jsonschema import validate

import turnfold
from tests.codec.toys import assert_survives, module, played, toy
from turnfold import Action, IllegalAction, SetupError, bots, to_data
from turnfold.schemas import json_schema


def since(minor, *cases):
    return cases if sys.version_info >= (3, minor) else ()


SIDE = "class Side(enum.{}):\n N = 1; E = 2; S = 4"
CHECKER_ONLY = "if TYPE_CHECKING:\n from elsewhere import Missing\n"


@pytest.mark.parametrize(
    ("source", "hint", "values"),
    [
        (SIDE.format("Flag"), "Side", "Side.N, Side.N | Side.E, Side(0)"),
        (SIDE.format("IntFlag"), "Side | str | None", "~Side.N, 'x', None"),
        (
            f"{CHECKER_ONLY}class Base:\n note: 'Missing'\n"
            "@frozen\nclass It(Base):\n x: int\n cache: 'ClassVar[Missing]'",
            "It",
            "It(1)",
        ),
        *since(
            12,
            ("type BySeat[T] = tuple[T, ...]", "BySeat[BySeat[int]]", "((1,), ())"),
            (
                "type Maybe[T] = T | None\ntype Two[A, B] = tuple[B, Maybe[A]]",
                "Two[int, str]",
                "('', None)",
            ),
            ("type Same[T] = T\ntype Nothing = None", "Same[int] | Nothing", "1, None"),
            (
                "type Next = Link | None\n@frozen\nclass Link:\n next: Next",
                "Next",
                "Link(Link(None))",
            ),
            ("@frozen\nclass Box[U]:\n x: 'U'\n@frozen\nclass It(Box[int]): ...", "It", "It(1)"),
        ),
        *since(13, ("type Row[T = int] = tuple[T, ...]", "Row", "(1,)")),
        *since(
            14,
            (
                f"{CHECKER_ONLY}@frozen\nclass It:\n x: Later\n"
                " cache: ClassVar[Missing]\nLater = int",
                "It",
                "It(1)",
            ),
        ),
    ],
)
def test_a_declared_type_survives_a_save_and_fits_the_schema(source, hint, values):
    game = toy(source, hint, values).Toy
    state, *_ = assert_survives(game)
    validate(to_data(state), {"$defs": json_schema(game)["$defs"], "$ref": "#/$defs/View"})


@pytest.mark.parametrize("number", [8, -1, True, "3"])
def test_a_flag_takes_only_its_own_bits(number):
    match = turnfold.new(toy(SIDE.format("IntFlag"), "Side", "Side.N").Toy, 2)
    with pytest.raises(IllegalAction, match="is unknown"):
        match.play(0, {"type": "put", "value": number})


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("It = int | tuple['It', ...]", "'It' is in quotes in a type alias; if it holds itself"),
        (f"{CHECKER_ONLY}@frozen\nclass It:\n x: 'Missing'", "It.x: .* outside TYPE_CHECKING"),
        *since(
            12,
            ("type It = int | tuple[It, ...]", "the type It holds itself"),
            ("type Deep[T] = T | Deep[tuple[T]]\nIt = Deep[int]", "the type Deep holds itself"),
            ("type It = Missing", "'Missing' is not defined"),
            ("type Row[*Ts] = tuple[*Ts]\nIt = Row[int]", "takes any number of types"),
        ),
    ],
)
def test_a_type_that_cannot_be_read_is_refused_with_the_true_reason(source, reason):
    with pytest.raises(SetupError, match=reason):
        turnfold.new(toy(source, "It").Toy, 2)


@pytest.mark.parametrize(
    ("source", "base"),
    [
        ("class Base(Game[T]): ...", "Base[Table]"),
        (
            "U = TypeVar('U')\nclass Low(Game[T]): ...\nclass Mixin(Generic[U]): ...\n"
            "class High(Mixin[U], Low[T], Generic[U, T]): ...",
            "High[int, Table]",
        ),
        *since(12, ("class Low[S](Game[S]): ...\nclass High[S](Low[S]): ...", "High[Table]")),
    ],
)
def test_the_state_class_is_found_through_generic_bases(source, base):
    assert_survives(toy(source, base=base, then="class Variant(Toy): ...").Variant)


@pytest.mark.parametrize("name", ["'Missing'", *since(14, "Missing")])
def test_a_signature_may_name_what_only_a_type_checker_imports(name):
    then = f"""
def listen(change: {name}): heard.append(change)
heard = []
class Bot:
    def __init__(self, seed: {name}): ...
    def choose(self, observation): ...
"""
    setting = f"def why_not(self, view: {name}, seat, action) -> {name}: ..."
    game = toy(CHECKER_ONLY, setting=setting, then=then)
    match = turnfold.new(game.Toy, 2)
    match.subscribe(game.listen, 0)
    match.play(0, game.Put(1))
    assert game.heard and isinstance(bots.get(f"{game.__name__}:Bot"), game.Bot)


def test_reading_a_games_annotations_does_not_keep_it_from_loading():
    game = toy(setting="title: str = 'Toy'", then="class Variant(Toy): ...")
    for cls in game.Variant.__mro__:
        inspect.get_annotations(cls)
    assert played(game.Toy).result and played(game.Variant).result


@pytest.mark.parametrize("keyword", ["", *since(15, "lazy ")])
def test_imported_actions_are_found(keyword):
    more = module("@frozen\nclass Wait(Action): ...").__name__
    absent = f"{keyword}import not_installed\n" if keyword else ""
    by_name = toy(f"{absent}{keyword}from {more} import Wait\n")
    then = "Toy.parts = (Put, Placed, more)"
    by_module = toy(f"{keyword}import {more} as more\n", then=then)
    for game in (by_name.Toy, by_module.Toy):
        assert turnfold.from_data(game, Action, {"type": "wait"}) == sys.modules[more].Wait()
