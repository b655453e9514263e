"""A store tells its listeners what a match would, whichever process makes the change."""

import contextlib
import queue
import sys
import threading

import pytest

import turnfold
from tests.stores.sql import backup
from tests.stores.tally import Add, Tally
from tests.waiting import until
from turnfold import HOST, Conflict, NotFound, StoreError
from turnfold.examples.auction import Auction, Bid


@pytest.mark.parametrize("cache", [0, 10])
def test_a_listener_hears_what_a_matchs_would(cache, reopen):
    store, other, match = reopen(cache=cache), reopen(), turnfold.new(Auction, 2)
    id, expected, heard = store.add(match), [], queue.Queue()
    match.subscribe(expected.append, 1)
    stop = store.subscribe(id, heard.put_nowait, 1)
    for writer, call, *values in [
        (store, "play", 0, Bid(3)),
        (other, "undo"),
        (other, "play", 1, Bid(2)),
        (store, "take_back", 1),
    ]:
        getattr(writer, call)(id, *values)
        getattr(match, call)(*values)
        assert heard.get(timeout=60) == expected[-1]
    stop()
    store.end(id, "time is up")
    assert heard.empty()


def test_a_listener_first_hears_what_it_lacks(store, id):
    for amount in (1, 2):
        store.play(id, 0, Add(amount))
    store.undo(id)
    heard = {since: [] for since in (None, 0, 2, 3)}
    for since, changes in heard.items():
        store.subscribe(id, changes.append, HOST, since=since)
    steps = tuple(store.get(id).steps)
    assert heard == {None: [], 0: [(3, 0, steps)], 2: [(3, 2, ())], 3: []}
    for seat, since, error in [(0, 4, Conflict), (0, True, Conflict), (2, 0, NotFound)]:
        with pytest.raises(error):
            store.subscribe(id, print, seat, since=since)


def test_a_change_is_durable_before_it_is_announced(store, reopen, id):
    other, found = reopen(), []
    store.subscribe(id, lambda change: found.append(other.get(id).revision), 0)
    store.play(id, 0, Add(1))
    assert found == [1]


def test_a_listener_may_move_and_the_others_hear_in_order(store, id):
    heard = []
    store.subscribe(id, lambda change: change.revision == 1 and store.play(id, 1, Add(2)), 1)
    store.subscribe(id, lambda change: heard.append(change.revision), 0)
    assert store.submit(id, 0, Add(1)).revision == 1
    assert (heard, store.get(id).state.total) == ([1, 2], 3)


@pytest.mark.parametrize(
    ("cause", "error"),
    [
        (lambda store, other, restore, id: store.close(), StoreError),
        (lambda store, other, restore, id: store.delete(id), NotFound),
        (lambda store, other, restore, id: other.delete(id), NotFound),
        (lambda store, other, restore, id: restore(), Conflict),
    ],
    ids=["closed", "deleted", "deleted elsewhere", "put back to a backup"],
)
def test_a_subscription_that_ends_by_itself_says_why(cause, error, store, reopen, url, id):
    restore = backup(url)
    store.play(id, 0, Add(1))
    errors, before = queue.Queue(), set(threading.enumerate())
    store.subscribe(id, print, 0, on_error=errors.put)
    [poller] = set(threading.enumerate()) - before
    cause(store, reopen(), restore, id)
    assert isinstance(errors.get(timeout=60), error)
    until(lambda: not poller.is_alive())


def test_listeners_of_two_matches_may_each_read_the_other(store):
    ids, both, seen = [store.add(turnfold.new(Tally, 2)) for _ in "ab"], threading.Barrier(2), []
    for id, other in zip(ids, ids[::-1], strict=True):

        def listener(change, other=other):
            both.wait(60)
            seen.append(store.get(other).revision)

        store.subscribe(id, listener, 0)
    for id in ids:
        threading.Thread(target=store.play, args=(id, 0, Add(1)), daemon=True).start()
    assert until(lambda: len(seen) == 2) and seen == [1, 1]


def test_a_listener_that_deletes_the_match_takes_its_end_from_no_other(store, id):
    heard = []
    store.subscribe(id, lambda change: store.delete(id), 0)
    store.subscribe(id, heard.append, 1, on_error=heard.append)
    store.end(id, "time is up")
    until(lambda: len(heard) == 2)
    assert heard[0].steps[0].result and isinstance(heard[1], NotFound)


def test_a_match_that_leaves_memory_while_it_catches_up_keeps_its_listeners(reopen, id):
    store, other, steps, errors = reopen(cache=0), reopen(), [], []

    def listener(revision, keep, new):
        steps[keep:] = new
        if revision < 3:
            other.play(id, 1, Add(1))
            store.get(id)

    store.subscribe(id, listener, HOST, since=0, on_error=errors.append)
    assert until(lambda: len(steps) == 4) and errors == []


def test_a_listener_that_exits_ends_only_its_matchs_subscriptions(store, reopen, id):
    second, other, errors, heard = store.add(turnfold.new(Tally, 2)), reopen(), [], []
    store.subscribe(id, lambda change: sys.exit(), 0, on_error=errors.append)
    store.subscribe(second, heard.append, 0)
    other.play(id, 0, Add(1))
    assert "SystemExit" in str(until(lambda: errors)[0])
    other.play(second, 0, Add(1))
    assert until(lambda: heard)[0].revision == 1


def test_a_follower_can_be_closed(store, id):
    with contextlib.closing(store.follow(id)) as changes:
        assert next(changes).revision == 0
    assert list(changes) == []
