"""An attrs class either works whole or is refused, with the true reason, when the game loads."""

import pytest

import turnfold
from tests.codec.toys import assert_survives, played, reloaded, toy
from turnfold import Hidden, IllegalAction, SetupError, to_data

PRICE = """
@frozen
class Price:
    cents: int = field(default=1, converter=lambda euros: euros * 100)
"""

PUT = "object.__setattr__"

CLASSES = {
    "a converter": ("@frozen\nclass It:\n x: int = field(converter=lambda x: x * 100)", "It(3)"),
    "a converter that takes another type": (
        "@frozen\nclass It:\n x: tuple[str, ...] = field(converter=lambda text: (*text.split(),))",
        "It('a b')",
    ),
    "a converter to a narrower class": (
        "Suit = enum.StrEnum('Suit', 'cups')\n@frozen\nclass It:\n x: str = field(converter=Suit)",
        "It('cups')",
    ),
    "converter=tuple": (
        "@frozen\nclass It:\n x: tuple[int, ...] = field(converter=tuple)",
        "It([1, 2])",
    ),
    "a post_init that changes a field": (
        "@frozen\nclass It:\n x: int\n"
        f" def __attrs_post_init__(self): {PUT}(self, 'x', self.x + 1)",
        "It(3)",
    ),
    "an init of its own": (
        "@frozen\nclass It:\n x: int\n def __init__(self, half): self.__attrs_init__(half * 2)",
        "It(3)",
    ),
    "an init of its own with the fields' names": (
        "@frozen(slots=False)\nclass It:\n x: int\n"
        " def __init__(self, x): self.__attrs_init__(x * 2)",
        "It(3)",
    ),
    "an int that converts": (
        "class It(int):\n def __new__(cls, euros): return super().__new__(cls, euros * 100)",
        "It(3)",
    ),
    "a str with other arguments": (
        "class It(str):\n def __new__(cls, a, b): return super().__new__(cls, f'{a}d{b}')",
        "It(3, 6)",
    ),
    "an eq key": ("@frozen\nclass It:\n x: str = field(eq=str.lower)", "It('Cat'), It('CAT')"),
    "an eq of its own": (
        "@frozen\nclass It:\n x: int\n def __eq__(self, other): return True\n"
        " def __hash__(self): return 0",
        "It(1), It(2)",
    ),
    "a str with an eq of its own": (
        "class It(str):\n def __eq__(self, other): return True\n def __hash__(self): return 0",
        "It('a'), It('b')",
    ),
    "numbers that are equal": ("It = bool | int | float", "1, 1.0, True, 0.0, -0.0"),
    "kw_only": ("@frozen(kw_only=True, slots=False)\nclass It:\n x: int", "It(x=1)"),
    "inheritance": (
        "@frozen\nclass Base:\n x: int\n@frozen\nclass It(Base):\n y: str",
        "It(1, '')",
    ),
    "a generic base": (
        "@frozen\nclass Box(Generic[T]):\n x: tuple[T, ...]\n"
        "@frozen\nclass Middle(Box[T | None]): ...\n@frozen\nclass It(Middle[int]): ...",
        "It((1, None))",
    ),
    "a type given to the field": (
        "It = attrs.make_class('It', {'x': field(type=int)}, frozen=True)",
        "It(1)",
    ),
}


@pytest.mark.parametrize("name", CLASSES)
def test_a_value_loads_as_it_was_played(name):
    source, values = CLASSES[name]
    assert_survives(toy(source, "It", values).Toy)


def test_no_name_of_a_field_collides_with_generated_code():
    names = "cl converter cls o event viewer item packed values record old new put blank value kind"
    names += " plain given stored rebuild data instance res errors put_0 packed_0 größe 点"
    fields = "".join(f"\n {name}: int" for name in names.split())
    secrets = "".join(f"\n {name}: int = seen_by(NOBODY)" for name in names.split())
    count = len(names.split())
    source = f"@frozen\nclass It:{fields}\n@frozen\nclass Hid(Event):{secrets}"
    setup = f"def setup(self, table, rng): yield Hid(*range({count}))"
    game = toy(source, "It", f"It(*range({count}))", setting=setup)
    assert_survives(game.Toy)
    assert played(game.Toy).log(0)[0].events == (game.Hid(*[Hidden()] * count),)


