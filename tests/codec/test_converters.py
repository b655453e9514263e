import dataclasses
import enum
import subprocess
import sys

import attrs
import cattrs
import pytest
from cattrs.preconf import json, msgpack

import turnfold
from tests.codec.toys import toy
from turnfold import (
    Action,
    Event,
    Hand,
    Hidden,
    Pile,
    Result,
    Seat,
    Secret,
    Step,
    configure_converter,
    to_data,
)
from turnfold.examples.pig import Pig, Roll
from turnfold.games.kuhn_poker import Bet, KuhnPoker, Pass, Rank, Table
from turnfold.testing import play_out


@dataclasses.dataclass
class Kept:
    action: Action
    bet: Bet
    either: Bet | Pass | None
    nothing: Action | None
    events: list[Event]
    steps: dict[str, Step]
    result: Result
    state: Table
    view: Table
    cards: list[Rank]
    card_or_count: list[Rank | int]
    pile: Pile[Rank]
    hand: Hand[Rank]
    bids: list[Secret[int]]
    marker: Hidden


def kept():
    match = play_out(turnfold.new(KuhnPoker, 2, seed=1))
    log, view = match.log(0), match.at(0).view(0)
    return Kept(
        *(Pass(), Bet(), Bet(), None, [*log[0].events], {"first": log[0], "last": log[-1]}),
        *(match.result, match.state, view, view.cards, [view.cards[0], 3]),
        *(Pile(view.cards), Hand(view.cards), [1, Hidden()], Hidden("red")),
    )


def configured(make, *games):
    converter = make()
    for game in games:
        configure_converter(converter, game)
    return converter


def test_an_apps_class_holds_a_games_values_in_their_data_forms():
    converter, value = configured(cattrs.Converter, "kuhn-poker"), kept()
    assert converter.unstructure(value) == to_data(vars(value))
    assert converter.structure(to_data(vars(value)), Kept) == value


@pytest.mark.parametrize("preconf", [json, msgpack])
def test_a_preconfigured_converter_does_too(preconf):
    converter = configured(preconf.make_converter, KuhnPoker)
    assert converter.loads(converter.dumps(kept()), Kept) == kept()


class Mood(enum.Enum):
    GLAD = "glad"


@attrs.define
class Own:
    seat: Seat
    name: str
    mood: Mood
    ranks: tuple[int, ...]
    either: int | None


def test_the_apps_other_types_are_treated_as_before():
    plain, ours = cattrs.Converter(), configured(cattrs.Converter, KuhnPoker)
    data = {"seat": "1", "name": 2, "mood": "glad", "ranks": [1.5], "either": "3", "extra": 0}
    assert ours.structure(data, Own) == (value := plain.structure(data, Own))
    assert ours.unstructure([value, Roll()]) == plain.unstructure([value, Roll()])


def test_bad_data_is_refused_with_its_path():
    with pytest.raises(turnfold.SaveError, match=r"cards\[0\]: 'A' is unknown"):
        configured(cattrs.Converter, KuhnPoker).structure({"cards": ["A"], "moves": []}, Table)


def test_one_converter_serves_two_games_unless_the_data_fits_both():
    other = toy("@frozen\nclass Bet(Action): ...")
    converter = configured(cattrs.Converter, KuhnPoker, Pig, other.Toy, KuhnPoker).copy()
    actions = [Pass(), Roll(), other.Put(1)]
    assert converter.structure(converter.unstructure(actions), list[Action]) == actions
    assert converter.structure({"type": "bet"}, other.Bet) == other.Bet()
    with pytest.raises(turnfold.SaveError, match="fits both toy and kuhn-poker"):
        converter.structure({"type": "bet"}, Action)


def test_a_subclass_that_registers_itself_is_converted_by_its_base():
    game = toy("class Bonus(Tagged): ...", "Bonus")
    converter = configured(cattrs.Converter, game.Toy)
    big = attrs.make_class("Big", {}, bases=(game.Bonus,), frozen=True)()
    assert converter.structure(converter.unstructure(big, game.Bonus), game.Bonus) == big


def test_the_arguments_in_the_wrong_order_are_refused():
    with pytest.raises(turnfold.SetupError, match="a cattrs converter and then a game"):
        configure_converter(KuhnPoker, cattrs.Converter())


def test_nothing_else_imports_cattrs():
    program = "import sys, turnfold as t; t.loads(t.dumps(t.new('kuhn-poker', 2))); t.from_data\n"
    subprocess.run(
        [sys.executable, "-c", program + "assert 'cattrs' not in sys.modules"], check=True
    )
