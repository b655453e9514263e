"""Each case makes one slip in Kuhn poker's source, as a newcomer might, and reads the refusal."""

import inspect
import sys
from types import ModuleType

import pytest

import turnfold
from turnfold.games import kuhn_poker
from turnfold.testing import play_out

PRELUDE = """
import dataclasses, enum, typing, attrs
from turnfold import HOST, NOBODY, Hand, Pile

@attrs.frozen
class Chip:
    worth: int

@attrs.define
class Purse:
    chips: int
"""

SETTING = '    draws = ("deck",)'
STATE_FIELD = "    moves: list[str]"
EVENT_FIELD = "    move: str"
AUDIENCE = 'seen_by("seat")'
APPLY = "def apply(self, table: Table) -> None:\n        table.moves.append(self.move)"
BET = "class Bet(Action): ..."


def added(line, anchor):
    return anchor, f"{anchor}\n    {line}"


GAME_SLIPS = [
    ('name = "kuhn-poker"', "", 'such as name = "kuhn-poker"'),
    ('"kuhn-poker"', '"Kuhn Poker"', "a name in lower case"),
    ('"kuhn-poker"', "5", "a name in lower case"),
    ("players = (2,)", "players = 2", "give it its player counts, such as"),
    ("players = (2,)", "players = range(3)", "give it its player counts"),
    ("players = (2,)", "players = ('Ann', 'Bo')", "give it its player counts"),
    ("Game[Table]", "Game", "as in class KuhnPoker(Game[Table])"),
    ("Game[Table]", "Game[dict]", "as in class KuhnPoker(Game[Table])"),
    ("def legal", "def moves", "it lacks the methods legal"),
    ("def narrate", "def narate", "KuhnPoker.narate is ignored: did you mean narrate?"),
    ("action: Action, rng: Rng", "action: Action", "def decide(self, state, seat, action, rng)"),
    ("def empty(self, ", "def empty(", "def empty(self, players)"),
    ("def decide", "async def decide", "as a plain def decide("),
    ("def to_act", "@property\n    def to_act", "as a plain def to_act(self, state)"),
    ('("deck",)', '("deck")', 'such as draws = ("deck",)'),
    (*added("options = Chip", SETTING), "write options = Chip()"),
    (*added("options = {'ante': 1}", SETTING), "an instance of a @frozen class"),
    (*added("options = Purse(1)", SETTING), "Purse must not change once made, so give it @frozen"),
    (*added("parts = Pass", SETTING), "parts is a tuple of classes or modules"),
    (*added("parts = ('events',)", SETTING), "parts is a tuple of classes or modules"),
    (*added("parts = (Pass, Dealt, Chip)", SETTING), "must subclass Action or Event"),
    (*added("parts = (Dealt,)", SETTING), "no actions; list them, or their module, in `parts`"),
    (*added("parts = (Pass,)", SETTING), "no events; list them, or their module, in `parts`"),
    (*added("version = '1.0'", SETTING), "version is a whole number"),
    (*added("upgrades = {1: list}", SETTING), "upgrades[1] starts from no version before 1"),
]

RECORD_SLIPS = [
    ("@define\nclass Table", "@frozen\nclass Table", "events change Table, so give it @define"),
    ("@define\nclass Table", "@define(eq=False)\nclass Table", "drop eq=False"),
    ("@frozen\nclass Pass", "class Pass", "Pass needs attrs' @frozen"),
    ("@frozen\nclass Moved", "@dataclasses.dataclass\nclass Moved", "Moved needs attrs' @frozen"),
    ("@frozen\nclass Moved", "@define\nclass Moved", "Moved must not change once made"),
    ("Bet(Action)", "Bet(Action, Event)", "both an action and an event; make it two classes"),
    (*added("tag = 'bet'", EVENT_FIELD), "Moved and Bet share the tag 'bet'; rename one"),
    (*added("tag = 'hidden'", EVENT_FIELD), "and the hidden marker share the tag"),
    (*added("tag = 'Has Moved'", EVENT_FIELD), "set a `tag` in snake case"),
    (EVENT_FIELD, "    type: str", "Moved.type: the name 'type' is taken by the tag"),
    (EVENT_FIELD, "    move: list[str]", "Moved.move could be changed later; use tuples"),
    (EVENT_FIELD, "    move: tuple[Purse, ...]", "Moved.move could be changed later"),
    (EVENT_FIELD, "    move: str = attrs.field(converter=str)", "check and convert in decide"),
    (APPLY, APPLY.replace("apply", "aply"), "Moved.aply is ignored: did you mean apply?"),
    (APPLY, APPLY.replace(", table: Table", ""), "as a plain def apply(self, state)"),
    (APPLY, APPLY + "\n        yield self", "yield events in decide"),
    (
        *added("pot: int = attrs.field(alias='bank')", STATE_FIELD),
        "Table.pot: a field has one name",
    ),
    (*added("_pot: int", STATE_FIELD), "Table._pot: make it an ordinary field"),
    (*added("pot: 'Pot'", STATE_FIELD), "define the class at the top level of its module"),
    (*added("out: set[int]", STATE_FIELD), "Table.out: a set has no fixed order; use a tuple"),
    (*added("pot: typing.Any", STATE_FIELD), "Table.pot: Any cannot be saved exactly; use int"),
    (*added("pot: Sequence[int]", STATE_FIELD), "Sequence cannot be saved exactly"),
    (*added("pot: list", STATE_FIELD), "say what the list holds, as in list[int]"),
    (*added("pot: typing.Dict", STATE_FIELD), "say what the dict holds, as in dict[str, int]"),
    (*added("pot: dict[Chip, int]", STATE_FIELD), "keys must be all text or all whole numbers"),
    (*added("pot: Pile[Purse]", STATE_FIELD), "what a Pile holds must be @frozen"),
    (*added("pot: Hand[Chip]", STATE_FIELD), "make Chip a StrEnum or order=True"),
    (*added("pot: Chip | Purse", STATE_FIELD), "look alike once saved; make them Tagged"),
    (*added("pot: enum.Enum('Odds', {'EVEN': 0.5})", STATE_FIELD), "must be text or whole numbers"),
]

