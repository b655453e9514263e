"""Ctrl-C between any two lines of a change, above the database, loses and leaks nothing."""

import itertools
import queue
import threading

import pytest

import turnfold
from tests.core.interrupting import interrupt
from tests.stores.tally import Add, Tally
from tests.waiting import until

CALLS = {
    "play": lambda store, id: store.play(id, 0, Add(2), key="k"),
    "undo": lambda store, id: store.undo(id),
    "end": lambda store, id: store.end(id, "time is up"),
}
FILES = ("store.py", "stored_match.py", "cache.py", "match.py", "listeners.py")


def is_watched(frame):
    return frame.f_code.co_filename.endswith(FILES)


def in_another_thread(call, *values):
    """A lock that was left held would stop it."""
    answer = queue.Queue()
    threading.Thread(target=lambda: answer.put(call(*values)), daemon=True).start()
    return answer.get(timeout=30)


@pytest.mark.parametrize("name", CALLS)
def test_a_stored_match_is_never_torn(name, monkeypatch):
    def facts(match):
        return match.revision, turnfold.dumps(match), match.state, match.to_act

    monkeypatch.setattr("turnfold.stores.subscriptions.POLL_SECONDS", 0.002)
    call, url, met = CALLS[name], "sqlite:///:memory:", set()
    with turnfold.open_store(url, games=[Tally]) as store:

        def start():
            id = store.add(turnfold.new(Tally, 2, seed=1))
            store.play(id, 1, Add(1))
            return id

        before, after = start(), start()
        call(store, after)
        sound = [facts(store.get(id)) for id in (before, after)]
        for nth in itertools.count(1):
            id, heard = start(), []
            stop = store.subscribe(id, heard.append, 0)
            if not interrupt(lambda: call(store, id), nth, is_watched):  # noqa: B023
                break
            is_made = sound.index(facts(in_another_thread(store.get, id)))
            if name == "play" or not is_made:
                call(store, id)
            assert facts(store.get(id)) == sound[1]
            until(lambda: heard and heard[-1].revision == 2)  # noqa: B023
            met.add(is_made)
            stop()
    assert met == {0, 1}
