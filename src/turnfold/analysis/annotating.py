"""A review's findings in words, and as a study's notes and lines."""

from collections.abc import Iterable
from typing import Any, cast

from turnfold.analysis.decisions import Decision
from turnfold.core.match import Match
from turnfold.core.seats import Seat
from turnfold.studies import Line


def annotate(line: Line[Any], decisions: Iterable[Decision]) -> list[Line[Any]]:
    """Give each mistake a note, and a new line with the best move. Returns those lines.

    The decisions are from a review of this line's match. A note that is there already stays.
    """
    added = []
    for decision in decisions:
        if not decision.is_mistake:
            continue
        index, words = decision.index, finding(line.match, decision)
        if words in (earlier := line.notes.get(index, "")):
            continue
        better = line.branch(index - 1, seed=f"review/{index}")
        better.match.play(cast(Seat, line.match.steps[index].seat), decision.best)
        line.notes[index] = f"{earlier}\n\n{words}" if earlier else words
        added.append(better)
    return added


def finding(match: Match[Any], decision: Decision) -> str:
    label = match.at(decision.index - 1).label
    played, best = decision.played, decision.best
    if len(decision.choices) == 1:
        return "There was no other move."
    if best == played:
        return f"No better move was found. Its chance to win is {decision.chance[played]:.0%}."
    values, unit = decision.chance, "chance to win"
    if decision.by == "score":
        values, unit = decision.score, "expected score"
    return (
        f"{'A mistake' if decision.is_mistake else 'Not a clear mistake'}: "
        f'"{label(best)}" has {amount(values[best], decision.by)} {unit}, '
        f"against {amount(values[played], decision.by)} for this move "
        f"(margin {amount(decision.margin, decision.by)})."
    )


def amount(value: float, by: str) -> str:
    return f"{value:.0%}" if by == "chance" else f"{value:.2f}"
