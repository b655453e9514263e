"""`turnfold review`: one seat's decisions, each judged by what that seat knew."""

import argparse
import multiprocessing
import os
import signal
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from typing import Any

from turnfold.analysis import Decision, annotate
from turnfold.analysis.annotating import amount
from turnfold.analysis.decisions import BUDGET, decisions_of, review_step
from turnfold.analysis.values import read_budget
from turnfold.cli.arguments import add_json_flag
from turnfold.cli.display import counted, title
from turnfold.cli.savefiles import (
    add_force_flag,
    add_game_flag,
    add_line_flag,
    check_free,
    given_game,
    naming_edits,
    write_file,
)
from turnfold.cli.terminal import say, say_json
from turnfold.core.codec.encoding import to_data
from turnfold.core.errors import SaveError, SetupError
from turnfold.core.match import Match
from turnfold.core.rng import seed_text
from turnfold.core.seats import viewer_within
from turnfold.progress import Progress
from turnfold.saves.files import dumps, format_for, load_study
from turnfold.simulation.processes import default_workers, within_limit
from turnfold.studies.study import line_numbered

_job: list[Any] = []
"""In a worker: the match, the budget and the seed."""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a save or a study")
    parser.add_argument(
        "--seat", type=int, metavar="N", help="whose moves to judge; a seat's own copy needs none"
    )
    add_line_flag(parser)
    parser.add_argument(
        "--budget",
        type=int,
        default=BUDGET,
        help="simulated moves for each decision (default: %(default)s)",
    )
    parser.add_argument(
        "--seed", default="0", help="the seed for sampling hidden cards (default: %(default)s)"
    )
    parser.add_argument(
        "--workers", type=int, metavar="N", help="how many processes; by default one for each core"
    )
    parser.add_argument(
        "--out", metavar="STUDY", help="write a study, with a note and a line for each mistake"
    )
    add_game_flag(parser)
    add_force_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    if args.out is not None:
        check_free(args.out, args.force)
        if not os.path.isdir(folder := os.path.dirname(args.out) or "."):
            raise SaveError(f"cannot write {args.out}: there is no folder {folder}")
    if args.workers is not None and args.workers < 1:
        raise SetupError(f"workers is a whole number from 1 up, not {args.workers}")
    study = load_study(args.file, game=given_game(args))
    line = line_numbered(study, args.line)
    match, seat = line.match, study.main.match.viewer if args.seat is None else args.seat
    if not isinstance(seat, int):
        seats = ", ".join(f"{at} for {name}" for at, name in enumerate(match.names))
        raise SetupError(f"say whose moves to judge, with --seat: {seats}")
    viewer_within(study.main.match.viewer, seat, len(match.players))  # A sample is no knowledge.
    with naming_edits(args.file, match):
        indices, decisions = decisions_of(match, seat), []
        job = match, read_budget(args.budget), seed_text(args.seed)
        workers = within_limit(min(args.workers or default_workers(), len(indices)))
        with closing(Progress(len(indices), bool(indices))) as bar:
            for decision in _reviews(job, indices, workers):
                decisions.append(decision)
                bar.show(len(decisions))
        if args.json:
            say_json([{**to_data(each), "is_mistake": each.is_mistake} for each in decisions])
        else:
            _show(match, seat, decisions)
        if args.out is not None:
            added = annotate(line, decisions)
            write_file(args.out, dumps(study, format_for(args.out)), args.force)
            if not args.json:
                say(f"Wrote {args.out}, with the notes and {counted(len(added), 'new line')}.")
    return 0


def _reviews(
    job: tuple[Match[Any], int, str], indices: list[int], workers: int
) -> Iterator[Decision]:
    match, budget, seed = job
    if workers < 2:
        yield from (review_step(match, index, budget, seed) for index in indices)
        return
    others = {*multiprocessing.active_children()}  # Those of a program that calls `main`.
    pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=job)
    try:
        yield from pool.map(_review, indices)
    except BaseException:
        for child in {*multiprocessing.active_children()} - others:
            child.kill()  # Or a large budget would outlast Ctrl-C.
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(*job: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # A terminal sends Ctrl-C to the workers too.
    _job[:] = job


def _review(index: int) -> Decision:
    match, budget, seed = _job
    return review_step(match, index, budget, seed)


def _show(match: Match[Any], seat: int, decisions: list[Decision]) -> None:
    say(f"{title(match)}: a review of {match.names[seat]}", "bold")
    say(f"{'step':>4}  {'':4}  {'chance':>6}  {'score':>7}  move", "dim")
    for decision in decisions:
        label, by = match.at(decision.index - 1).label, decision.by
        verdict = "mistake" if decision.is_mistake else "within the margin"
        loss = f"{amount(decision.loss, by)} \N{PLUS-MINUS SIGN} {amount(decision.margin, by)}"
        rows = {decision.played: (str(decision.index), "", "")}
        rows.setdefault(decision.best, ("", "best", f"  [{verdict}: {loss} in {by}]"))
        for action, (index, mark, tail) in rows.items():
            figures = f"{decision.chance[action]:6.0%}  {decision.score[action]:7.2f}"
            style = "yellow" if decision.is_mistake else "dim" if mark else None
            say(f"{index:>4}  {mark:4}  {figures}  {label(action)}{tail}", style)
    mistakes = sum(decision.is_mistake for decision in decisions)
    say(f"{counted(len(decisions), 'decision')}, {counted(mistakes, 'mistake')}.", "bold")