def test_one_match_in_a_store_never_gets_the_value_of_another():
    game = toy("@frozen\nclass Word:\n text: str = field(eq=str.lower)", "Word", "Word(TEXT)")
    with turnfold.open_store("sqlite:///:memory:", games=[game.Toy], cache=0) as store:
        for game.TEXT in ("Cat", "CAT"):
            assert store.get(store.add(played(game.Toy))).state.held[0].text == game.TEXT


@pytest.mark.parametrize(
    "body",
    [
        f"def __attrs_post_init__(self): {PUT}(self, 'double', self.x * 2)",
        f"def __attrs_pre_init__(self, x): {PUT}(self, 'double', x * 2)",
        f"def __init__(self, x): self.__attrs_init__(x); {PUT}(self, 'double', x * 2)",
        "double = functools.cached_property(lambda self: self.x * 2)",
    ],
)
def test_an_attribute_that_is_worked_out_is_there_once_loaded(body):
    source = (
        f"@frozen(slots=False, cache_hash={'__init__' not in body})\nclass It:\n x: int\n {body}"
    )
    game = toy(source, "It", "It(4)")
    for state in assert_survives(game.Toy):
        assert (state.held[0].double, hash(state.held[0])) == (8, hash(game.It(4)))


def test_a_record_that_cannot_be_rebuilt_is_not_saved_wrongly():
    body = f"{PUT}(self, 'x', self.x * 2); {PUT}(self, 'text', str(self.x))"
    source = f"@frozen(slots=False)\nclass It:\n x: int\n def __attrs_post_init__(self): {body}"
    with pytest.raises(turnfold.SaveError, match="It changes x whenever it is made"):
        turnfold.dumps(played(toy(source, "It", "It(1)").Toy))


def test_a_copy_keeps_what_post_init_set_and_shares_none_of_it():
    then = """
@define(slots=False)
class Player:
    coins: int = 0

@define(slots=False)
class Club:
    held: list[int] = Factory(list)
    players: list[Player] = Factory(lambda: [Player()])
    total = functools.cached_property(lambda self: sum(self.held))
    def __attrs_post_init__(self):
        self.notes, self.first = [], self.players[0]
        self.first.club = self
        self.total
"""
    game = toy(then=then)
    club = game.Club()
    club.notes.append("kept")
    copy = turnfold.reduce(club, game.Placed(5))
    assert copy.notes == ["kept"] and copy.notes is not club.notes
    assert copy.first is copy.players[0] and copy.first.club is copy
    assert copy.total == 5


def test_a_copy_runs_no_setter_and_can_be_hashed():
    then = """
@define(unsafe_hash=True, cache_hash=True)
class Till:
    held: list[int] = field(hash=False)
    cents: int = field(converter=lambda euros: euros * 100)
"""
    game = toy(then=then)
    copy = turnfold.reduce(game.Till([], 3), game.Placed(5))
    assert (copy.cents, hash(copy)) == (300, hash(game.Till([], 3)))


def test_a_redacted_event_is_not_changed_again_and_keeps_no_trace_of_its_secret():
    source = f"""
@frozen
class Bumped(Event):
    turn: int
    card: int = seen_by(NOBODY)
    def __attrs_post_init__(self): {PUT}(self, 'turn', self.turn + 1)

@frozen(slots=False)
class Rolled(Event):
    pips: int = seen_by(NOBODY)
    def __attrs_post_init__(self): {PUT}(self, 'is_high', self.pips > 3)
"""
    game = toy(source, setting="def setup(self, table, rng): return Bumped(1, 7), Rolled(6)")
    match = played(game.Toy)
    own = turnfold.loads(turnfold.dumps(match, seat=0), game=game.Toy)
    for bumped, rolled in (match.log(0)[0].events, own.steps[0].events):
        assert (bumped.turn, bumped.card, vars(rolled)) == (2, Hidden(), {"pips": Hidden()})


