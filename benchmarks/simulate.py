"""How `simulate` scales, with random bots.

Speed: the same run on two workers and on one, by the clock, with the start of the workers included.
Kuhn poker is the hard case, since its matches are so short that tallying them is a fair part of the
work. The last of these rows is the machine's own ceiling: two separate runs at once, which share
nothing.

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
ROUNDS = 9


def play(game, matches, workers=1, **settings):
    report = simulate(game, matches, seed=1, workers=workers, progress=False, **settings)
    if report.finished < matches:
        raise SystemExit(str(report))
    return matches


def play_apart(game, matches):
    with ProcessPoolExecutor(2) as pool:
        return sum(pool.map(play, [game] * 2, [matches // 2] * 2))


def against_one_worker(work, job, game, at_least=None):
    matches = MATCHES[game]
    jobs = partial(job, game, matches), partial(play, game, matches)
    two, one = rates(*jobs, rounds=ROUNDS)
    return Row(f"{work}, {game}", two, "matches/s", one, "one worker", at_least=at_least)


def peak_kib(matches):
    with tempfile.TemporaryDirectory() as folder:
        tracemalloc.start()
        try:
            play("kuhn-poker", matches, csv=Path(folder, "matches.csv"))
            return tracemalloc.get_traced_memory()[1] / 1024
        finally:
            tracemalloc.stop()


def run():
    for game in MATCHES:
        yield against_one_worker("`simulate` on 2 workers", partial(play, workers=2), game, 1.8)
    yield against_one_worker("Two separate runs at once", play_apart, "crispy-critters")
    peak_kib(10)  # What is imported or cached on first use is no part of either peak.
    many, few = peak_kib(10 * FEW), peak_kib(FEW)
    yield Row(f"Peak memory of `simulate`, {10 * FEW:,} matches", many, "KiB", few, f"{FEW:,}")
