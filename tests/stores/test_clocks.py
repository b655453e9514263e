"""Deadlines, on a clock that each test moves by hand."""

import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

import turnfold
from tests.flow.games import module
from tests.stores.bazaar import Bazaar, Say, Wait
from tests.stores.tally import Add, Tally
from turnfold import Conflict, IllegalAction, Result

OFFERING = """
class Offering(Base):
    def begin(self, table, rng): return [ask(0)]
    def optional_actions(self, table, seat): return [Pick("offer")]
    def decide(self, table, seat, action, rng):
        if action == Pick("offer"):
            return self.run(table, [ask(1)], rng)
        return super().decide(table, seat, action, rng)
"""


def deadlines(store, id):
    return [each.deadline for each in store.room(id).seats]


@pytest.fixture
def id(store, clock):
    return store.add(turnfold.new(Bazaar, ["Ann", "Bo"]), turn_seconds=60, undo=True)


def test_a_deadline_starts_when_the_seat_is_asked_and_outlasts_a_restart(store, reopen, id, clock):
    assert deadlines(reopen(), id) == [clock.after(60), None]
    clock.advance(59)
    assert store.overdue() == []
    store.play(id, 0, Wait())
    assert deadlines(reopen(), id) == [None, clock.after(60)]
    clock.advance(60)
    assert reopen().overdue() == [id]
    store.end(id, "closed")
    assert (store.overdue(), deadlines(store, id)) == ([], [None, None])


def test_another_seats_simultaneous_move_leaves_a_deadline(store, clock):
    id = store.add(turnfold.new(Tally, 2), turn_seconds=60)
    clock.advance(10)
    store.play(id, 0, Add(1))
    assert deadlines(store, id) == [clock.after(60), clock.after(50)]


def test_no_optional_action_or_take_back_extends_a_deadline(store, reopen, id, clock):
    first = deadlines(store, id)
    for steps in ([Say("Hm")], [Wait()], [Say("Hm"), Wait(), Say("Oh")]):
        for action in steps:
            clock.advance(5)
            store.play(id, 0, action)
        for _ in steps:
            reopen().take_back(id, 0)
        assert deadlines(store, id) == first
    store.play(id, 0, Wait())
    clock.advance(35)
    assert store.room(id).why_not_take_back(0) == "the time for that step has run out"
    with pytest.raises(IllegalAction, match="has run out"):
        store.take_back(id, 0)


def test_a_time_out_fires_once_among_several_stores(store, reopen, id, clock):
    with pytest.raises(Conflict, match="has not run out of time"):
        store.time_out(id, 0, Wait())
    clock.advance(60)
    with pytest.raises(IllegalAction, match="no move"):
        store.time_out(id, 0, Say("Hm"))
    with ThreadPoolExecutor() as pool:
        tries = [pool.submit(it.time_out, id, 0, Wait()) for it in (store, reopen(), reopen())]
    assert sum(isinstance(it.exception(), Conflict) for it in tries) == 2
    room = store.room(id)
    assert (room.match.revision, room.seats[0].timeouts) == (1, 1)
    assert "time-out" in room.why_not_take_back(0) and "time-out" in room.why_not_undo(0)


def test_three_time_outs_in_a_row_resign_the_seat(store, id, clock):
    for is_late in (True, True, False, True, True):
        clock.advance(60 * is_late)
        (store.time_out if is_late else store.play)(id, 0, Wait())
        store.play(id, 0, Say("An optional action is no move."))
        store.play(id, 1, Wait())
    clock.advance(60)
    store.time_out(id, 0, Wait())
    assert store.get(id).result == Result([0, 0], [1], "Ann ran out of time")


def test_a_move_that_is_taken_back_does_not_break_a_row_of_time_outs(store, id, clock):
    clock.advance(60)
    store.time_out(id, 0, Wait())
    for seat in (1, 0):
        store.play(id, seat, Wait())
    store.take_back(id, 0)
    assert store.room(id).seats[0].timeouts == 1


def test_a_clock_resumes_after_its_seats_optional_action_has_had_another_asked(reopen, clock):
    rules = module(OFFERING)
    (store := reopen()).add_game(rules.Offering)
    id = store.add(turnfold.new(rules.Offering, 3), turn_seconds=60)
    for left in (35, 10):
        clock.advance(25)
        store.play(id, 0, rules.Pick("offer"))
        clock.advance(7)
        store.play(id, 1, rules.Pick("b"))
        assert deadlines(store, id) == [clock.after(left), None, None]


def test_no_clock_runs_for_a_bot_or_until_everyone_has_joined(store, clock):
    code = secrets.token_urlsafe()
    id = store.add(turnfold.new(Tally, 2), invites={1: code}, turn_seconds=60)
    clock.advance(100)
    assert store.overdue() == []
    store.join(id, code)
    clock.advance(10)
    store.set_seat(id, 0, bot="random")
    assert deadlines(store, id) == [None, clock.after(50)]
    store.set_seat(id, 1, user="cy")
    clock.advance(1)
    store.issue_token(id, 1)
    clock.advance(-1)
    assert deadlines(store, id) == [None, clock.after(60)]
