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
    """Have bots play `games` matches, and return a `Report`. It does not depend on the workers.

    After Ctrl-C, the report covers the matches that are done, as a shorter run's would, and is
    marked `interrupted`. A whole number may be of any type with `__index__`, such as NumPy's, but
    not a `bool`.

    - `game`: a name, a class or an instance.
    - `players`: the player count. By default, the fewest that seat the bots.
    - `bots`: names by seat, as for `turnfold.bots.get`. The last fills any seats that are left.
    - `seed`: by default one is drawn, and reported.
    - `options`: the game's options.
    - `rotate`: whether the bots move on one seat each match.
    - `max_steps`: a match that is not over after this many steps fails.
    - `rule_seconds`: the processor time after which one call of a rule counts as endless. That
      match fails, and the run ends.
    - `workers`: how many processes. By default, one for each core. With 1, the calling process
      plays the matches.
    - `dask`: a Dask scheduler's address, or a `Client`, which is left open. It replaces `workers`.
    - `csv`: a file that gets a row for each match, written when the run ends or is interrupted.
    - `overwrite`: whether to replace that file if it exists.
    - `failures`: the folder in which a match that fails is saved, or `None` to save none.
    - `progress`: whether to draw a progress bar on stderr, if that is a terminal.

    The CSV file has these columns. Text that a spreadsheet would run as a formula gets an
    apostrophe in front.

    - `match`, `seed`, `steps`: the match's number from 0, its seed and its length.
    - `status`: `finished`, or the kind of failure.
    - `bot_N`, `score_N`, `won_N`, `group_HEADING_N`: for seat N. `won_N` is 1 or 0.
    - `error`, `save`: for a match that failed.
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
