"""Values that compare equal, or that a converter would change, are not taken for each other."""

import json

import pytest

import turnfold
from tests.codec.toys import played, reloaded, toy
from turnfold import to_data
from turnfold.core.codec.encoding import exact_key
from turnfold.core.secrecy.places import put

WORD = "@frozen\nclass Word:\n text: str = field(eq=str.lower)\n"
PRICE = "@frozen\nclass Price:\n cents: int = field(converter=lambda euros: euros * 100)\n"
ALL = "def legal(self, table, seat): return [*map(Put, values())]"


@pytest.mark.parametrize(
    ("source", "hint", "values"),
    [
        (WORD, "Word", "Word('Cat'), Word('CAT')"),
        ("", "bool | int | float", "1, True, 1.0"),
        (PRICE, "Price", "Price(1), Price(100)"),
    ],
)
def test_the_data_of_a_legal_action_plays_that_very_action(source, hint, values):
    game = toy(source, hint, values, setting=ALL).Toy
    for action in turnfold.new(game, 2).legal(0):
        for given in (action, to_data(action)):
            assert exact_key(turnfold.new(game, 2).play(0, given).action) == exact_key(action)


def test_a_move_that_is_sent_again_with_its_key_is_the_same_move():
    game = toy(PRICE, "Price", "Price(1)")
    with turnfold.open_store("sqlite:///:memory:", games=[game.Toy]) as store:
        id, data = store.add(turnfold.new(game.Toy, 2)), to_data(game.Put(game.Price(1)))
        assert store.play(id, 0, data, key="k") == store.play(id, 0, data, key="k")


@pytest.mark.parametrize("decorator", ["frozen", "define"])
def test_filling_a_hidden_place_converts_nothing_again(decorator):
    bid = toy(PRICE.replace("frozen", decorator) + " tip: int\n").Price(3, 0)
    assert to_data(put(put(bid, ("tip",), 1), ("cents",), 500)) == {"cents": 500, "tip": 1}


def test_a_card_set_that_only_compares_equal_to_a_shipped_one_is_saved_whole(tmp_path):
    (tmp_path / "sets").mkdir()
    (tmp_path / "sets" / "plain-1.toml").write_text('word = { text = "Cat" }')
    source = f"{WORD}__file__ = {str(tmp_path / 'toy.py')!r}\n"
    source += "@frozen\nclass Cards(CardSet):\n word: Word\n@frozen\nclass Options:\n cards: Cards"
    game = toy(source, setting="options = Options(Cards.shipped('plain'))").Toy
    for match in reloaded(played(game, options={"cards": {"word": {"text": "CAT"}}})):
        assert match.game.options.cards.word.text == "CAT"


def edited(match, value):
    """The match from a save in which its first `Placed` event has this data."""
    data = json.loads(turnfold.dumps(match, "json"))
    data["steps"][1]["events"][0]["value"] = value
    return turnfold.loads(json.dumps(data), game=type(match.game))


@pytest.mark.parametrize(
    ("source", "hint", "value", "edit"),
    [
        (WORD, "Word", "Word('Cat')", {"text": "CAT"}),
        ("", "tuple[bool | int, ...]", "(1,)", [True]),
    ],
)
def test_verify_notices_an_edit_to_a_value_that_only_compares_equal(source, hint, value, edit):
    match = edited(played(toy(source, hint, value).Toy), edit)
    with pytest.raises(
        turnfold.SaveError, match=r"step 1: events\[0\] \(placed\) differs in value"
    ):
        turnfold.verify(match)


def test_verify_takes_a_whole_float_as_javascript_writes_it():
    turnfold.verify(edited(played(toy("", "tuple[int | float, ...]", "(2.0,)").Toy), [2]))
