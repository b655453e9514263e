from concurrent.futures import ThreadPoolExecutor

import pytest

import turnfold
from tests.stores.tally import Add, Tally
from turnfold import HOST, SPECTATOR
from turnfold.examples.auction import Auction, Bid


@pytest.mark.parametrize("viewer", [0, 1, SPECTATOR, HOST])
def test_a_follower_hears_what_a_listener_would(viewer, store, reopen):
    match, other = turnfold.new(Auction, 2), reopen()
    id, heard = store.add(match), [(0, 0, tuple(match.log(viewer)))]
    match.subscribe(heard.append, viewer)
    with ThreadPoolExecutor() as pool:
        followed = pool.submit(list, store.follow(id, viewer, timeout=60))
        for writer, call, *values in [
            (store, "play", 0, Bid(3)),
            (other, "undo"),
            (other, "play", 1, Bid(2)),
            (store, "end", "time is up"),
        ]:
            getattr(writer, call)(id, *values)
            getattr(match, call)(*values)
        assert followed.result() == heard


def test_a_follower_resumes_from_its_revision(store, id):
    for amount in (1, 2, 3):
        store.play(id, 0, Add(amount))
    store.undo(id)
    changes = [(c.revision, c.keep, len(c.steps)) for c in store.follow(id, since=2, timeout=0)]
    assert changes == [(3, 3, 1), (4, 3, 0)]


def test_a_follower_may_hold_a_revision_from_before_the_match_was_added(store):
    match = turnfold.new(Tally, 2)
    match.play(0, Add(1))
    steps = [*match.steps]
    match.undo()
    match.play(0, Add(2))
    for _, keep, new in store.follow(store.add(match), HOST, since=1, timeout=0):
        steps[keep:] = new
    assert steps == match.steps


def test_following_ends_when_the_store_closes_or_the_match_is_deleted(store, reopen, id):
    other = reopen()
    closed, deleted = other.follow(id), store.follow(id)
    other.close()
    store.delete(id)
    assert len(list(closed)) == 1
    with pytest.raises(turnfold.NotFound):
        list(deleted)
