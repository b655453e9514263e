"""SQLite's writers share commits."""

import queue
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from tests.waiting import until
from turnfold import StoreError
from turnfold.stores.group_commit import GroupCommit


class Disk:
    """Each commit waits to be told its outcome."""

    def __init__(self, pool, timeout=60):
        self.groups, self.outcomes = queue.Queue(), queue.Queue()
        self._pool, self._commits = pool, GroupCommit(timeout)
        self.first = self._pool.submit(self.write_here, "first")
        assert self.groups.get(timeout=60) == ["first"]

    def write(self, name):
        write = self._pool.submit(self.write_here, name)
        until(lambda: self.is_queued(name) or write.done())
        return write

    def write_here(self, name):
        return self._commits.write(name, self._commit)

    def is_queued(self, name):
        return any(write.statements == name for write in self._commits._queue.tickets())

    def _commit(self, group):
        self.groups.put(group)
        if isinstance(outcome := self.outcomes.get(timeout=60), BaseException):
            raise outcome
        return outcome


@pytest.fixture
def pool():
    with ThreadPoolExecutor(4) as pool:
        yield pool


def test_writes_that_arrive_during_a_commit_share_the_next_and_wait_for_it(pool):
    disk = Disk(pool)
    writes = [disk.write("a"), disk.write("b")]
    disk.outcomes.put([True])
    assert (disk.first.result(), disk.groups.get(timeout=60)) == (True, ["a", "b"])
    assert not any(write.done() for write in writes)
    disk.outcomes.put([False, True])
    assert [write.result() for write in writes] == [False, True]


@pytest.mark.parametrize("fault", [StoreError("the disk is full"), KeyboardInterrupt()])
def test_a_commit_that_fails_is_told_to_all_in_it_and_holds_up_no_other(fault, pool):
    disk = Disk(pool)
    leader, follower = disk.write("a"), disk.write("b")
    disk.outcomes.put([True])
    disk.groups.get(timeout=60)
    later = disk.write("c")
    disk.outcomes.put(fault)
    disk.outcomes.put([True])
    assert (type(leader.exception()), type(follower.exception())) == (type(fault), StoreError)
    assert later.result() is True


def test_a_write_that_gives_up_waiting_is_never_made(pool):
    disk = Disk(pool, timeout=0.02)
    assert disk.write("late").result() is None
    disk.outcomes.put([True])
    assert disk.first.result() and disk.groups.empty()


def test_a_write_that_is_being_committed_waits_past_its_timeout(pool):
    disk = Disk(pool)
    leader = disk.write("a")
    disk._commits._timeout = 0.2
    follower = disk.write("b")
    disk.outcomes.put([True])
    group = disk.groups.get(timeout=60)
    wait([follower], timeout=0.25)
    disk.outcomes.put([True] * len(group))
    assert (leader.result(), follower.result()) == (True, True if "b" in group else None)


@pytest.mark.parametrize(
    ("earlier", "groups"), [([], [["main"], ["later"]]), (["a"], [["a", "later"], ["main"]])]
)
def test_the_main_thread_shares_no_commit_since_signals_interrupt_it(earlier, groups, pool):
    disk = Disk(pool)
    for name in earlier:
        disk.write(name)

    def queue_behind_it():
        until(lambda: disk.is_queued("main"))
        disk.write("later")
        for group in [["first"], *groups]:
            disk.outcomes.put([True] * len(group))

    pool.submit(queue_behind_it)
    assert disk.write_here("main")
    assert [disk.groups.get(timeout=60) for _ in groups] == groups
