"""Users, invitations, new occupants, resigning, a rematch, and who is connected."""

import queue
import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

import turnfold
from tests.stores.bazaar import Bazaar, Wait
from tests.stores.sql import sql
from tests.stores.tally import Add, Tally
from tests.waiting import until
from turnfold import Conflict, IllegalAction, NotFound, Result, SetupError
from turnfold.examples.clues import Clues
from turnfold.stores import presence

in_memory = pytest.mark.parametrize("url", ["memory"], indirect=True)


def test_a_user_is_any_text_and_reaches_no_save(store, reopen):
    users = ["ann@example.com' --", "\0é\ud800" * 300]
    match = turnfold.new(Tally, 2)
    id = store.add(match, users=users, turn_seconds=60)
    room = reopen().room(id)
    assert [room.seat_of(user=user) for user in (*users, "ann", None)] == [0, 1, None, None]
    assert [found.id for found in store.list(user=users[1])] == [id]
    assert turnfold.dumps(room.match) == turnfold.dumps(match)


@in_memory
@pytest.mark.parametrize(
    ("seats", "words"),
    [
        ({"users": ["ann"]}, "a list of 2"),
        ({"users": "ab"}, "a list of 2"),
        ({"users": ["ann", 7]}, "a user is text"),
        ({"users": ["ann", ""]}, "a user is text"),
        ({"users": ["ann", "ann"]}, "only one seat"),
        ({"users": ["ann", None], "bots": {0: "random"}}, "both a bot and a user"),
        ({"users": ["ann", None], "invites": {0: "x" * 22}}, "both an invitation and a user"),
        *(({"turn_seconds": it}, "above 0") for it in (0, True, "5", float("nan"), 1e9)),
        ({"undo": "yes"}, "True or False"),
    ],
)
def test_a_seating_that_does_not_fit_adds_nothing(store, seats, words):
    with pytest.raises(SetupError, match=words):
        store.add(turnfold.new(Tally, 2), **seats)
    assert store.list() == store.changes() == []


def test_a_new_occupant_stops_the_old_token_and_its_moves_in_every_process(store, reopen, id):
    token, other = store.issue_token(id, 0), reopen()
    old = other.room(id).seats[0]
    assert other.room(id).seat_of(token) == 0
    store.set_seat(id, 0, user="cy")
    with pytest.raises(Conflict, match="seat 0 has changed hands"):
        other.submit(id, 0, Add(1), occupant=old)
    assert (other.room(id).seat_of(token), other.get(id).revision) == (None, 0)

    token = store.issue_token(id, 0)
    assert other.room(id).seat_of(token) == other.room(id).seat_of(user="cy") == 0
    with pytest.raises(SetupError, match="only one seat"):
        store.set_seat(id, 1, user="cy")
    store.set_seat(id, 0, bot="random")
    assert [each.bot for each in other.room(id).seats] == ["random", None]
    assert other.waiting_for_bots() == {id: 0}
    assert other.list(user="cy") == []


@pytest.mark.parametrize("is_elsewhere", [False, True])
@pytest.mark.parametrize("moves", [0, 1])
def test_the_old_occupant_hears_of_no_later_step(is_elsewhere, moves, store, reopen, id):
    heard, host, seats = queue.Queue(), reopen() if is_elsewhere else store, store.room(id).seats
    store.subscribe(id, lambda it: heard.put(it), 0, on_error=heard.put, occupant=seats[0])
    others = []
    store.subscribe(id, others.append, 1, on_error=others.append, occupant=seats[1])
    host.set_seat(id, 0, user="cy")
    for _ in range(moves):
        host.play(id, 0, Add(1))
    assert heard.get(timeout=60).code == "seat_changed"
    host.play(id, 1, Add(1))
    until(lambda: others and others[-1].revision == moves + 1)
    assert heard.empty()


def test_an_invitation_is_used_once_though_many_race_for_it(url, store, reopen):
    codes = {0: secrets.token_urlsafe(), 1: secrets.token_urlsafe()}
    id, stores = store.add(turnfold.new(Tally, 2), invites=codes), [store, reopen()]
    assert store.room(id).seat_of(codes[0]) is None
    with ThreadPoolExecutor() as pool:
        tries = [pool.submit(stores[n % 2].join, id, codes[1], user=str(n)) for n in range(4)]
    [(user, (seat, token))] = [(n, it.result()) for n, it in enumerate(tries) if not it.exception()]
    assert {str(it.exception()) for it in tries} == {"None", "this invitation has been used"}
    assert seat == store.room(id).seat_of(token) == store.room(id).seat_of(user=str(user)) == 1
    assert [each.joined for each in store.room(id).seats] == [False, True]

    with pytest.raises(Conflict, match="holds a seat of this match already"):
        store.join(id, codes[0], user=str(user))
    fresh = store.invite(id, 0)
    for wrong in (codes[0], token, "", None):
        with pytest.raises(NotFound, match="invitation"):
            store.join(id, wrong)
    assert store.join(id, fresh)[0] == 0
    assert not any(it in str(sql(url, "SELECT * FROM turnfold_rooms")) for it in (fresh, token))


