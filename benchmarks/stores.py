"""Durable moves a second on SQLite, against the `eventsourcing` package.

Both use a file in the same folder, with a write-ahead log and `synchronous = FULL`, which is
checked, and commit once a move. Both play the small card game in `peers`, and store a new match
every 52 moves, which is timed but not counted.

What differs: turnfold finds the match by its id, checks the move against the rules, and
stores its events in one row. The peer's aggregate stays in the caller's hands, checks nothing, and
stores one event a move. A turnfold caller must know the legal moves, so the matches are played out
beforehand and sent again. On a slow disk both mostly wait for the sync, and the ratio nears 1.

The other rows time a page of 20 from `list` with 50,000 matches stored, against one with 500. A
tenth are one user's. Fifty of those, evenly spread, are active, and half of them wait for the user.
Set `TURNFOLD_BENCHMARK_STORES` to the URLs of two empty databases, with a space between, to time
those in place of SQLite.
"""

import itertools
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime
from functools import partial

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

import turnfold
from benchmarks.harness import Row, rates
from benchmarks.peers.higher import Higher

WAL_AND_FULL = ["wal", 2]
PRAGMAS = ("PRAGMA journal_mode", "PRAGMA synchronous")


class Table(Aggregate):
    def __init__(self, deck):
        self.hands, self.deck = [deck[0:10:2], deck[1:10:2]], deck[10:]
        self.scores, self.last = [0, 0], 0

    @event("Laid")
    def lay(self, seat, card):
        self.hands[seat].remove(card)
        self.scores[seat] += card > self.last
        self.last = card
        if self.deck:
            self.hands[seat].append(self.deck.pop(0))


def run():
    matches = [_played(seed) for seed in range(20)]
    with tempfile.TemporaryDirectory() as folder:
        settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": f"{folder}/peer"}
        app = Application(env=settings)
        with turnfold.open_store(f"sqlite:///{folder}/ours") as store:
            _check_durability(store, app)
            ours, peer = rates(_ours(store, matches), _peer(app, matches), rounds=61, seconds=0.1)
        app.close()
    yield Row("durable moves on SQLite", ours, "moves/s", peer, "eventsourcing", at_least=1)
    yield from _listing()


def _listing():
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        urls = os.environ.get("TURNFOLD_BENCHMARK_STORES", "").split()
        urls = urls or [f"sqlite:///{folder}/{name}" for name in ("large", "small")]
        stores = [stack.enter_context(turnfold.open_store(url)) for url in urls]
        asks = [_filled(store, count) for store, count in zip(stores, (50_000, 500), strict=True)]
        for name in asks[0]:
            jobs = [
                partial(_page, store, ask[name]) for store, ask in zip(stores, asks, strict=True)
            ]
            large, small = (1000 / rate for rate in rates(*jobs, rounds=11))
            yield Row(f"a page of {name}, 50,000 stored", large, "ms", small, "500", at_most=2)


def _filled(store, count):
    """The filters to time. Each finds a full page, and some have to pass over many matches."""
    active, finished = (turnfold.new("kuhn-poker", 2, seed=1) for _ in range(2))
    finished.end("closed")
    times, spacing = [], count // 50

    def add(number):
        users = ["ann", f"user {number}"][:: 1 if number // spacing % 2 else -1]
        is_active = number % spacing == 0
        store.add(active if is_active else finished, users=users if number % 10 == 0 else None)

    with ThreadPoolExecutor(32) as pool:
        for numbers in (range(25), range(25, count // 2), range(count // 2, count)):
            list(pool.map(add, numbers))
            times.append(datetime.now(UTC))
    middle = store.list(limit=count // 2)[-1].id
    return {
        "a user's matches": {"user": "ann", "after": middle},
        "a user's active matches": {"user": "ann", "status": "active"},
        "those that wait for a user": {"waiting_for": "ann"},
        "idle matches, of few": {"idle_since": times[0]},
        "idle matches, of half": {"idle_since": times[1]},
        "idle active matches": {"idle_since": times[2], "status": "active"},
    }


def _page(store, filters):
    assert len(store.list(**filters, limit=20)) == 20
    return 1


def _played(seed):
    match = turnfold.new(Higher, 2, seed=seed)
    deck = turnfold.to_data(match.steps[0].events[0].cards)
    for seat in (0, 1) * 26:
        match.play(seat, match.legal(seat)[0])
    return seed, deck, [(step.seat, turnfold.to_data(step.action)) for step in match.steps[1:]]


def _ours(store, matches):
    turns = itertools.cycle(matches)

    def job():
        seed, _, moves = next(turns)
        id = store.add(turnfold.new(Higher, 2, seed=seed))
        for revision, (seat, action) in enumerate(moves):
            store.play(id, seat, action, revision=revision)
        return len(moves)

    return job


def _peer(app, matches):
    turns = itertools.cycle(matches)

    def job():
        _, deck, moves = next(turns)
        table = Table(deck)
        app.save(table)
        for seat, action in moves:
            table.lay(seat, action["card"])
            app.save(table)
        return len(moves)

    return job


def _check_durability(store, app):
    ours = [store._queries.database.read(pragma)[0][0] for pragma in PRAGMAS]
    peer = []
    with app.recorder.datastore.transaction(commit=False) as cursor:
        for pragma in PRAGMAS:
            cursor.execute(pragma)
            peer.append(cursor.fetchone()[0])
    assert ours == peer == WAL_AND_FULL, (ours, peer)