SECRECY_SLIPS = [
    (f" = {AUDIENCE}", "", "Dealt.card holds a card, so say who sees it: = seen_by(EVERYONE)"),
    (" = seen_by(EVERYONE)", "", "Shown.cards holds a card, so say who sees it"),
    (AUDIENCE, "seen_by", "Dealt.card holds a card, so say who sees it"),
    (AUDIENCE, 'seen_by("player")', "a field that holds a seat, or a tuple of seats (fields: seat"),
    (AUDIENCE, "seen_by(0)", "the audience 0 must be the name of a field"),
    (AUDIENCE, "seen_by(HOST)", "the audience HOST must be the name of a field"),
    (AUDIENCE, 'seen_by(NOBODY, back="holder")', "the audience 'holder' must be the name"),
    (AUDIENCE, 'seen_by("apply")', "the audience 'apply' is a method; add @property"),
    ("seen_by(EVERYONE)", 'seen_by("cards")', "the audience 'cards' is itself hidden"),
    (EVENT_FIELD, '    move: str\n    why: str = seen_by("move")', "'move' does not hold a seat"),
    ("card: Rank =", "card =", "Dealt.card: give it a type"),
    ("card: Rank =", "card:", "Dealt.card: give it a type"),
    (EVENT_FIELD, "    move: Secret[str]", "Secret hides nothing on an event; write = seen_by("),
    (STATE_FIELD, f"{STATE_FIELD} = seen_by(NOBODY)", "seen_by works only on a field of an event"),
    (*added("private_to = True", EVENT_FIELD), "Moved.private_to: the audience True must be"),
    (*added("private_to: str = 'seat'", EVENT_FIELD), "a setting, not a field; drop its annot"),
    (*added("private = 'seat'", EVENT_FIELD), "did you mean private_to?"),
    (BET, "class Bet(Action):\n    private_to = 'seat'", "only its own seat ever sees an action"),
]

PLAY_SLIPS = [
    ("(Pass(), Bet())", "(Pass, Bet)", "which is not among its actions"),
    ("yield Shown(tuple(table.cards))", "yield iter([])", "use `yield from` for a generator"),
    ("return Result((chips", "return [1, -1] or Result((chips", "a Result that scores each seat"),
]


@pytest.fixture
def rewritten(monkeypatch):
    def rewrite(old, new):
        source = inspect.getsource(kuhn_poker)
        assert source.count(old) == 1
        module = ModuleType("rewritten_kuhn_poker")
        monkeypatch.setitem(sys.modules, module.__name__, module)
        exec(PRELUDE + source.replace(old, new), vars(module))
        return module.KuhnPoker

    return rewrite


@pytest.mark.parametrize(("old", "new", "advice"), GAME_SLIPS + RECORD_SLIPS + SECRECY_SLIPS)
def test_a_slip_fails_when_the_game_loads_and_says_how_to_mend_it(rewritten, old, new, advice):
    with pytest.raises(turnfold.SetupError, match=r"^the game KuhnPoker cannot load: ") as refusal:
        turnfold.new(rewritten(old, new), 2)
    assert advice in str(refusal.value)


@pytest.mark.parametrize(("old", "new", "advice"), PLAY_SLIPS)
def test_a_slip_that_only_play_can_show_fails_before_it_is_recorded(rewritten, old, new, advice):
    match = turnfold.new(rewritten(old, new), 2, outcomes={"deck": ["K"]})
    with pytest.raises(TypeError, match=advice):
        for seat in (0, 1):
            match.play(seat, match.legal(seat)[0])
    assert turnfold.loads(turnfold.dumps(match), game=match.game).result is None


@pytest.mark.parametrize(
    ("old", "new"),
    [
        added("options = Chip(1)", SETTING),
        added("parts = (Pass, Bet, Dealt, Moved, Shown)", SETTING),
        added("why_not = staticmethod(lambda view, seat, action: None)", SETTING),
        added("def draw_card(self): ...", SETTING),
        added("private: bool = False", EVENT_FIELD),
        added("pot: dict[Seat, Chip | None] = attrs.Factory(dict)", STATE_FIELD),
        (AUDIENCE, 'seen_by("holder")\n    holder = property(lambda self: self.seat)'),
    ],
)
def test_a_sound_variation_is_not_refused(rewritten, old, new):
    turnfold.verify(play_out(turnfold.new(rewritten(old, new), 2)))