def test_nobody_joins_a_match_that_is_over(store, id):
    code = store.invite(id, 1)
    store.resign(id, 0)
    with pytest.raises(Conflict, match="over"):
        store.join(id, code)


def test_resigning_ends_a_match_of_two(store, reopen):
    id = store.add(turnfold.new(Tally, ["Ann", "Bo"]))
    assert store.resign(id, 0) == 1
    assert reopen().list()[0].result == Result([0, 0], [1], "Ann resigned")
    with pytest.raises(IllegalAction, match="over"):
        store.resign(id, 1)


def test_a_bot_plays_on_for_a_seat_that_resigns_while_a_person_is_left(store, reopen):
    id = store.add(turnfold.new(Bazaar, 3), users=["ann", "bo", None], bots={2: "random"})
    token = store.issue_token(id, 0)
    assert store.resign(id, 0) == 0
    room = reopen().room(id)
    assert (room.summary.forfeited, room.summary.users) == ((0,), ("ann", "bo", None))
    assert (room.seat_of(token), room.seat_of(user="ann")) == (None, None)
    assert (store.waiting_for_bots(), store.list(waiting_for="ann")) == ({id: 0}, [])
    with pytest.raises(IllegalAction, match="a bot does not resign"):
        store.resign(id, 0)
    store.resign(id, 1)
    assert store.get(id).result == Result([0, 0, 0], [2], "Seat 1 resigned")


@in_memory
def test_a_game_says_how_resigning_ends_it(store):
    class Old(Tally):
        name = "old"

        def result_on_resigning(self):
            raise AssertionError("this is a helper, and no hook")

    ids = [store.add(turnfold.new(game, 2)) for game in (Clues, Old)]
    for id in ids:
        store.resign(id, 0)
    assert [store.get(id).result.winners for id in ids] == [(), (1,)]


def test_a_match_has_one_rematch_with_the_same_people_and_a_fresh_seed(store, reopen):
    match = turnfold.new("crispy-critters", ["A", "B", "C"], seed=1, metadata={"club": 3})
    id = store.add(match, users=["ann", "bo", None], bots={2: "random"}, turn_seconds=9, undo=True)
    with pytest.raises(IllegalAction, match="until the match is over"):
        store.rematch(id, 0)
    store.resign(id, 0)
    store.resign(id, 1)
    with ThreadPoolExecutor() as pool:
        answers = [*pool.map(lambda each: each.rematch(id, 0), [store, reopen(), reopen()])]
    [again] = {id for id, _ in answers}
    room = store.room(again)
    assert [each.id for each in store.list()] == [id, again] and store.room(id).rematch == again
    assert room.summary.users == ("ann", "bo", None)
    assert [each.bot for each in store.room(again).seats] == [None, None, "random"]
    header = room.match.header
    assert (header.players, header.metadata) == (("A", "B", "C"), {"club": 3})
    assert header.options == match.header.options and room.match.commitment

    assert [store.room(again).seat_of(token) for _, token in answers] == [0, 0, 0]
    assert not any(each.deadline for each in store.room(again).seats)
    store.set_seat(again, 1, user="cy")
    with pytest.raises(Conflict, match="somebody else's"):
        store.rematch(id, 1)


def test_to_move_is_to_accept_a_rematch(store):
    id = store.add(turnfold.new(Bazaar, 2), users=["ann", "bo"], turn_seconds=9)
    store.resign(id, 0)
    again, _ = store.rematch(id, 1)
    store.play(again, 0, Wait())
    seats = store.room(again).seats
    assert seats[0].joined and seats[1].deadline


def test_every_process_sees_who_is_connected(store, reopen, id):
    other = reopen()
    tabs = [store.mark_connected(id, 1) for _ in range(2)]
    other.mark_connected(id, 0)
    until(lambda: store.connected(id) == other.connected(id) == (0, 1))
    tabs[0]()
    other.close()
    assert store.connected(id) == (1,)
    tabs[1]()
    third = reopen()
    until(lambda: third.connected(id) == ())


@pytest.mark.parametrize("url", ["sqlite", "postgresql"], indirect=True)
def test_a_connection_is_renewed_and_lapses_with_its_process(store, reopen, id, clock, monkeypatch):
    other = reopen()
    store.mark_connected(id, 1)
    until(lambda: other.connected(id))
    clock.advance(31)
    assert other.connected(id) == ()
    monkeypatch.setattr(presence, "RENEW_SECONDS", 0.01)
    until(lambda: other.connected(id))


@in_memory
def test_a_new_occupant_cannot_take_back_the_old_ones_move(store, id):
    store.play(id, 0, Add(1))
    store.set_seat(id, 0, user="cy")
    with pytest.raises(IllegalAction, match="change of seat"):
        store.take_back(id, 0)
