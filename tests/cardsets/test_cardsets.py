"""Card sets as people write them, with Crispy Critters as the game."""

import codecs
import re
import sys
import tomllib
from importlib.resources import files
from types import SimpleNamespace
from typing import Literal

import pytest
from attrs import field, frozen, make_class, validators

import turnfold
from tests.cli.toys import Bids
from turnfold import CardSet, SetupError
from turnfold.cli import main
from turnfold.testing import play_out

TEXT = """\
critters = [{ name = "bardger", count = 10 }, { name = "sorcerhare", count = 10 }]

[[dragons]]
name = "Drächen"
count = 3
row = ["bardger", "sorcerhare"]

[[caves]]
name = "Deep"
row = ["bardger"]

[[caves]]
name = "Damp"
row = ["sorcerhare"]
"""


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_bytes(TEXT.encode())
    return path


def start(cards):
    return turnfold.new("crispy-critters", 2, seed=1, options={"cards": cards})


def is_the_sample(cards):
    return turnfold.dumps(start(cards)) == turnfold.dumps(start(tomllib.loads(TEXT)))


@pytest.mark.parametrize(
    "raw",
    [
        pytest.param(TEXT.encode(), id="plain"),
        pytest.param(TEXT.encode("utf-8-sig"), id="byte-order mark"),
        pytest.param(TEXT.replace("\n", "\r\n").encode(), id="CRLF"),
        pytest.param(TEXT.replace("\n", "\r").encode(), id="CR"),
        pytest.param(TEXT.replace("\n", "\r\n").encode("utf-16"), id="PowerShell"),
        pytest.param(codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"), id="UTF-16 big-endian"),
        pytest.param(TEXT.encode("utf-16-le"), id="UTF-16 unmarked"),
        pytest.param(TEXT.replace("\n", "\n\t").encode(), id="indented"),
    ],
)
def test_a_file_gives_the_same_match_however_it_was_saved(tmp_path, raw):
    path = tmp_path / "cards.txt"
    path.write_bytes(raw)
    assert is_the_sample(path)


@pytest.mark.parametrize(
    ("proper", "typed"),
    [
        ("bardger", "Bardger"),
        ("bardger", "BARDGERS"),
        ("sorcerhare", " Sorcer-hare "),
        ("sorcerhare", "sorcer_hare"),
        ("[[dragons]]", "[[Dragon]]"),
        ("count", "Count"),
        ("row", "rows"),
        ("bardger", "Bardger."),
        ("bardger", "\N{FULLWIDTH LATIN SMALL LETTER B}ardger"),
        ("Drächen", "Dra\N{COMBINING DIAERESIS}chen"),
        (" ", "\N{NO-BREAK SPACE}"),
        ("count = 3", 'count = " +3"'),
        ("count = 3", "count = 3.0"),
        ("count = 3", 'count = 3\nours = "No"'),
    ],
)
def test_the_spellings_that_people_type_are_accepted(file, proper, typed):
    file.write_bytes(TEXT.replace(proper, typed).encode())
    assert is_the_sample(file)


@pytest.mark.parametrize(
    ("proper", "typed", "fault"),
    [
        ("count = 3", "cuont = 3", "'Drächen'.*did you mean 'count'"),
        ("[[dragons]]", "[[dargons]]", "did you mean 'dragons'"),
        ('["bardger"]', '["badger"]', "'Deep'.*did you mean 'bardger'"),
        ("count = 3", 'count = "three"', "'Drächen'.*count"),
        ("count = 3", "count = 3.5", "'Drächen'.*count"),
        ("count = 3", "count = 2024-01-01", "count"),
        ("count = 3", "count = 3\nCount = 4", "given twice"),
        ("count = 3", "count 3", "not valid TOML.*line 5"),
        ("count = 3", "count =\u200b3", r"line 5.*count =\\u200b3"),
        ("count = 3", 'count = "1.000"', "'Drächen'.*count"),
        ("count = 3", "count = true", "'Drächen'.*count"),
        ('["sorcerhare"]', "[", "not valid TOML.*end of document"),
        pytest.param("= 3", "= " + "[" * 5000 + "]" * 5000, "nested", id="deep"),
        pytest.param("count = 3", "a.'b'." * 100_000 + "c = 3", "nested", id="deep key"),
        pytest.param("= 3", "= " + "9" * 5000, "huge number", id="huge"),
        pytest.param("= 3", "= 3 #" + "x" * 2**20, "limit of 1 MiB", id="large"),
    ],
)
def test_a_fault_is_named_with_its_file(file, proper, typed, fault):
    file.write_bytes(TEXT.replace(proper, typed).encode())
    with pytest.raises(SetupError, match=f"mine.toml: .*{fault}"):
        start(file)


@frozen
class Runes(CardSet):
    runes: tuple[Literal["a", "A", "as"], ...]
    worth: tuple[int | str, ...]


def test_what_is_already_right_is_never_respelt():
    data = {"runes": ["a", "A", "as"], "worth": [3, "3"]}
    assert Runes.from_option(data).to_option() == data


@pytest.mark.parametrize("game", ["crispy-critters", "ill-tempered-squirrel", "twisted-cryptids"])
def test_each_shipped_set_is_the_same_when_it_is_typed_loosely(game, tmp_path):
    shipped = turnfold.new(game, 3).game.options.cards
    folder = files(f"turnfold.games.{game.replace('-', '_')}")
    text = (folder / "sets/standard-1.toml").read_text("utf-8")
    text = re.sub(r"(?m)^\w+(?= =)", lambda key: key[0].title().replace("_", "-"), text)
    text = re.sub(r"(?m)= (-?\d+)$", r'= "\1"', text).replace("\n", "\r\n")
    (tmp_path / "cards").write_bytes(text.encode("utf-16"))
    assert type(shipped).from_option(tmp_path / "cards") == shipped


def test_a_file_in_a_legacy_encoding_is_refused_and_not_guessed_at(file):
    file.write_bytes(TEXT.encode("cp1252"))
    with pytest.raises(SetupError, match="save the file as UTF-8"):
        start(file)


def test_a_set_that_would_be_too_large_to_save_starts_no_match():
    titles = [{"name": "A", "stars": 1, "count": 0}] * 14_000
    with pytest.raises(SetupError, match=r"defaults filled in.*limit of 1 MiB"):
        turnfold.new("ill-tempered-squirrel", 3, options={"cards": {"titles": titles}})


def test_a_missing_file_or_a_folder_is_a_setup_error(tmp_path):
    for path in tmp_path / "gone.toml", tmp_path:
        with pytest.raises(SetupError, match=path.name):
            start(path)


def test_a_string_is_never_opened_as_a_file(file, monkeypatch):
    monkeypatch.chdir(file.parent)
    for text in str(file), file.name, str(file.with_suffix("")), "../sets/standard-1":
        with pytest.raises(SetupError, match="no card set called"):
            start(text)


@pytest.mark.parametrize("cards", [None, 3, [TEXT], TEXT.encode()], ids=type)
def test_anything_else_is_told_what_a_card_set_may_be(cards):
    with pytest.raises(SetupError, match="a shipped set's name, a dict or a"):
        start(cards)


def test_a_shipped_set_is_saved_by_its_versioned_name():
    data = turnfold.to_data(start("standard-1").game.options.cards)
    for cards in "standard", "standard-1", data:
        assert start(cards).header.options == {"cards": "standard-1"}


@pytest.fixture
def shipping(tmp_path, monkeypatch):
    """Makes a kind of card set that ships these files."""
    (tmp_path / "sets").mkdir()
    monkeypatch.setitem(sys.modules, "shipping", SimpleNamespace(__file__=str(tmp_path / "a.py")))

    def ship(files, least=0):
        @frozen
        class Coins(CardSet):
            count: int

            def check(self):
                if self.count < least:
                    raise SetupError("too few")

        Coins.__module__ = "shipping"
        for name, text in files.items():
            (tmp_path / "sets" / name).write_text(text)
        return Coins

    return ship


def test_stray_files_beside_the_shipped_sets_are_ignored(shipping):
    strays = "._base-1.toml", ".#base-1.toml", "~$base-1.toml", "base-1.toml~", ".DS_Store"
    coins = shipping({"base-1.toml": "count = 1"} | dict.fromkeys(strays, "\0\5"))
    assert coins.shipped_names() == ["base", "base-1"]
    assert coins.shipped("base").to_option() == "base-1"


def test_a_file_managers_copy_is_not_the_latest_version(shipping):
    coins = shipping({"base-1.toml": "count = 1", "base-1 copy.toml": "count = 2"})
    assert coins.shipped("base").count == 1


def test_a_shipped_set_that_fails_a_new_check_opens_its_saves_and_starts_no_match(shipping):
    def game(least):
        coins = shipping({"base-1.toml": "count = 1", "base-2.toml": "count = 2"}, least)
        options = make_class("Options", {"cards": field(type=coins)}, frozen=True)
        return type("Paid", (Bids,), {"options": options(coins.shipped("base"))})

    old, new = game(least=1), game(least=2)
    save = turnfold.dumps(turnfold.new(old, 2, options={"cards": "base-1"}))
    loaded = turnfold.loads(save, game=new)
    assert loaded.game.options.cards.count == 1 and turnfold.dumps(loaded) == save
    assert turnfold.new(new, 2).header.options == {"cards": "base-2"}
    with pytest.raises(SetupError, match="too few"):
        turnfold.new(new, 2, options={"cards": "base-1"})


def test_a_shipped_set_that_fails_a_new_validator_is_still_converted(shipping):
    shipping({"base-1.toml": "cents = 1", "base-2.toml": "cents = 2"})

    def game(least):
        cents = field(type=int, converter=lambda euros: euros * 100, validator=validators.ge(least))
        coins = make_class("Coins", {"cents": cents}, (CardSet,), frozen=True)
        coins.__module__ = "shipping"
        options = make_class("Options", {"cards": field(type=coins)}, frozen=True)
        return type("Paid", (Bids,), {"options": options(coins.shipped("base"))})

    save = turnfold.dumps(turnfold.new(game(least=100), 2, options={"cards": "base-1"}))
    assert turnfold.loads(save, game=game(least=200)).game.options.cards.cents == 100


@pytest.mark.parametrize("format", ["binary", "json"])
def test_a_match_replays_after_its_card_file_is_deleted(file, format):
    match = play_out(start(file))
    file.unlink()
    loaded = turnfold.loads(turnfold.dumps(match, format))
    turnfold.verify(loaded)
    assert loaded.state == match.state
    assert loaded.state.mouth.count("Drächen") == 3


def test_the_command_line_takes_a_file(file, monkeypatch):
    monkeypatch.chdir(file.parent)
    flags = ["--bots", "all", "--option", "cards=mine.toml", "--save", "m.turnfold"]
    assert main(["play", "crispy-critters", *flags]) == 0
    file.unlink()
    assert main(["verify", "m.turnfold"]) == main(["replay", "m.turnfold"]) == 0
    assert turnfold.load("m.turnfold").state.mouth.count("Drächen") == 3
