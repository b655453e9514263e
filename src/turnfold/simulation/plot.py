"""A report as a picture."""

import io
import os
from collections.abc import Mapping
from math import ceil
from typing import Any

from turnfold.core.errors import SaveError
from turnfold.importing import needing_extra
from turnfold.saves.files import FilePath, replace_file
from turnfold.simulation.outputs import check_target, path_text
from turnfold.simulation.results import Results, Standing
from turnfold.simulation.tables import breakdowns, heading, plain

with needing_extra("sim"):
    from matplotlib import rc_context
    from matplotlib.figure import Figure

_FORMATS = ("png", "svg", "pdf")
_MOST_BINS = 40
_BARS = "lightsteelblue"
_STYLE: Any = {
    "text.parse_math": False,  # A name with dollar signs in it is no formula.
    "text.usetex": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
}


def check_plot(path: FilePath, overwrite: bool) -> str:
    """The format that the file's name asks for."""
    suffix = os.path.splitext(path_text(path))[1][1:].lower()
    if suffix not in _FORMATS:
        raise SaveError(f"cannot write {path}: the name of a plot ends in .png, .svg or .pdf")
    check_target(path, overwrite)
    return suffix


def write_plot(report: Results, path: FilePath, overwrite: bool) -> None:
    suffix = check_plot(path, overwrite)
    if not report.finished:
        raise SaveError(f"cannot write {path}: no match finished, so there is nothing to plot")
    picture = io.BytesIO()
    with rc_context(_STYLE):
        sections = breakdowns(report)
        figure = Figure(figsize=(11, 3 * len(sections) + 3.5), layout="constrained")
        figure.suptitle(heading(report))
        *rows, last = figure.subplots(len(sections) + 1, 2)
        for (title, standings), (left, right) in zip(sections, rows, strict=True):
            _draw_wins(left, plain(title), standings)
            _draw_scores(right, plain(title), standings)
        _draw_lengths(last[0], report)
        _draw_actions(last[1], report)
        figure.savefig(picture, format=suffix)
    replace_file(path, picture.getvalue())


def _draw_wins(axes: Any, title: str, standings: Mapping[str, Standing]) -> None:
    rates = [100 * each.rate for each in standings.values()]
    below = [100 * (each.rate - each.interval[0]) for each in standings.values()]
    above = [100 * (each.interval[1] - each.rate) for each in standings.values()]
    axes.barh(_rows(axes, standings), rates, xerr=[below, above], capsize=4, color=_BARS)
    wins = sum(each.wins for each in standings.values())
    played = sum(each.played for each in standings.values())
    axes.axvline(100 * wins / played, color="firebrick", linestyle="--", linewidth=1)
    axes.set(title=f"Wins by {title}", xlabel="% won, 95% interval, and the even share")


def _draw_scores(axes: Any, title: str, standings: Mapping[str, Standing]) -> None:
    rows, scores = _rows(axes, standings), [each.scores for each in standings.values()]
    axes.hlines(rows, [s.lowest for s in scores], [s.highest for s in scores], color="lightgray")
    axes.errorbar([s.mean for s in scores], rows, xerr=[s.deviation for s in scores], fmt="o")
    axes.set(title=f"Scores by {title}", xlabel="mean, standard deviation and range")


def _draw_lengths(axes: Any, report: Results) -> None:
    steps, matches = zip(*report.lengths, strict=True)
    width = ceil((steps[-1] - steps[0] + 1) / _MOST_BINS)
    edges = [edge - 0.5 for edge in range(steps[0], steps[-1] + width + 1, width)]
    axes.hist(steps, edges, weights=matches, color=_BARS, edgecolor="white")
    axes.locator_params(integer=True, min_n_ticks=1)
    axes.set(title="Match length", xlabel="steps", ylabel="matches")


def _draw_actions(axes: Any, report: Results) -> None:
    times = [count / report.finished for count in report.actions.values()]
    axes.barh(_rows(axes, report.actions), times, color=_BARS)
    axes.set(title="Actions", xlabel="times a match")


def _rows(axes: Any, names: Mapping[str, object]) -> range:
    """Label a row for each name, from the top down."""
    rows = range(len(names))
    axes.set_yticks(rows, [plain(name)[:40] for name in names])
    axes.set_ylim(len(names) - 0.5, -0.5)
    return rows
