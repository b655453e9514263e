import pickle
import random

import pytest

import turnfold
from tests.flow.games import game, module
from turnfold import to_data


def start(first, source=""):
    return turnfold.new(game(first, source), 3, seed=1)


def pick(match, seat, word="a"):
    return match.play(seat, {"type": "pick", "word": word})


NESTED = """
@task
def both(table, first: Task, second: Task):
    yield first
    yield second
"""


def test_events_happen_at_once_and_tasks_in_order_ahead_of_the_agenda():
    match = start("Noted('1'), both(note('2'), ask(1)), note('3')", NESTED)
    assert (match.state.notes, match.to_act) == (["1", "2"], (1,))
    assert to_data(match.steps[0].events[-1]) == {
        "type": "paused",
        "done": 0,
        "tasks": [{"type": "ask", "seat": 1, "topic": ""}, {"type": "note", "word": "3"}],
    }
    pick(match, 1, "b")
    assert match.state.notes == ["1", "2", "1b", "3"]
    assert match.result and match.state.agenda == ()


def test_seats_go_through_their_own_questions_in_any_order():
    match = start("together([both(ask(2), ask(2, 'x')), ask(0)]), note('end')", NESTED)
    assert match.to_act == (0, 2)
    pick(match, 2)
    assert match.game.questions(match.view(0))[2].topic == "x"
    pick(match, 2)
    assert match.to_act == (0,)
    pick(match, 0)
    assert match.state.notes == ["2a", "2xa", "0a", "end"]


def test_a_seat_with_two_questions_gets_the_first_and_an_empty_together_is_passed():
    match = start("together([]), together([ask(1, 'x'), together([ask(1, 'y'), ask(0)])])")
    assert match.to_act == (0, 1)
    pick(match, 1), pick(match, 1)
    assert match.state.notes == ["1xa", "1ya"]


def test_an_answer_closes_another_seats_question_that_it_makes_needless():
    source = """
@question(asked_if=lambda table: not table.notes)
def race(table, seat: Seat):
    action = yield from choose([] if table.notes else [Pick("a")])
    yield Noted(str(seat))
"""
    match = start("together(map(race, range(3)))", source)
    pick(match, 2)
    assert match.result and match.state.notes == ["2"]


def test_finish_ends_the_match_from_any_depth():
    match = start("together([ask(0), both(ask(1), FINISH)]), note('never')", NESTED)
    pick(match, 1)
    assert match.result and (match.state.notes, match.state.agenda) == (["1a"], ())


def test_a_question_with_one_choice_is_asked_unless_its_author_says_otherwise():
    source = """
@question
def always(table, seat: Seat):
    yield from choose([Pick("a")])

@question(asked_if=lambda table, words: len(words) > 2)
def sometimes(table, player: Seat, words: tuple[str, ...]):
    action = yield from choose(map(Pick, words))
    yield Noted(action.word)
"""
    match = start("sometimes(0, ()), sometimes(0, ('x', 'y')), always(2)", source)
    assert (match.state.notes, match.to_act) == (["x"], (2,))
    assert start("sometimes(1, ('x', 'y', 'z'))", source).to_act == (1,)


def test_a_simultaneous_task_waits_until_it_gives_no_question():
    source = """
@simultaneous
def everyone(table):
    return [ask(seat) for seat in (2, 0) if f"{seat}b" not in table.notes]
"""
    match = start("everyone(), note('end')", source)
    assert [event.tag for event in pick(match, 0).events] == ["noted"]
    assert match.to_act == (0, 2)
    pick(match, 0, "b"), pick(match, 2, "b")
    assert match.state.notes == ["0a", "0b", "2b", "end"]


