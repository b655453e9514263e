"""A study's notes and lines, among the steps of a replay in the terminal."""

from typing import Any

from turnfold.cli.display import counted
from turnfold.cli.terminal import say, wrapped
from turnfold.studies import Line, Study
from turnfold.web.lines import first_move


def show_additions(study: Study[Any], line: Line[Any], index: int) -> None:
    """The note on this step, and the lines that leave after it."""
    for paragraph in line.notes.get(index, "").splitlines():
        for text in wrapped(paragraph, 8) or [""]:
            say(f"      # {text}", "cyan")
    for number, each in enumerate(study.lines):
        if each.parent is line and each.start == index:
            say(f"      > {describe_line(study, number)}", "yellow")


def describe_line(study: Study[Any], number: int) -> str:
    line = study.lines[number]
    own = counted(len(line.match.steps) - line.start - 1, "step")
    sampled = ", with sampled cards" * line.sampled
    return f"Line {number} ({own} after step {line.start}{sampled}): {first_move(line)}"
