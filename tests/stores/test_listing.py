"""Lists by user, by whose turn it is and by age."""

import copy
import itertools
import pickle
import random
from datetime import datetime

import pytest

import turnfold
from tests.stores.bazaar import Bazaar, Say, Wait
from tests.stores.sql import sql
from tests.stores.tally import Tally
from turnfold import Result, StoreError


def test_a_summary_has_more_attributes_and_is_still_its_six_fields(store, reopen, clock):
    match = turnfold.new(Tally, ["Ann", "Bo"], metadata={"club": [3]})
    id, made = store.add(match, users=["ann", None]), clock.now
    clock.advance(5)
    store.resign(id, 1)
    [summary] = reopen().list()
    six = (id, "tally", ("Ann", "Bo"), "finished", 1, ())
    assert (summary, hash(summary), [*summary]) == (six, hash(six), [*six])
    assert summary == turnfold.Summary(*six) and "ann" not in repr(summary)
    for each in (
        summary,
        store.room(id).summary,
        copy.copy(summary),
        pickle.loads(pickle.dumps(summary)),
    ):
        assert vars(each) == {
            "result": Result([0, 0], [0], "Bo resigned"),
            "metadata": {"club": [3]},
            "users": ("ann", None),
            "forfeited": (),
            "created_at": made,
            "updated_at": clock.now,
        }


@pytest.mark.parametrize("url", ["sqlite", "postgresql"], indirect=True)
def test_every_mix_of_filters_pages_through_what_a_plain_search_finds(store, clock):
    dice, idle_at = random.Random(1), {}
    for _ in range(24):
        match = turnfold.new(dice.choice([Bazaar, Tally]), 2)
        idle_at[store.add(match, users=dice.sample(["ann", "bo", None], 2))] = clock.now
    middle = clock.after(3)
    for id in dice.sample([*idle_at], 12):
        clock.advance(1)
        idle_at[id] = clock.now
        if dice.random() < 0.5:
            store.resign(id, 0)
        else:
            store.play(id, 0, store.get(id).legal(0)[0])
    tests = {
        "game": ("tally", lambda it: it.game == "tally"),
        "status": ("active", lambda it: it.result is None),
        "user": ("ann", lambda it: "ann" in it.users),
        "waiting_for": ("bo", lambda it: any(it.users[seat] == "bo" for seat in it.to_act)),
        "idle_since": (middle, lambda it: idle_at[it.id] <= middle),
    }
    everything = store.list()
    for names in (it for count in range(6) for it in itertools.combinations(tests, count)):
        expected = [it for it in everything if all(tests[name][1](it) for name in names)]
        for limit in (1, 5) if "idle_since" in names else (5,):  # With 1, many count as idle.
            found, filters = [], {name: tests[name][0] for name in names}
            while page := store.list(**filters, after=found[-1].id if found else None, limit=limit):
                found += page
            assert store.list(**filters, newest_first=True, limit=limit) == expected[::-1][:limit]
            assert found == expected and (found or len(names) > 3), names
    assert store.list(waiting_for="bo", status="finished") == []


def test_an_optional_action_leaves_a_match_idle(store, clock):
    id, start = store.add(turnfold.new(Bazaar, 2)), clock.now
    clock.advance(5)
    store.play(id, 1, Say("Well?"))
    store.take_back(id, 1)
    assert [each.updated_at for each in store.list(idle_since=start)] == [clock.now]
    store.play(id, 0, Wait())
    assert store.list(idle_since=start) == []


def test_a_list_loads_no_match(url, store, reopen):
    id = store.add(turnfold.new(Tally, 2), users=["ann", None])
    sql(url, "UPDATE turnfold_log SET step = '?'", "UPDATE turnfold_matches SET header = '?'")
    assert reopen().list(waiting_for="ann") == [reopen().summary(id)]
    with pytest.raises(turnfold.NotFound):
        store.summary("0" * 36)


@pytest.mark.parametrize("url", ["sqlite"], indirect=True)
def test_the_work_for_a_page_does_not_grow_with_the_store(url, store, database, clock):
    def instructions(**filters):
        count = itertools.count()
        database.use(lambda it: it.set_progress_handler(lambda: next(count) and 0, 1))
        assert len(store.list(**filters, limit=2)) == 2
        return next(count)

    def add(count, **seats):
        return [store.add(turnfold.new(Tally, 2), **seats) for _ in range(count)]

    database.read("PRAGMA synchronous = OFF")
    costs = []
    for count in (25, 250):
        for id in add(count, users=["ann", "bo"]):
            store.resign(id, 0)
        wanted, old = add(2, users=["ann", "cy"]), clock.now
        asks = [{"user": "cy"}, {"user": "ann", "status": "active"}, {"waiting_for": "ann"}]
        asks += [{"user": "ann", "newest_first": True}, {"newest_first": True}]
        asks += [{"idle_since": old}, {"idle_since": old, "status": "active"}]
        costs.append([instructions(**each) for each in asks])
        for id in wanted:
            store.delete(id)
    assert all(large <= 1.1 * small for small, large in zip(*costs, strict=True)), costs


@pytest.mark.parametrize("url", ["memory"], indirect=True)
def test_a_bad_filter_is_named(store):
    for filters, words in [
        ({"user": 7}, "a user is text"),
        ({"waiting_for": ""}, "a user is text"),
        ({"idle_since": datetime.min}, "with a time zone"),
        ({"idle_since": 1700000000}, "with a time zone"),
    ]:
        with pytest.raises(StoreError, match=words):
            store.list(**filters)