@pytest.mark.parametrize("future", ["", "from __future__ import annotations"])
def test_the_game_and_the_rng_are_supplied_and_not_saved(future):
    source = f"""{future}
@task(tag="old_name")
def roll(table, game: "Notes", sides: int, dice: Rng, *, bonus: int = 0):
    yield Noted(f"{{game.name}} {{dice.roll(sides) + bonus}}")
"""
    match = start("ask(0), roll(1, bonus=2)", source)
    assert to_data(match.state.agenda[1]) == {"type": "old_name", "sides": 1, "bonus": 2}
    pick(match, 0)
    assert match.state.notes[-1] == "notes 3"


def test_a_match_saves_loads_undoes_and_samples_at_every_depth():
    first = "together([both(ask(0), together([ask(1), both(ask(0), ask(2))])), ask(2)]), ask(1)"
    match, chooser = start(first, NESTED), random.Random(1)
    while match.to_act:
        before, seat = match.state, chooser.choice(match.to_act)
        copies = [turnfold.dumps(match, format) for format in ("binary", "json")]
        copies = [turnfold.loads(data, game=match.game) for data in copies]
        copies.append(pickle.loads(pickle.dumps(match)))
        sample = match.observe(seat).sample(0)
        step = pick(match, seat)
        assert [pick(copy, seat) for copy in copies] == [step] * 3
        assert sample.play(seat, step.action) == step.events
        match.undo()
        assert match.state == before
        match.redo()
    assert len(match.steps) == 7
    turnfold.verify(match)


def test_an_optional_action_can_start_tasks_ahead_of_the_agenda():
    rules = module("""
@frozen
class Call(Action):
    pass

class Notes(Base):
    def begin(self, table, rng):
        yield ask(0)

    def optional_actions(self, table, seat):
        return [Call()]

    def decide(self, table, seat, action, rng):
        if action == Call():
            return self.run(table, [Noted("call"), ask(seat, "x")], rng)
        return super().decide(table, seat, action, rng)
""")
    match = turnfold.new(rules.Notes, 3)
    match.play(2, rules.Call())
    pick(match, 2), pick(match, 0)
    assert match.state.notes == ["call", "2xa", "0a"]


def test_the_default_words_pass_over_the_pause_and_say_what_is_asked():
    match = start("ask(1, 'x'), note('later')")
    assert match.narrate(0) == []
    assert match.game.draw(match.view(0), 0, ["Ann", "Bo", "Cy"])[1:] == ["Ask: Bo, topic x"]


def test_two_games_may_have_tasks_of_one_name():
    one, other = start("ask(0), note('x')"), start("ask(1), note('y')")
    for match in (one, other):
        assert turnfold.loads(turnfold.dumps(match), game=match.game).state == match.state


def test_the_deepest_together_is_saved():
    source = """
@task
def nest(table, depth: int):
    yield together([ask(0), nest(depth - 1)]) if depth else ask(1)
"""
    match = start("nest(8)", source)
    for format in ("binary", "json"):
        assert turnfold.loads(turnfold.dumps(match, format), game=match.game).to_act == (0, 1)


BIDDING = """
@frozen
class Bid(Action):
    amount: Open[int]

@question(asked_if=lambda table: False)
def forced(table, seat: Seat):
    action = yield from choose([Bid(between(5, 3)), Bid(between(7, 7))])
    yield Noted(repr(action.amount))
"""


def test_a_question_that_is_not_asked_gets_the_first_example_of_a_form():
    assert start("forced(0), ask(1)", BIDDING).state.notes == ["7"]


def test_a_late_move_does_not_answer_another_question():
    source = """
@simultaneous
def window(table):
    if len(table.notes) < 2:
        yield from (ask(seat) for seat in range(3) if f"{seat}a" not in table.notes)
"""
    match = start("window(), ask(2, 'next')", source)
    pick(match, 0)
    match.play(1, {"type": "pick", "word": "a"}, revision=0)
    assert match.to_act == (2,)
    with pytest.raises(turnfold.Conflict):
        match.play(2, {"type": "pick", "word": "a"}, revision=1)
