"""A study's lines and notes as a front end gets them."""

from typing import Any

from turnfold.studies import Line, Study


def lines_data(study: Study[Any]) -> list[dict[str, Any]]:
    numbers = {line: number for number, line in enumerate(study.lines)}
    return [
        {
            "parent": line.parent and numbers[line.parent],
            "start": line.start,
            "steps": len(line.match.steps),
            "sampled": line.sampled,
            "label": first_move(line) if line.parent else "The match",
            "notes": {
                str(index): text
                for index, text in line.notes.items()
                if index < len(line.match.steps)
            },
        }
        for line in study.lines
    ]


def first_move(line: Line[Any]) -> str:
    """Words for the move with which a line leaves its parent."""
    match = line.match
    if len(match.steps) <= line.start + 1:
        return "No move yet"
    step = match.steps[line.start + 1]
    if step.seat is None or step.action is None:
        return "The match is ended early"
    return f"{match.names[step.seat]}: {match.at(line.start).label(step.action)}"
