"""How `simulate` scales, with random bots.

Speed: a run on two workers, against two separate runs at once of half as many matches each, which
share nothing. Both are by the clock, with the start of the processes included. Kuhn poker is the
hard case, since its matches are so short that tallying them is a fair part of the work.

Memory: the peak that `tracemalloc` sees in a one-worker run that writes a CSV file, against a run
of a tenth as many matches.
"""

import tempfile
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.harness import Row, rates
from turnfold.simulation import simulate

MATCHES = {"crispy-critters": 1500, "twisted-cryptids": 400, "kuhn-poker": 30_000}
FEW = 3000
ROUNDS = 7


def play(game, matches, workers=1, **settings):
    report = simulate(game, matches, seed=1, workers=workers, progress=False, **settings)
    if report.finished < matches:
        raise SystemExit(str(report))
    return matches


def play_apart(game, matches):
    with ProcessPoolExecutor(2) as pool:
        return sum(pool.map(play, [game] * 2, [matches // 2] * 2))


def against_separate_runs(game, matches):
    jobs = partial(play, game, matches, workers=2), partial(play_apart, game, matches)
    ours, peer = rates(*jobs, rounds=ROUNDS)
    return Row(f"`simulate` on 2 workers, {game}", ours, "matches/s", peer, "two runs", 0.95)


def peak_kib(matches):
    with tempfile.TemporaryDirectory() as folder:
        tracemalloc.start()
        try:
            play("kuhn-poker", matches, csv=Path(folder, "matches.csv"))
            return tracemalloc.get_traced_memory()[1] / 1024
        finally:
            tracemalloc.stop()


def run():
    yield from map(against_separate_runs, MATCHES, MATCHES.values())
    peak_kib(10)  # What is imported or cached on first use is no part of either peak.
    many, few = peak_kib(10 * FEW), peak_kib(FEW)
    yield Row(f"Peak memory of `simulate`, {10 * FEW:,} matches", many, "KiB", few, f"{FEW:,}")
