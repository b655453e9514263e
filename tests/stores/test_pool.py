import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.waiting import until
from turnfold.stores import tickets
from turnfold.stores.pool import Pool, Unavailable


class Connection:
    is_closed = False
    is_usable = True

    def close(self):
        self.is_closed = True


def new_pool(size, timeout=60):
    return Pool(Connection, lambda connection: connection.is_usable, size, timeout)


def borrow(pool):
    return pool.use(lambda connection: connection)


def test_threads_are_woken_in_order_and_a_busy_one_cannot_overtake(monkeypatch):
    monkeypatch.setattr(tickets, "POLL_SECONDS", 600)
    pool, served = new_pool(1, timeout=600), []

    def let_others_queue(_):
        for number in range(3):
            threads.submit(pool.use, lambda _, name: served.append(name), number)
            until(lambda number=number: len(pool._queue.tickets()) == number + 2)

    with ThreadPoolExecutor(3) as threads:
        pool.use(let_others_queue)
        pool.use(lambda _: served.append("busy"))
    assert served == [0, 1, 2, "busy"]


def test_each_connection_serves_one_call_at_a_time_and_no_more_are_opened():
    pool, line = new_pool(3), threading.Barrier(3, timeout=60)

    def hold(connection):
        line.wait()
        return connection

    with ThreadPoolExecutor(9) as threads:
        used = list(threads.map(lambda _: pool.use(hold), range(9)))
    assert [used.count(connection) for connection in set(used)] == [3, 3, 3]


def test_a_call_that_gives_up_waiting_leaves_the_queue():
    pool = new_pool(1, timeout=0.01)
    with pytest.raises(Unavailable, match=r"stayed busy for 0\.01 s"):
        pool.use(lambda _: borrow(pool))
    assert borrow(pool)


def test_a_connection_is_kept_until_it_cannot_be_reset():
    pool = new_pool(2)
    first = borrow(pool)
    assert borrow(pool) is first
    first.is_usable = False
    assert borrow(pool) is not first and first.is_closed


def test_closing_lets_a_call_under_way_finish():
    pool = new_pool(2)

    def close_meanwhile(busy):
        idle = borrow(pool)
        pool.close()
        assert (idle.is_closed, busy.is_closed) == (True, False)
        return busy

    assert pool.use(close_meanwhile).is_closed
    with pytest.raises(Unavailable, match="closed"):
        borrow(pool)
