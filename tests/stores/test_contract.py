"""What every store does."""

import random
import weakref

import pytest

import turnfold
from tests.stores.sql import sql
from tests.stores.tally import Add, Added, Tally
from turnfold import Conflict, IllegalAction, NotFound, SaveError, StoreError
from turnfold.examples.auction import Auction, Bid
from turnfold.examples.pig import Pig, Roll
from turnfold.stores import cache

PASS = {"type": "pass"}


def same(one, other):
    return (turnfold.dumps(one), one.revision) == (turnfold.dumps(other), other.revision)


@pytest.mark.parametrize("game", turnfold.list_games())
def test_a_stored_match_equals_one_in_memory(game, store, reopen):
    names = ["Zoë 🐿", "'; DROP TABLE %s?", "Cy"][: 2 if game == "kuhn-poker" else 3]
    match = turnfold.new(game, names, seed=7, metadata={"nul": "\0"})
    id, stores, dice = store.add(match), [store, reopen()], random.Random(1)
    while match.to_act and match.revision < 30:
        seat = match.to_act[0]
        action = dice.choice(match.legal(seat))
        assert dice.choice(stores).play(id, seat, action) == match.play(seat, action)
    assert all(same(each.get(id), match) for each in [*stores, reopen()])
    turnfold.verify(reopen().get(id))


def test_any_mix_of_changes_by_two_stores_gives_what_it_gives_in_memory(store, reopen):
    match, dice = turnfold.new(Pig, 2, seed=3, options={"goal": 999}), random.Random(2)
    id, stores = store.add(match), [store, reopen(), reopen(cache=0)]
    for _ in range(60):
        if len(match.steps) > 1 and dice.random() < 0.4:
            dice.choice(stores).undo(id, revision=match.revision)
            match.undo()
        else:
            move = match.to_act[0], dice.choice(match.legal(match.to_act[0]))
            dice.choice(stores).play(id, *move, revision=match.revision)
            match.play(*move)
        assert same(dice.choice(stores).get(id), match)


def test_each_match_keeps_its_own_options_and_stacked_dice(store, reopen):
    short = store.add(turnfold.new(Pig, 2, options={"goal": 5}, outcomes={"die": [6]}))
    usual = store.add(turnfold.new(Pig, 2))
    assert store.play(short, 0, Roll()).events[0].pips == 6
    assert [reopen().get(id).game.options.goal for id in (short, usual)] == [5, 20]


def test_a_long_match_is_added_with_its_revision_and_its_redo_steps(store, reopen):
    match = turnfold.new(Tally, 2)
    for amount in range(400):
        match.play(0, Add(amount % 10))
    match.undo()
    for original in (match, turnfold.loads(turnfold.dumps(match), game=Tally)):
        id = store.add(original)
        assert same(reopen().get(id), original)
        store.play(id, 1, Add(1), revision=original.revision)
        assert reopen().get(id).revision == original.revision + 1


def test_nothing_done_to_a_copy_is_stored(store):
    match = turnfold.new(Tally, 2)
    id = store.add(match)
    match.play(0, Add(1))
    copy = store.get(id)
    copy.play(0, Add(2))
    store.play(id, 0, Add(4))
    assert (store.get(id).state.total, copy.state.total) == (4, 2)


def test_a_change_appends_one_row_and_rewrites_none(url, store, id):
    def rows():
        return sql(url, "SELECT * FROM turnfold_log ORDER BY revision")

    for change in (lambda: store.play(id, 0, Add(1)), lambda: store.undo(id)) * 2:
        before = rows()
        change()
        assert rows()[:-1] == before


def test_a_stale_revision_is_a_conflict_whichever_store_moved(store, reopen, id):
    store.get(id)
    reopen().play(id, 0, Add(1), revision=0)
    for change in (
        lambda: store.play(id, 0, Add(2), revision=0),
        lambda: store.undo(id, revision=0),
        lambda: store.take_back(id, 0, revision=0),
        lambda: store.end(id, "time", revision=0),
    ):
        with pytest.raises(Conflict, match="at revision 1, not 0"):
            change()
    assert store.get(id).state.total == 1


def test_simultaneous_moves_are_both_accepted(store, reopen):
    id = store.add(turnfold.new(Auction, 3))
    store.play(id, 0, Bid(1), revision=0)
    reopen().play(id, 1, Bid(2), revision=0)
    store.play(id, 2, Bid(3), revision=0)
    assert store.get(id).state.coins == [4, 3, 2]


def test_a_revision_from_before_an_undo_stays_stale_after_a_restart(store, reopen, id):
    store.play(id, 0, Add(1))
    store.undo(id)
    store.play(id, 0, Add(2))
    with pytest.raises(Conflict):
        reopen().play(id, 1, Add(1), revision=1)


def test_a_repeated_key_gets_the_first_answer_after_a_restart_and_an_undo(store, reopen, id):
    behind = reopen()
    behind.get(id)
    key = "é\0'%s?"
    first = store.play(id, 0, Add(1), revision=0, key=key)
    assert behind.play(id, 0, Add(1), key=key) == first
    store.undo(id)
    for each in (store, reopen()):
        assert each.play(id, 0, {"type": "add", "amount": 1}, revision=0, key=key) == first
    assert (store.get(id).revision, store.get(id).state.total) == (2, 0)


def test_a_key_belongs_to_one_match_seat_and_action(store, id):
    with pytest.raises(IllegalAction):
        store.play(id, 0, Add(10), key="k")
    store.play(id, 0, Add(1), key="k")
    with pytest.raises(Conflict, match="another action"):
        store.play(id, 0, Add(2), key="k")
    assert store.play(id, 1, Add(2), key="k").index == 2
    assert store.play(store.add(turnfold.new(Tally, 2)), 0, Add(3), key="k").action == Add(3)


