"""Loading a save, against `eventsourcing`; and how the cost grows with a match's length.

Our job is `loads(data).state` from bytes in memory: it checks every checksum, decodes strictly,
builds the steps and folds them. Nothing is kept from one load to the next. The peer's job is
`repository.get` on an in-memory application with no cache or snapshot, for aggregates of as many
events. Those have explicit event classes, which is its quicker style, with three small fields and
a one-line `apply`. Its events also carry an id, a version and a time, which ours need not.

The ordinary matches are random ones of Crispy Critters. The long match is of a ledger game whose
payments are drawn from a million amounts, so that hardly any two are alike.

Growth is the cost at 100,000 steps over that at 10,000: the least processor time of five runs, in
which the two lengths take turns, and the peak of traced memory in a run of its own.

A refusal is the processor time that `loads` takes on the worst of the tests' oversized saves.
"""

import gc
import random
import time
import tracemalloc
from collections import deque
from functools import partial

from attrs import define, frozen
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate

import turnfold
from benchmarks.harness import Row, rates
from tests.saves.oversized import CASES
from turnfold import Action, Event, Game, Result, Seat

SHORT, LONG = 10_000, 100_000
GOODS = ("wool", "grain", "ore", "brick", "timber")


@define
class Books:
    coins: list[int]
    turn: Seat = 0


@frozen
class Buy(Action):
    good: str


@frozen
class Paid(Event):
    seat: Seat
    amount: int
    good: str

    def apply(self, books):
        books.coins[self.seat] -= self.amount


@frozen
class TurnPassed(Event):
    seat: Seat

    def apply(self, books):
        books.turn = self.seat


class Ledger(Game[Books]):
    name = "ledger"
    players = (3,)

    def empty(self, players):
        return Books([0] * players)

    def setup(self, books, rng):
        return ()

    def to_act(self, books):
        return (books.turn,)

    def legal(self, books, seat):
        return map(Buy, GOODS)

    def decide(self, books, seat, action, rng):
        yield Paid(seat, rng.roll(1_000_000), action.good)
        yield TurnPassed((seat + 1) % 3)

    def result(self, books):
        return Result.highest(books.coins)


class Account(Aggregate):
    def __init__(self):
        self.coins = [0, 0, 0]

    class Paid(Aggregate.Event):
        seat: int
        amount: int
        good: str

        def apply(self, account):
            account.coins[self.seat] -= self.amount


def run():
    ordinary = [played("crispy-critters", seed) for seed in range(20)]
    yield from loading("Crispy Critters", ordinary, None)
    yield from loading("10,000 steps", [played(Ledger, 0, SHORT)], Ledger)
    slowest, case = max((refusal(make()), case) for case, (make, _) in CASES.items())
    yield Row("refuse an oversized save", slowest, "seconds", at_most=1, note=case)
    short, long = jobs(SHORT), jobs(LONG)
    for work in short:
        pair = long[work], short[work]
        times = map(min, zip(*[[*map(seconds, pair)] for _ in range(5)], strict=True))
        costs = ("time", "s", times), ("memory", "bytes", map(peak, pair))
        for what, unit, (ours, peer) in costs:
            title = f"{work}, 100,000 steps: {what}"
            yield Row(title, ours, unit, peer, "10,000 steps", at_most=13)


def played(game, seed, steps=LONG):
    match, chooser = turnfold.new(game, 3, seed=seed), random.Random(seed)
    while match.to_act and match.revision < steps:
        seat = match.to_act[0]
        match.play(seat, chooser.choice(match.legal(seat)))
    return match


def loading(work, matches, game):
    binary, text = ([turnfold.dumps(it, form) for it in matches] for form in ("binary", "json"))
    counts = [sum(len(step.events) for step in match.steps) for match in matches]
    application = Application()
    ids = [stored_account(application, count) for count in counts]

    def ours(saves):
        for data in saves:
            assert turnfold.loads(data, game=game).state is not None
        return sum(counts)

    def peers():
        return sum(application.repository.get(each).version for each in ids)

    rate, json_rate, peer_rate = rates(partial(ours, binary), partial(ours, text), peers)
    yield Row(f"load a binary save: {work}", rate, "events/s", peer_rate, "eventsourcing", 10)
    times = 1e6 / json_rate, "microseconds an event", 1e6 / rate
    yield Row(f"load a JSON save: {work}", *times, "binary", at_most=2.5)


def stored_account(application, events):
    account, chooser = Account(), random.Random(events)
    for at in range(events - 1):  # Its creation is an event too.
        amount, good = chooser.randrange(1_000_000), chooser.choice(GOODS)
        account.trigger_event(Account.Paid, seat=at % 3, amount=amount, good=good)
    application.save(account)
    return account.id


def refusal(data):
    start = time.process_time()
    try:
        turnfold.loads(data)
    except turnfold.SaveError:
        return time.process_time() - start
    raise AssertionError("an oversized save was loaded")


def jobs(steps):
    """Each kind of work on a match of this length."""
    match = played(Ledger, 0, steps)
    data = turnfold.dumps(match)
    return {
        "play": lambda: played(Ledger, 0, steps),
        "save": lambda: turnfold.dumps(match),
        "load": lambda: turnfold.loads(data, game=Ledger).state,
        "history": lambda: deque(match.history(0), maxlen=1),
        "undo to the start": lambda: undo_all(match.at(steps)),
    }


def undo_all(match):
    while len(match.steps) > 1:
        match.undo()
        assert match.to_act  # Undo itself is lazy: this makes it find the state.


def seconds(job):
    gc.collect()
    start = time.process_time()
    job()
    return time.process_time() - start


def peak(job):
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
