"""Bots play many matches, and a report says whether the game is fair."""

import logging
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from typing import Any

from turnfold.core.errors import SetupError
from turnfold.core.game import Game
from turnfold.core.options import read_count
from turnfold.interrupts import uninterrupted
from turnfold.progress import Progress
from turnfold.saves.files import FilePath
from turnfold.simulation.outputs import CsvFile, path_text, save_failure
from turnfold.simulation.plan import Plan, make_plan
from turnfold.simulation.playing import Failed
from turnfold.simulation.processes import Processes, default_workers
from turnfold.simulation.report import Report
from turnfold.simulation.schedule import Executor, ThisProcess, in_order
from turnfold.simulation.tally import Tally
from turnfold.watchdog import RULE_SECONDS

__all__ = ["Report", "simulate"]

MAX_STEPS = 10_000
FAILURES = "turnfold-failures"


def simulate(
    game: str | Game[Any] | type[Game[Any]],
    games: int,
    *,
    players: int | None = None,
    bots: str | Sequence[str] = "random",
    seed: int | str | None = None,
    options: Mapping[str, Any] | None = None,
    rotate: bool = True,
    max_steps: int = MAX_STEPS,
    rule_seconds: float = RULE_SECONDS,
    workers: int | None = None,
    dask: object = None,
    csv: FilePath | None = None,
    overwrite: bool = False,
    failures: FilePath | None = FAILURES,
    progress: bool = True,
) -> Report:
    """Play `games` matches and report on them. The workers have no bearing on the report.

    `bots` are names by seat, and the last fills any seats that are left. With `rotate`, they move
    on one seat each match. `dask` is a scheduler's address or a `Client`. A match that crashes or
    passes `max_steps` is saved in the folder `failures`. So is one in which a call of a rule takes
    more than `rule_seconds` of processor time, and that ends the run. After Ctrl-C, the report is
    of what was done, and is marked `interrupted`.
    """
    games = read_count("games", games)
    plan = make_plan(game, players, bots, seed, options, rotate, max_steps, rule_seconds)
    folder = None if failures is None else path_text(failures)
    tally = Tally(plan)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        rows = None if csv is None else stack.enter_context(CsvFile(csv, overwrite, plan))
        executor = _executor(stack, plan, games, workers, dask)
        bar = stack.enter_context(closing(Progress(games, progress)))
        for batch in in_order(executor, games):
            with uninterrupted():
                tally.tags.update(batch.tags)
                for index, raw in enumerate(batch.endings, tally.count):
                    end = save_failure(raw, plan, index, folder) if isinstance(raw, Failed) else raw
                    tally.add(end)
                    if rows:
                        rows.add(index, end)
            bar.show(tally.count)
    return tally.report(games)


def _executor(
    stack: ExitStack, plan: Plan, games: int, workers: int | None, dask: object
) -> Executor:
    if dask is not None:
        if workers is not None:
            raise SetupError("a Dask cluster has its own workers: give dask or workers, not both")
        from turnfold.simulation.cluster import Cluster

        return stack.enter_context(closing(Cluster(plan, dask)))
    count = default_workers() if workers is None else read_count("workers", workers)
    if count > 1 or workers is None:
        processes = stack.enter_context(closing(Processes(plan, min(count, games))))
        try:
            processes.start(processes.capacity())
            return processes
        except SetupError as error:
            processes.close()
            if workers is not None:
                logging.getLogger("turnfold").warning("playing in this process, since %s", error)
    return ThisProcess(plan)
