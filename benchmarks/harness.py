"""What every benchmark shares. A benchmark is a module with `run()`, which yields `Row`s."""

import gc
import statistics
import time
from typing import NamedTuple


class Row(NamedTuple):
    """`ours / peer` is held against the target. Without a peer, `ours` itself is."""

    work: str
    ours: float
    unit: str
    peer: float | None = None
    peer_name: str = ""
    at_least: float | None = None
    at_most: float | None = None
    note: str = ""

    @property
    def figure(self):
        return self.ours if self.peer is None else self.ours / self.peer

    @property
    def is_met(self):
        low, high = self.at_least, self.at_most
        return (low is None or self.figure >= low) and (high is None or self.figure <= high)


def rates(*jobs, rounds=31, seconds=0.1):
    """Units a second for each job, where a call of a job returns the units of work that it did.

    The jobs take turns, so that a drift in the machine's speed touches all alike, and each rate
    is the median of its rounds.
    """
    for job in jobs:
        job()
    measured = [[_rate(job, seconds) for job in jobs] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*measured, strict=True)]


def hundred(work):
    """A job for work that is so short that reading the clock would be part of its figure."""

    def job():
        for _ in range(100):
            work()
        return 100

    return job


def _rate(job, seconds):
    gc.collect()
    units, start = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - start) < seconds:
        units += job()
    return units / elapsed