def test_a_take_back_and_an_early_end_are_stored(store, reopen, id):
    store.play(id, 0, Add(1))
    with pytest.raises(IllegalAction, match="not theirs"):
        store.take_back(id, 1)
    reopen().take_back(id, 0)
    store.end(id, "Bo resigned", iter([0]))  # Its memory is stale, so this is tried twice.
    match = reopen().get(id)
    assert (match.revision, match.state.total) == (3, 0)
    assert (match.result.reason, match.result.winners) == ("Bo resigned", (0,))


def test_matches_are_listed_by_game_and_status_in_pages(store):
    ids = [store.add(turnfold.new(game, ["Ann", "Bo"])) for game in ("kuhn-poker", Tally) * 3]
    for seat in (0, 1):
        store.play(ids[2], seat, PASS)

    def listed(**filters):
        return [ids.index(summary.id) for summary in store.list(**filters)]

    assert listed(limit=4) + listed(after=ids[3]) == [0, 1, 2, 3, 4, 5]
    assert listed(game="kuhn-poker", status="active") == [0, 4]
    assert store.list(status="finished") == [
        (ids[2], "kuhn-poker", ("Ann", "Bo"), "finished", 2, ())
    ]
    store.undo(ids[2])
    assert (listed(status="finished"), store.list()[2].to_act) == ([], (1,))


def test_a_deleted_match_is_gone_for_every_store(url, store, reopen, id):
    store.play(id, 0, Add(1))
    reopen().delete(id)
    for call in (
        lambda: store.play(id, 0, Add(1)),
        lambda: store.get(id),
        lambda: store.delete(id),
    ):
        with pytest.raises(NotFound, match=id):
            call()
    assert sql(url, "SELECT * FROM turnfold_log") == store.list() == []


def test_bad_input_is_named_and_changes_nothing(store, id):
    replay = turnfold.loads(turnfold.dumps(turnfold.new("kuhn-poker", 2), seat=0))
    for error, words, call in [
        (NotFound, "no match", lambda: store.get("f" * 36)),
        (NotFound, "no match", lambda: store.get("\0' OR 1=1")),
        (NotFound, "no match", lambda: store.delete(None)),
        (NotFound, "no match", lambda: store.list(after=3)),
        (IllegalAction, "seat", lambda: store.play(id, 2, Add(1), key="k")),
        (IllegalAction, "amount", lambda: store.play(id, 0, {"type": "add", "amount": "1"})),
        (IllegalAction, "1 to 200", lambda: store.play(id, 0, Add(1), key="k" * 201)),
        (IllegalAction, "nothing to undo", lambda: store.undo(id)),
        (IllegalAction, "reason", lambda: store.end(id, "")),
        (Conflict, "not '0'", lambda: store.play(id, 0, Add(1), revision="0")),
        (Conflict, "not 9", lambda: store.follow(id, since=9)),
        (StoreError, "timeout", lambda: store.follow(id, timeout=-1)),
        (StoreError, "did you mean 'finished'", lambda: store.list(status="finish")),
        (StoreError, "limit", lambda: store.list(limit=0)),
        (StoreError, "holds matches", lambda: store.add("match")),
        (StoreError, "one viewer", lambda: store.add(replay)),
    ]:
        with pytest.raises(error, match=words):
            call()
    assert [summary.revision for summary in store.list()] == [0]


@pytest.mark.parametrize(("event", "error"), [(None, TypeError), (Added(7, 1), SaveError)])
def test_a_step_that_fails_or_would_not_load_is_not_stored(event, error, store, id, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(error):
        patch.setattr(Tally, "decide", lambda *_: [Added(0, 5), event])
        store.play(id, 0, Add(1))
    store.play(id, 0, Add(1), revision=0)
    assert store.get(id).state.total == 1


def test_a_match_whose_header_would_not_load_is_not_added(store):
    notes = {"notes": ["x" * (2**20 - 20)]}
    match = turnfold.new(Tally, 2, metadata=notes, outcomes=notes)
    with pytest.raises(SaveError, match=r"header.*2 MiB"):
        store.add(match)
    assert store.list() == []


def test_a_game_that_is_not_installed_is_named(url, id):
    with turnfold.open_store(url) as store, pytest.raises(StoreError, match="unknown game 'tally'"):
        store.get(id)


def test_only_so_many_matches_stay_in_memory_and_not_for_ever(reopen, monkeypatch):
    store = reopen(cache=2)
    held = [store._use(store.add(turnfold.new(Tally, 2)), weakref.ref) for _ in range(4)]
    assert [match() is not None for match in held] == [False, False, True, True]
    monkeypatch.setattr(cache, "IDLE_SECONDS", -1)
    store.get(store.list()[0].id)
    assert not any(match() for match in held)


def test_large_matches_have_a_limit_of_their_own(store, id, monkeypatch):
    monkeypatch.setattr(cache, "LARGE_CHARACTERS", 150_000)
    large = turnfold.new(Tally, 2, metadata={"notes": "x" * 70_000})
    held = [store._use(each, weakref.ref) for each in (id, *map(store.add, [large] * 4))]
    assert [match() is not None for match in held] == [True, False, False, True, True]


def test_a_closed_store_says_so(store, id):
    store.get(id)
    store.close()
    for call in (store.list, lambda: store.play(id, 0, Add(1))):
        with pytest.raises(StoreError, match="closed"):
            call()
