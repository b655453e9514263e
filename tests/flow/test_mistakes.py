import pytest

import turnfold
from tests.flow.games import game, module
from turnfold import SetupError
from turnfold.core.flow import agenda
from turnfold.testing import check

CHOOSE = "action = yield from choose([Pick('a')])"


@pytest.mark.parametrize(
    ("kind", "body", "message"),
    [
        ("task", "yield note('a'); yield Noted('b')", "faulty, at rules.py:3, yields Noted"),
        ("task", "while not table.notes: yield note('a')", "rules.py:3, yields tasks without end"),
        ("task", "yield faulty(seat)", "have asked nobody anything"),
        ("task", "yield together([faulty(seat)])", "a together within 8 others"),
        ("task", CHOOSE, "rules.py:3, uses choose, which only a @question may"),
        ("task", "yield note", "yields note itself; call it"),
        ("task", "yield [note('a')]", "use `yield from`"),
        ("task", "yield None", "neither an event nor a task"),
        ("task", "return note('a')", "yield it instead"),
        ("task", "yield Noted('a'); return note('b')", "yield it instead"),
        ("task", "yield together([Noted('a')])", "together takes tasks"),
        ("question", f"yield Noted('a'); {CHOOSE}", "before `action = yield from choose"),
        ("question", "action = yield choose([Pick('a')])", "before `action = yield from choose"),
        ("question", f"{CHOOSE}; {CHOOSE}", "may choose only once"),
        ("question", f"rng.roll(); {CHOOSE}", "cannot depend on chance"),
        ("simultaneous", "yield note('a')", "may give only questions"),
    ],
)
def test_a_fault_in_a_flow_is_raised_with_its_cause(kind, body, message, monkeypatch):
    monkeypatch.setattr(agenda, "MAX_TASKS", 2000)
    source = f"@{kind}\ndef faulty(table, rng: Rng, seat: Seat):\n    {body}"
    with pytest.raises(TypeError) as fault:
        match = turnfold.new(game("faulty(0)", source), 3)
        match.play(0, match.legal(0)[0])
    assert message in str(fault.value)


@pytest.mark.parametrize(
    ("decorator", "parameters", "message"),
    [
        ("task", "table, card: PlayingCard", "takes a card as card, but everyone sees"),
        ("task", "table, cards: tuple[PlayingCard | None, ...]", "takes a card as cards"),
        ("task", "table, seats: list[int]", "could be changed later"),
        ("task", "table, count", "count is saved, so give it a type"),
        ("task", "table, type: int", "the name 'type' is taken"),
        ("task", "table, *seats: int", "name each parameter"),
        ("task", "", "must take the state first"),
        ("task(tag='note')", "table", "share the tag 'note'"),
        ("task(tag='together')", "table", "turnfold's own"),
        ("question", "table, count: int", "give it the parameter seat: Seat"),
        ("question(asked_if=lambda table, who: True)", "table, seat: Seat", "any of seat, but not"),
    ],
)
def test_a_faulty_declaration_is_refused_before_play(decorator, parameters, message):
    with pytest.raises(SetupError) as refusal:
        turnfold.new(game("ask(0)", f"@{decorator}\ndef faulty({parameters}): yield"), 3)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("class Notes(Base): pass", "lacks the method begin"),
        (
            "class Notes(Base):\n begin = lambda *_: ()\n optional_actions = lambda *_: ()",
            "give it a decide",
        ),
        (
            "@define\nclass Bare: pass\nclass Notes(FlowGame[Bare]):\n name, players = 'n', (3,)\n"
            " begin = result = lambda *_: ()\n empty = lambda *_: Bare()",
            "give Bare the field agenda",
        ),
    ],
)
def test_a_flow_game_that_lacks_something_says_what(source, message):
    with pytest.raises(SetupError, match=message):
        turnfold.new(module(source).Notes, 3)


@pytest.mark.parametrize("first", ["far('x')", "together([both(far('x'))])", "both(far('x'))"])
def test_a_task_that_would_load_as_another_is_refused_when_it_comes_up(first):
    source = "@task\ndef both(table, inner: Task): yield inner"
    rules, other = game(f"ask(0), {first}", source), module("")
    vars(__import__(rules.__module__))["far"] = lambda word: other.note(word)
    with pytest.raises(SetupError, match="share the tag 'note'"):
        turnfold.new(rules, 3)


def test_a_list_as_an_argument_is_named():
    source = "@task\ndef visit(table, seats: list[int]):\n    yield Noted('a')"
    with pytest.raises(SetupError, match=r"visit\.seats could be changed later"):
        turnfold.new(game("visit([1])", source), 3)


def test_a_question_with_no_choice_says_so():
    source = "@question\ndef stuck(table, seat: Seat):\n    yield from choose([])"
    with pytest.raises(turnfold.IllegalAction, match="is to act, but notes offers it nothing"):
        turnfold.new(game("stuck(0)", source), 3).play(0, {"type": "pick", "word": "a"})


def test_check_refuses_a_game_that_cannot_load_and_blames_no_law():
    source = "@task\ndef claim(table, card: PlayingCard):\n    yield Noted('a')"
    with pytest.raises(SetupError, match="use an enum that is no Card"):
        check(game("ask(0)", source))
