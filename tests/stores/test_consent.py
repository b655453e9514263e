"""Undo by consent."""

import pytest

import turnfold
from tests.stores.bazaar import Bazaar, Say, Wait
from turnfold import Conflict, IllegalAction


def started(store, moves=3, **settings):
    id = store.add(turnfold.new(Bazaar, 3), **{"undo": True, **settings})
    for seat in range(moves):
        store.play(id, seat % 3, Wait())
    return id


def test_it_takes_every_other_person_and_outlasts_talk_and_a_restart(store, reopen):
    id, heard = started(store), []
    store.subscribe(id, heard.append, 1)
    assert store.ask_undo(id, 0) == store.ask_undo(id, 0) == 3
    with pytest.raises(Conflict, match="seat 0 has asked"):
        store.ask_undo(id, 1)
    store.play(id, 0, Say("Please?"))
    assert reopen().answer_undo(id, 1, True) == store.answer_undo(id, 0, True) == 4
    assert reopen().room(id).undo_request == (0, 0, (2,))
    assert store.answer_undo(id, 2, True) == 5
    room = reopen().room(id)
    assert (len(room.match.steps), room.undo_request, heard[-1]) == (1, None, (5, 1, ()))


def test_an_answer_may_name_the_request_that_it_is_for(store):
    store.ask_undo(id := started(store), 2)
    store.answer_undo(id, 2, False)
    store.ask_undo(id, 0)
    with pytest.raises(Conflict, match="back to step 0, not 2"):
        store.answer_undo(id, 1, True, to=2)
    store.answer_undo(id, 1, True, to=0)
    assert store.room(id).undo_request.waiting_for == (2,)


def test_bots_always_agree_so_it_goes_back_past_their_replies(store):
    id = started(store, 6, bots={1: "random", 2: "random"})
    store.ask_undo(id, 0)
    assert (len(store.get(id).steps), store.get(id).to_act) == (4, (0,))


@pytest.mark.parametrize(
    "ending",
    [
        lambda store, id: store.answer_undo(id, 2, False),
        lambda store, id: store.answer_undo(id, 0, False),
        lambda store, id: store.play(id, 0, Wait()),
        lambda store, id: store.take_back(id, 2),
        lambda store, id: store.set_seat(id, 2, bot="random"),
        lambda store, id: store.end(id, "closed"),
    ],
    ids=["refused", "withdrawn", "a move", "a take-back", "a new occupant", "the end"],
)
@pytest.mark.parametrize("url", ["sqlite", "postgresql"], indirect=True)
def test_a_request_lapses(ending, store):
    store.ask_undo(id := started(store), 0)
    ending(store, id)
    with pytest.raises(Conflict, match="no undo is asked for"):
        store.answer_undo(id, 1, True)


def test_where_it_is_barred(store):
    plain, fresh, ended, reseated = (
        started(store, undo=False),
        *(started(store, n) for n in (0, 3, 3)),
    )
    store.end(ended, "closed")
    store.undo(ended)
    store.set_seat(reseated, 1, user="cy")
    reasons = {plain: "not made with undo", fresh: "no move", ended: "ended", reseated: "of seat"}
    for id, words in reasons.items():
        with pytest.raises(IllegalAction, match=words):
            store.ask_undo(id, 0)
    store.play(reseated, 0, Wait())
    assert store.room(reseated).why_not_undo(0) is None
