"""A report as text."""

from collections.abc import Iterator, Mapping, Sequence

from turnfold.simulation.results import LOOPED, Results, Spread, Standing

_FAILURES_SHOWN = 10
_SPREAD = ("deviation", "lowest", "highest")


def lines(report: Results) -> Iterator[str]:
    yield heading(report)
    if report.interrupted:
        yield f"Interrupted after {report.finished + report.failed:,} of {report.games:,}."
    elif (played := report.finished + report.failed) < report.games:
        yield f"Stopped after {played:,} of {report.games:,}, since a rule did not end."
    if report.length and report.score_gap:
        for title, standings in breakdowns(report):
            yield from _table(
                (title, "played", "wins", "shared", "rate", "95% interval", "score", *_SPREAD),
                [(name, *_standing(standing)) for name, standing in standings.items()],
            )
        yield from _table(
            ("a match", "mean", *_SPREAD),
            [("steps", *_spread(report.length)), ("score gap", *_spread(report.score_gap))],
        )
        for title, counts in (("action", report.actions), ("event", report.events)):
            yield from _table(
                (title, "total", "a match"),
                [(tag, f"{n:,}", f"{n / report.finished:.2f}") for tag, n in counts.items()],
            )
    shown = [
        it for at, it in enumerate(report.failures) if at < _FAILURES_SHOWN or it.kind == LOOPED
    ]
    for failure in shown:
        yield ""
        when = f" after step {failure.steps}" if failure.steps else ""
        yield f"Seed {failure.seed}: {failure.kind}{when}"
        yield f"  {plain(failure.error)}"
        if failure.path:
            yield f"  saved as {plain(failure.path)}"
    if report.failed > len(shown):
        yield ""
        yield f"{report.failed - len(shown):,} more failed. The CSV output lists them all."


def heading(report: Results) -> str:
    players = "1 player" if report.players == 1 else f"{report.players} players"
    return (
        f"{report.game}, {players}, seed {report.seed}: "
        f"{report.finished:,} finished, {report.failed:,} failed"
    )


def breakdowns(report: Results) -> list[tuple[str, Mapping[str, Standing]]]:
    """The standings by seat, by bot if there are several, and by each of the game's groups."""
    seats = {str(seat): standing for seat, standing in enumerate(report.seats)}
    bots = [("bot", report.bots)] if len(report.bots) > 1 else []
    return [("seat", seats), *bots, *report.groups.items()]


def plain(text: str) -> str:
    """With escapes for whatever a terminal would act on, or a font could not draw."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _standing(standing: Standing) -> tuple[str, ...]:
    low, high = standing.interval
    counts = (f"{count:,}" for count in (standing.played, standing.wins, standing.shared))
    return *counts, f"{standing.rate:.1%}", f"{low:.1%} to {high:.1%}", *_spread(standing.scores)


def _spread(spread: Spread) -> tuple[str, ...]:
    ends = f"{spread.lowest:g}", f"{spread.highest:g}"
    return f"{spread.mean:.2f}", f"{spread.deviation:.2f}", *ends


def _table(head: Sequence[str], body: Sequence[Sequence[str]]) -> Iterator[str]:
    rows = [[plain(cell) for cell in row] for row in (head, *body)]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    yield ""
    for name, *cells in rows:
        yield "  ".join([name.ljust(first), *map(str.rjust, cells, widths)])
