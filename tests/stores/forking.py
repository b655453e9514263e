"""Programs that fork with a store open. `python -m tests.stores.forking NAME URL` runs one."""

import gc
import os
import queue
import signal
import sys
import threading
import warnings

import turnfold
from tests.stores.tally import Add, Tally
from tests.stores.writers import fork
from turnfold import StoreError


def opened(url):
    return turnfold.open_store(url, games=[Tally], timeout=30)


def join(child):
    assert os.waitpid(child, 0)[1] == 0


def refusal(call, *arguments):
    try:
        call(*arguments)
    except StoreError as error:
        return str(error)
    return ""


def outlive_the_parents_store(url):
    """The worker's moves come before and after its parent's store goes, and it never closes."""

    def scenario(case):
        parent_does, child_does, is_nested = case
        stores = [opened(url)]
        id = stores[0].add(turnfold.new(Tally, 2))
        (await_child, tell_parent), (await_parent, tell_child) = os.pipe(), os.pipe()

        def worker(is_nested):
            own = opened(url)
            own.get(id)
            if is_nested:
                join(fork(worker, False))
                return
            own.play(id, 0, Add(1))
            child_does(stores)
            os.write(tell_parent, b".")
            os.read(await_parent, 1)
            own.play(id, 0, Add(1))

        child = fork(worker, is_nested)
        os.close(tell_parent)
        os.read(await_child, 1)
        try:
            stores[0].play(id, 1, Add(1))
            parent_does(stores)
        finally:
            os.write(tell_child, b".")
        join(child)
        with opened(url) as store:
            assert store.get(id).state.total == 3

    def keep(stores):
        pass

    def close(stores):
        stores[0].close()

    def drop(stores):
        stores.clear()
        gc.collect()

    gc.freeze()  # So that collecting is quick.
    for case in [(close, keep, False), (drop, close, False), (close, drop, True)]:
        join(fork(scenario, case))


def outlive_the_parent(url):
    store = opened(url)
    id = store.add(turnfold.new(Tally, 2))
    (await_child, tell_parent), (await_exit, parent_lives) = os.pipe(), os.pipe()

    def daemon(_):
        os.close(parent_lives)
        own = opened(url)
        own.play(id, 0, Add(1))
        os.close(tell_parent)
        os.read(await_exit, 1)
        own.play(id, 0, Add(1))

    fork(daemon, None)
    os.close(tell_parent)
    os.read(await_child, 1)


def fork_among_busy_threads(url):
    store, is_over = opened(url), threading.Event()
    *busy, forked = [store.add(turnfold.new(Tally, 2)) for _ in range(4)]
    database, played = store._queries.database, dict.fromkeys(busy, 0)

    def play(id):
        while not is_over.wait(0.0005):
            played[id] = store.play(id, 0, Add(1)).index
            store.list()

    def worker(_):
        assert "cannot cross a fork" in refusal(database.read, "SELECT 1")
        assert "cannot cross a fork" in refusal(store.delete, forked)
        database.close()
        with opened(url) as own:
            own.play(
                own.add(turnfold.new(Tally, 2)) if database.is_in_memory else forked, 0, Add(1)
            )

    threads = [threading.Thread(target=play, args=[id]) for id in busy]
    for thread in threads:
        thread.start()
    try:
        for _ in range(5):
            join(fork(worker, None))
    finally:
        is_over.set()
        for thread in threads:
            thread.join()
    assert {id: store.get(id).revision for id in busy} == played
    assert store.get(forked).revision == (0 if database.is_in_memory else 5)


def fork_while_a_thread_fills_a_cache(url):
    """The thread is stopped within each value that a first move computes, in turn."""
    store, paused, resume = opened(url), queue.SimpleQueue(), queue.SimpleQueue()
    id = store.add(turnfold.new(Tally, 2))

    def pause_in_caches(frame, *_):
        if frame.f_back and frame.f_back.f_code.co_name == "__get__":
            paused.put(True)
            resume.get()

    def play():
        sys.settrace(pause_in_caches)
        store.play(id, 0, Add(1))
        paused.put(False)

    def worker(_):
        signal.alarm(20)
        with opened(url) as own:
            own.play(own.add(turnfold.new(Tally, 2)), 0, Add(1))

    threading.Thread(target=play, daemon=True).start()
    forks = 0
    while paused.get():
        join(fork(worker, None))
        forks += 1
        resume.put(None)
    assert forks


def keep_the_parents_connection(url):
    """The child ends as a program does, so that all its objects are finalized."""
    for is_closed in (True, False):
        store = opened(url)
        backend = store._queries.database.read("SELECT pg_backend_pid()")
        if not (child := os.fork()):
            if is_closed:
                store.close()
            sys.exit()
        join(child)
        assert store._queries.database.read("SELECT pg_backend_pid()") == backend


def fork_with_the_file_open(url):
    """A signal's handler may fork in the middle of a call, which cannot be waited for."""

    def worker(_):
        store.close()
        assert "forked while the file was open" in refusal(opened, url)
        opened(f"{url}.other").close()

    with opened(url) as store:
        store._queries.database.use(lambda _: join(fork(worker, None)))
        assert store.list() == []


if __name__ == "__main__":
    warnings.filterwarnings("ignore", "This process .* is multi-threaded", DeprecationWarning)
    globals()[sys.argv[1]](sys.argv[2])
