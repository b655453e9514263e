"""A save loads to what was played, whatever its classes now convert or refuse."""

import enum

import attrs
import pytest
from attrs import define, field, frozen, validators

import turnfold
from turnfold import Action, Event, Game, Result


class Suit(enum.StrEnum):
    HEARTS = "hearts"


@frozen
class Converted:
    suit: str = field(converter=attrs.converters.optional(Suit))


@frozen
class Validated:
    suit: str = field(converter=lambda text: Suit(text), validator=validators.instance_of(Suit))


@frozen(init=False)
class Initialised:
    suit: str

    def __init__(self, suit):
        self.__attrs_init__(Suit(suit))


@define
class Table:
    are_hearts: list[bool]


def game_with(tile, limit=9, **members):
    @frozen
    class Bet(Action):
        amount: int = field(validator=validators.le(limit))

    @frozen
    class Laid(Event):
        laid: tile

        def apply(self, table):
            table.are_hearts.append(self.laid.suit is Suit.HEARTS)

    class Betting(Game[Table]):
        name, players, parts = "betting", (1,), (Bet, Laid)

        def empty(self, players):
            return Table([])

        def setup(self, table, rng):
            return ()

        def to_act(self, table):
            return (0,)

        def legal(self, table, seat):
            return [Bet(limit)]

        def decide(self, table, seat, action, rng):
            yield Laid(tile("hearts"))

        def result(self, table):
            return Result.highest([0])

    return type("Betting", (Betting,), members)


def saves_of(game):
    match = turnfold.new(game, 1)
    match.play(0, match.legal(0)[0])
    return [turnfold.dumps(match, how, seat=seat) for how in FORMATS for seat in (turnfold.HOST, 0)]


FORMATS = "binary", "json"


@pytest.mark.parametrize("tile", [Converted, Validated, Initialised])
def test_a_value_gets_back_the_class_that_it_was_converted_to(tile):
    game = game_with(tile)
    for save in saves_of(game):
        assert turnfold.loads(save, game=game).state.are_hearts == [True]


def test_a_stricter_validator_refuses_new_input_but_no_step_that_was_played():
    strict = game_with(Converted, limit=5, version=2)
    for save in saves_of(game_with(Converted)):
        loaded = turnfold.loads(save, game=strict)
        again = turnfold.loads(turnfold.dumps(loaded), game=strict)
        assert again.steps[1].action.amount == 9
    with pytest.raises(turnfold.IllegalAction, match="must be <= 5"):
        turnfold.from_data(strict, Action, {"type": "bet", "amount": 9})


@pytest.mark.parametrize("words", [{"narrate": lambda self: ""}, {"narate": lambda *_: ""}])
def test_a_slip_in_the_words_stops_a_new_match_but_no_save(words):
    slipped = game_with(Converted, **words)
    for save in saves_of(game_with(Converted)):
        assert turnfold.loads(save, game=slipped).state.are_hearts == [True]
    with pytest.raises(turnfold.SetupError, match="narrate"):
        turnfold.new(slipped, 1)
