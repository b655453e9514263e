"""A review's findings in words, and as a study's notes and lines."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any, cast

from turnfold.analysis.judging import Decision
from turnfold.core.errors import SetupError, brief
from turnfold.core.match import Match
from turnfold.core.records import Action
from turnfold.core.seats import Seat
from turnfold.studies.study import Line, children_of


def annotate(line: Line[Any], decisions: Iterable[Decision]) -> list[Line[Any]]:
    """Give each mistake a note, and a new line with the best move. Returns those lines.

    The decisions are from a review of this line's match. A note that is there already stays.
    """
    if not isinstance(line, Line):
        raise SetupError(f"annotate takes a line, such as study.main, not {brief(line)}")
    decisions, steps, added = [*decisions], line.match.steps, []
    for each in decisions:
        if each.index >= len(steps) or steps[each.index].action != each.played:
            raise SetupError(f"the decision at step {each.index} is not one of this line's")
    for decision in filter(attrgetter("is_mistake"), decisions):
        index, words = decision.index, finding(line.match, decision)
        if words in (earlier := line.notes.get(index, "")):
            continue
        line.notes[index] = f"{earlier}\n\n{words}" if earlier else words
        if not any(_tries(each, index, decision.best) for each in children_of(line)):
            added.append(better := line.branch(index - 1, seed=f"review/{index}"))
            better.match.play(cast(Seat, steps[index].seat), decision.best)
    return added


def _tries(line: Line[Any], index: int, action: Action) -> bool:
    moves = [step.action for step in line.match.steps[index : index + 1]]
    return line.start == index - 1 and moves == [action]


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
