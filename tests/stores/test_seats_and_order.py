"""Who holds each seat, and the order of a listing."""

import secrets
import time

import numpy as np
import pytest

import turnfold
from tests.stores.sql import sql
from tests.stores.tally import Add, Tally
from turnfold import Conflict, SetupError

TOKEN = secrets.token_urlsafe()


def test_a_token_and_a_bot_are_kept_with_the_match(store, reopen, url, id):
    seated, other = (
        store.add(turnfold.new(Tally, 2), bots={1: "random"}, tokens={0: TOKEN}),
        reopen(),
    )
    assert [*map(other.room(seated).seat_of, (TOKEN, TOKEN[1:], ""))] == [0, None, None]
    assert other.room(id).seat_of(TOKEN) is None
    assert [each.bot for each in other.room(id).seats] == [None, None]
    assert [each.bot for each in other.room(seated).seats] == [None, "random"]
    assert other.waiting_for_bots() == {seated: 0}
    assert TOKEN not in str(sql(url, "SELECT * FROM turnfold_rooms"))
    store.end(seated, "time is up")
    assert other.waiting_for_bots() == {}


@pytest.mark.parametrize(
    ("seats", "words"),
    [
        ({"tokens": {0: "1234"}}, "at least 22 characters"),
        ({"tokens": {0: TOKEN, 1: TOKEN}}, "the same token"),
        ({"tokens": [TOKEN]}, "a dict by seat"),
        ({"tokens": {0: TOKEN}, "bots": {0: "random"}}, "both a bot and a token"),
        ({"bots": {2: "random"}}, "no seat 2"),
        ({"bots": {0: None}}, "must be printable text"),
    ],
)
def test_seats_that_do_not_fit_add_nothing(seats, words):
    with turnfold.open_store("sqlite:///:memory:") as store:
        with pytest.raises(SetupError, match=words) as caught:
            store.add(turnfold.new(Tally, 2), **seats)
        assert store.list() == [] and TOKEN not in str(caught.value)


def test_a_listing_is_in_order_though_the_clock_stands_still_or_goes_back(
    store, reopen, monkeypatch
):
    stores, now = [store, reopen()], time.time_ns()
    ids = []
    for at in range(10):
        monkeypatch.setattr(time, "time_ns", lambda at=at: now - at // 5 * 10**9)
        ids.append(stores[at % 2].add(turnfold.new(Tally, 2)))
    assert [summary.id for summary in store.list(limit=np.int64(10))] == ids


def test_several_steps_are_undone_as_one_change_and_an_end_may_have_scores(store, reopen, id):
    for seat in (0, 1, 0):
        store.play(id, np.int64(seat), Add(1), key=f"move {store.get(id).revision}")
    with pytest.raises(Conflict):
        store.undo(id, to=1, revision=2)
    store.undo(id, to=store.get(id).last_decision(1), revision=3.0)
    match = reopen().get(id)
    assert (match.revision, match.state.total, len(match.redo_steps)) == (4, 1, 2)
    assert store.submit(id, 1, Add(1), key="move 1").revision == 2
    store.end(id, "time is up", iter([1]), scores=iter([1, 2.5]))
    assert reopen().get(id).result == turnfold.Result((1, 2.5), (1,), "time is up")