def test_a_field_that_stored_data_lacks_gets_its_default_converted_once():
    fields = "\n    tip: int = field(default=Factory(lambda self: self.cents, takes_self=True), "
    fields += "converter=attrs.Converter(lambda tip, self: tip + self.cents, takes_self=True))\n"
    game = toy(PRICE.rstrip() + fields, "Price")
    assert to_data(turnfold.from_data(game.Toy, game.Price, {})) == {"cents": 100, "tip": 200}
    assert turnfold.from_data(game.Toy, game.Price, {"cents": 7}).tip == 14


def test_an_action_is_converted_once_as_data_and_not_again_as_an_object():
    game = toy(PRICE, "Price", "Price(3)")
    for action in ({"type": "put", "value": {"cents": 3}}, game.Put(game.Price(3))):
        assert turnfold.new(game.Toy, 2).play(0, action).action.value.cents == 300


OPTIONS = f"""{PRICE}
@frozen
class Cards(CardSet):
    prices: tuple[Price, ...] = ()

@frozen
class Options:
    ante: int = field(default=1, converter=lambda euros: euros * 100)
    fee: Price = Price()
    cards: Cards = Cards()
    rounds: int = 1
    mode: str = field(default="long", validator=validators.in_(["long", "short"]))
    goal: int = field(default=20, validator=validators.instance_of(int))
    def __attrs_post_init__(self):
        {PUT}(self, "rounds", self.rounds * 2)
        if self.mode == "short": {PUT}(self, "goal", 5)
__file__ = "nowhere/toy.py"
"""


@pytest.mark.parametrize(
    ("given", "changes"),
    [
        ("{}", {}),
        ("{'ante': 3, 'rounds': 3}", {"ante": 300, "rounds": 6}),
        ("{'mode': 'short'}", {"mode": "short", "goal": 5}),
        ("{'fee': {'cents': 3}}", {"fee": {"cents": 300}}),
        ("{'fee': Price(3)}", {"fee": {"cents": 300}}),
        ("Options(ante=3)", {"ante": 300}),
        ("{'cards': {'prices': [{'cents': 3}]}}", {"cards": {"prices": [{"cents": 300}]}}),
        ("{'cards': {'prices': [Price(3)]}}", {"cards": {"prices": [{"cents": 300}]}}),
        ("{'cards': Cards((Price(3),))}", {"cards": {"prices": [{"cents": 300}]}}),
    ],
)
def test_options_and_card_sets_are_converted_exactly_once(given, changes):
    game = toy(OPTIONS, setting="options = Options()")
    match = played(game.Toy, options=eval(given, vars(game)))
    for each in (match, *reloaded(match)):
        assert to_data(each.game.options) == to_data(game.Options()) | changes


def test_a_failed_validator_gives_its_own_sentence():
    with pytest.raises(SetupError, match=r"'mode' must be in \['long', 'short'\] \(got 'x'\)$"):
        turnfold.new(toy(OPTIONS, setting="options = Options()").Toy, 2, options={"mode": "x"})
    game = toy("@frozen\nclass It:\n x: int = field(validator=validators.in_([1]))", "It", "It(1)")
    data, sentence = {"type": "put", "value": {"x": 2}}, r"value: 'x' must be in \[1\] \(got 2\)$"
    with pytest.raises(IllegalAction, match=sentence):
        turnfold.new(game.Toy, 2).play(0, data)
    with pytest.raises(IllegalAction, match=sentence):
        turnfold.from_data(game.Toy, turnfold.Action, data)


@pytest.mark.parametrize(
    ("source", "hint", "reason"),
    [
        ("@frozen\nclass Box(Generic[T]):\n x: T", "Box[int]", "Box is generic; use a subclass"),
        ("@frozen\nclass Box(Generic[T]):\n x: T", "Box", "the type variable T stands for"),
        ("@frozen\nclass Bag(list):\n x: int", "Bag", "only the fields of Bag are kept"),
        (
            "@frozen(slots=False)\nclass It:\n x: int\n def __init__(self, y): ...",
            "It",
            "It.__init__ may set more than its fields",
        ),
        ("A, B = enum.Enum('A', 'X'), enum.Enum('B', 'Y')", "A | B", "are both saved as 1"),
    ],
)
def test_what_cannot_work_is_refused_with_the_true_reason(source, hint, reason):
    with pytest.raises(SetupError, match=reason):
        turnfold.new(toy(source, hint).Toy, 2)
