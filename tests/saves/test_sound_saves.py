"""Loading needs the header, the events and `apply`: not the words, the rules or today's limits."""

import json

import pytest
from attrs import Factory, field, frozen, validators

import turnfold
from tests.cli.toys import Bids
from tests.saves.toys import FORMATS, data_of
from turnfold import HOST, SPECTATOR, CardSet, SaveError, SetupError, Tagged
from turnfold.saves.files import salvage
from turnfold.stores import open_store
from turnfold.testing import play_out


def bids(most=9, **changes):
    """A game whose options are checked at every depth, against this limit."""
    small = validators.le(most)

    @frozen
    class Coin(Tagged):
        worth: int = field(validator=small)
        marks: tuple[str, ...] = Factory(tuple)

    @frozen
    class Purse(CardSet):
        count: int = 1
        coins: tuple[tuple[str, Coin | None], ...] = ()

        def check(self):
            if self.count > most:
                raise SetupError("too many coins")

    @frozen
    class Options:
        purse: Purse = Purse()
        rounds: int = field(default=1, validator=small)
        stake: int = 1
        low: int = 1

        def __attrs_post_init__(self):
            if self.low > most:
                raise TypeError("too high")

    return type("Later", (Bids,), {"options": Options(), "draws": ("coin",), **changes})


def ways_to_load(match, game):
    for viewer in HOST, 1, SPECTATOR:
        for format in FORMATS:
            save = turnfold.dumps(match, format, seat=viewer)
            yield turnfold.loads(save, game=game), viewer
            salvaged, fault = salvage(save, game=game)
            assert fault is None
            yield salvaged, viewer
    yield turnfold.restore(match.header, match.steps, game=game), HOST


def check_loads(match, game):
    for loaded, viewer in ways_to_load(match, game):
        assert loaded.state == match.view(viewer)
        assert turnfold.dumps(loaded) == turnfold.dumps(match, seat=viewer)


@pytest.mark.parametrize("last", [1, 3])
def test_loading_calls_none_of_the_words_and_none_of_the_rules(last, tmp_path):
    def fail(*_):
        pytest.fail("it was called")

    names = "draw", "narrate", "label", "setup", "to_act", "legal", "decide", "result"
    match, game = play_out(turnfold.new(Bids, 3)).at(last), bids(**dict.fromkeys(names, fail))
    check_loads(match, game)
    with open_store(f"sqlite:///{tmp_path}/db", games=[Bids]) as store:
        id = store.add(match)
    with open_store(f"sqlite:///{tmp_path}/db", games=[game]) as store:
        assert store.get(id).state == match.state


def test_an_unfinished_save_loads_though_the_rules_now_say_that_it_is_over():
    check_loads(turnfold.new(Bids, 2), bids(to_act=lambda *_: ()))


COINS = [["a", {"type": "coin", "worth": 9}], ["b", None]]


@pytest.mark.parametrize(
    ("terms", "changes", "refusal"),
    [
        ({}, {"players": (2,)}, "is for 2 players"),
        ({"outcomes": {"coin": [1]}}, {"draws": ("die",)}, "no draw 'coin'"),
        ({"options": {"rounds": 9, "stake": 10**12}}, {"most": 5}, "rounds"),
        ({"options": {"low": 9}}, {"most": 5}, "too high"),
        ({"options": {"purse": {"count": 9}}}, {"most": 5}, "too many coins"),
        ({"options": {"purse": {"coins": COINS}}}, {"most": 5}, "worth"),
    ],
)
def test_a_match_that_could_not_start_today_loads_saves_stores_and_verifies(
    terms, changes, refusal, tmp_path
):
    match, game = turnfold.new(bids(), 3, **terms), bids(**changes)
    with pytest.raises((SetupError, TypeError), match=refusal):
        turnfold.new(game, 3, **terms)
    check_loads(match, game)
    loaded = play_out(turnfold.loads(turnfold.dumps(match), game=game))
    assert repr(loaded.game.options) == repr(match.game.options)
    turnfold.verify(loaded)
    with open_store(f"sqlite:///{tmp_path}/db", games=[game]) as store:
        id = store.add(loaded)
    with open_store(f"sqlite:///{tmp_path}/db", games=[game]) as store:
        assert store.get(id).state == loaded.state


@pytest.mark.parametrize("change", [{"players": [" ", "x" * 201]}, {"seed": "\n" * 1001}])
def test_the_limits_on_names_and_seeds_are_for_starting_only(change):
    data = data_of(turnfold.new(Bids, 2)) | change
    assert data_of(turnfold.loads(json.dumps(data), game=Bids)) == data


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ({"purse": {"count": 10**12}}, "too many coins"),
        ({"purse": {"count": "1000000000000"}}, "card set"),
        ({"rounds": 1_000_001}, "rounds"),
        ({"rounds": "9"}, "rounds: expected a whole number"),
        ({"purse": {"count": 10, "colour": 1}}, "unknown field 'colour'"),
        ({"purse": {"coins": [["a", {"type": "coin"}]]}}, "worth: missing"),
        ({"purse": "gone"}, "no card set called 'gone'"),
    ],
)
def test_options_that_are_absurd_or_of_the_wrong_type_are_refused(options, fault):
    data = data_of(turnfold.new(Bids, 2)) | {"options": options}
    with pytest.raises(SaveError, match=f"header: .*{fault}"):
        turnfold.loads(json.dumps(data), game=bids())


@pytest.mark.parametrize("error", [SetupError("no room"), IndexError("no room")], ids=type)
def test_without_an_empty_table_there_is_nothing_to_fold_from(error):
    def empty(*_):
        raise error

    with pytest.raises(SaveError, match=r"bids has no empty table .*no room"):
        turnfold.loads(turnfold.dumps(turnfold.new(Bids, 2)), game=bids(empty=empty))


def test_verify_says_so_if_the_rules_no_longer_cope_with_the_header():
    game = bids(players=(2,), setup=lambda *_: [][0])
    with pytest.raises(SaveError, match=r"cannot be verified.*IndexError.*is for 2 players"):
        turnfold.verify(turnfold.loads(turnfold.dumps(turnfold.new(Bids, 3)), game=game))
