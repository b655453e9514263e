"""Old saves outlive changes to their game, and new ones are refused as new."""

import json

import pytest
from attrs import define, frozen

import turnfold
from tests.saves.toys import FORMATS, data_of
from turnfold import Action, Event, Game, Result, SaveError, Seat, Secret, seen_by
from turnfold.saves.binary.frames import MAGIC
from turnfold.testing import play_out

each_format = pytest.mark.parametrize("format", FORMATS)


@define
class Table:
    nets: list[list[Secret[int]]]
    turn: Seat = 0


@frozen
class Fish(Action): ...


@frozen
class Got(Event):
    seat: Seat
    weight: int = seen_by("seat")

    def apply(self, table):
        table.nets[self.seat].append(self.weight)
        table.turn = 1 - self.seat


class First(Game[Table]):
    name = "fishing"
    players = (2,)
    parts = (Fish, Got)

    def empty(self, players):
        return Table([[], []])

    def setup(self, table, rng):
        return ()

    def to_act(self, table):
        return [table.turn] if len(table.nets[1]) < 3 else []

    def legal(self, table, seat):
        return [Fish()]

    def decide(self, table, seat, action, rng):
        yield Got(seat, rng.roll(100))

    def result(self, table):
        return Result.highest(map(sum, table.nets))


@frozen
class Cast(Action): ...


@frozen
class Caught(Event):
    seat: Seat
    bait: str
    weight: int = seen_by("seat")

    def apply(self, table):
        table.nets[self.seat].append(self.weight)


@frozen
class TurnPassed(Event):
    seat: Seat

    def apply(self, table):
        table.turn = self.seat


def rename(data):
    return [{**data, "type": {"got": "caught", "fish": "cast"}[data["type"]]}]


def add_bait(data):
    return [{**data, "bait": "worm"} if data["type"] == "caught" else data]


def split(data):
    yield data
    if data["type"] == "caught":
        yield {"type": "turn_passed", "seat": 1 - data["seat"]}


class Fourth(First):
    parts = (Cast, Caught, TurnPassed)
    version = 4
    upgrades = {1: rename, 2: add_bait, 3: split}  # noqa: RUF012

    def legal(self, table, seat):
        return [Cast()]

    def decide(self, table, seat, action, rng):
        yield Caught(seat, "worm", rng.roll(100))
        yield TurnPassed(1 - seat)


class Fixed(First):
    """The die has changed, and now the lightest catch wins."""

    version = 2

    def decide(self, table, seat, action, rng):
        yield Got(seat, 100 + rng.roll(6))

    def result(self, table):
        return Result.lowest(map(sum, table.nets))


OLD = play_out(turnfold.new(First, 2, seed=1))
NEW = play_out(turnfold.new(Fourth, 2, seed=1))


@each_format
def test_an_event_renamed_given_a_field_and_split_in_two_still_loads(format):
    loaded = turnfold.loads(turnfold.dumps(OLD, format), game=Fourth)
    assert loaded.steps == NEW.steps and loaded.state == OLD.state
    assert loaded.header.rules_version == 1
    turnfold.verify(loaded)


@each_format
def test_one_seats_copy_is_upgraded_too(format):
    loaded = turnfold.loads(turnfold.dumps(OLD, format, seat=1), game=Fourth)
    assert loaded.steps == NEW.log(1) and loaded.state == OLD.view(1)


@each_format
def test_an_upgraded_match_plays_on_and_is_never_upgraded_twice(format):
    match = play_out(turnfold.loads(turnfold.dumps(OLD.at(3), format), game=Fourth))
    assert turnfold.loads(turnfold.dumps(match, format), game=Fourth).steps == NEW.steps


def test_an_app_may_hold_steps_of_several_versions():
    third = {**turnfold.to_data(NEW.steps[2]), "version": 3}
    del third["events"][1]
    steps = [*OLD.steps[:2], third, *NEW.steps[3:]]
    assert turnfold.restore(OLD.header, steps, game=Fourth).steps == NEW.steps


@each_format
def test_an_upgrade_runs_even_where_the_old_data_would_decode(format):
    class Grams(First):
        version = 2
        upgrades = {1: lambda old: [{**old, "weight": 7} if "weight" in old else old]}  # noqa: RUF012

    assert turnfold.loads(turnfold.dumps(OLD, format), game=Grams).state.nets == [[7] * 3] * 2


@each_format
@pytest.mark.parametrize(
    ("upgrade", "fault"),
    [
        (lambda data: [data["lure"]], "step 1: action: it cannot be upgraded from version 1.*lure"),
        (lambda data: None, "step 1: action: it cannot be upgraded"),
        (lambda data: [], "step 1: action: its upgrade must give exactly one"),
        (lambda data: [data], "step 1: action.type: 'fish' is unknown"),
    ],
)
def test_a_faulty_upgrade_is_named_with_the_step(format, upgrade, fault):
    class Faulty(Fourth):
        upgrades = {1: upgrade}  # noqa: RUF012

    with pytest.raises(SaveError, match=fault):
        turnfold.loads(turnfold.dumps(OLD, format), game=Faulty)


@each_format
def test_after_a_rule_fix_an_old_save_replays_with_its_winners_and_verify_says_why_not(format):
    loaded = turnfold.loads(turnfold.dumps(OLD, format), game=Fixed)
    assert loaded.state == OLD.state
    assert loaded.result == OLD.result != Fixed().result(OLD.state)
    with pytest.raises(SaveError, match=r"step 1: .*rules version differs: .* under 1, and 2 is"):
        turnfold.verify(loaded)


@each_format
def test_a_new_field_with_a_default_needs_no_upgrade(format):
    @frozen
    class Dated(Got):
        tag = "got"
        day: int = 7

    class Diary(First):
        parts = (Fish, Dated)
        version = 2

    loaded = turnfold.loads(turnfold.dumps(OLD, format), game=Diary)
    assert loaded.state == OLD.state and loaded.steps[1].events[0].day == 7


@each_format
def test_a_game_that_gains_an_option_keeps_an_old_saves_commitment_and_bytes(format):
    @frozen
    class Options:
        pond: str = "small"

    class Ponds(First):
        options = Options()

    match = play_out(turnfold.new(First, 2))
    loaded = turnfold.loads(turnfold.dumps(match, format), game=Ponds)
    assert loaded.game.options == Options("small")
    assert match.commitment and loaded.commitment == match.commitment
    assert turnfold.dumps(loaded) == turnfold.dumps(match)


@each_format
def test_a_save_from_a_newer_version_of_the_game_says_so(format):
    resumed = play_out(turnfold.loads(turnfold.dumps(OLD.at(3)), game=Fourth))
    for match in NEW, resumed:
        with pytest.raises(SaveError, match="version 4 of fishing, which is newer"):
            turnfold.loads(turnfold.dumps(match, format), game=First)


@pytest.mark.parametrize(
    "save",
    [
        MAGIC + b"\x03anything at all",
        '{"format": 3, "steps": anything at all',
        json.dumps({**data_of(OLD), "format": 3, "arena": "moon"}, sort_keys=True),
    ],
    ids=["binary", "json", "sorted json"],
)
def test_a_save_from_a_newer_turnfold_says_so(save):
    with pytest.raises(SaveError, match=r"newer turnfold \(format 3; .*upgrade turnfold"):
        turnfold.loads(save)
