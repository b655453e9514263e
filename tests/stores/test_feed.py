"""A reader that keeps its position misses no change, and sees none twice."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import turnfold
from tests.sizes import size
from tests.stores.sql import connect, sql
from tests.stores.tally import Add, Tally
from tests.waiting import until
from turnfold import IllegalAction, Result, StoreError
from turnfold.stores import feed


def test_each_change_is_a_record_that_outlives_its_match(store, reopen, clock):
    id, start = store.add(turnfold.new(Tally, 2)), clock.now
    clock.advance(1)
    for _ in range(2):
        store.play(id, 0, Add(1), key="once")
    with pytest.raises(IllegalAction):
        store.play(id, 0, Add(99))
    store.take_back(id, 0)
    store.set_seat(id, 1, user="bo")
    store.resign(id, 0)
    store.delete(id)
    records = reopen().changes()
    assert [(each.id, each.revision) for each in records] == [(id, n) for n in (0, 1, 2, 2, 3)]
    assert (records[0].to_act, records[0].result, records[0].at) == ((0, 1), None, start)
    last = records[-1]
    assert (last.to_act, last.at) == ((), clock.now)
    assert last.result == Result([0, 0], [1], "Seat 0 resigned")
    assert store.changes(records[1].position, limit=2) == records[2:4]
    assert store.changes(last.position) == []


def test_old_records_can_be_removed_as_the_docs_say(url, store, id):
    store.play(id, 0, Add(1))
    last = store.changes()[-1].position
    sql(url, f"DELETE FROM turnfold_feed WHERE position < {last}")
    store.play(id, 0, Add(1))
    assert [each.revision for each in store.changes(last)] == [2]


@pytest.mark.parametrize("url", ["postgresql"], indirect=True)
def test_a_write_that_began_first_and_commits_last_is_not_missed(url, store, reopen):
    slow, quick = (store.add(turnfold.new(Tally, 2)) for _ in range(2))
    position = store.changes()[-1].position
    sql(
        url,
        "CREATE TABLE gate ()",
        "CREATE FUNCTION pause() RETURNS trigger LANGUAGE plpgsql AS "
        "$$ BEGIN LOCK gate IN SHARE MODE; RETURN NEW; END $$",
        "CREATE TRIGGER pause AFTER INSERT ON turnfold_feed FOR EACH ROW "
        f"WHEN (NEW.match_id = '{slow}') EXECUTE FUNCTION pause()",
    )
    with ThreadPoolExecutor() as pool, connect(url) as other, other.transaction():
        other.execute("LOCK gate")
        pool.submit(reopen(timeout=60).play, slow, 0, Add(1))
        until(lambda: other.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchall())
        store.play(quick, 0, Add(1))
        [first] = store.changes(position)
    [second] = store.changes(first.position)
    assert (first.id, second.id) == (quick, slow)


def test_readers_agree_and_miss_nothing_while_writers_race(store, reopen):
    moves, ids = size(10, full=100), [store.add(turnfold.new(Tally, 2)) for _ in range(3)]

    def write(own, id):
        for _ in range(moves):
            own.play(id, 0, Add(1))

    def read(own):
        seen = []
        while True:
            is_last = all(writer.done() for writer in writers)
            seen += (page := own.changes(seen[-1].position if seen else 0, limit=7))
            if is_last and not page:
                return seen

    stores = [reopen(timeout=60) for _ in range(4)]
    with ThreadPoolExecutor(8) as pool:
        writers = [pool.submit(write, own, id) for own in stores[:2] for id in ids]
        one, other = pool.map(read, stores[2:])
    assert [writer.result() for writer in writers] and one == other
    for id in ids:
        assert [each.revision for each in one if each.id == id] == [*range(2 * moves + 1)]
    assert sorted({each.position for each in one}) == [each.position for each in one]


@pytest.mark.parametrize("url", ["postgresql"], indirect=True)
def test_a_page_is_full_whenever_there_are_enough_records(url, store, id):
    count, copies = 2 * feed._BATCH + 5, "match_id, revision, to_act, changed_at"
    sql(
        url,
        f"INSERT INTO turnfold_feed ({copies}) "
        f"SELECT {copies} FROM turnfold_feed, generate_series(1, {count})",
    )
    assert len(store.changes(limit=count)) == count


@pytest.mark.parametrize("url", ["memory"], indirect=True)
def test_a_bad_position_or_limit_is_named(store):
    for name, value in [("after", -1), ("after", "0"), ("after", None), ("limit", 0)]:
        with pytest.raises(StoreError, match=f"{name} is a"):
            store.changes(**{name: value})
