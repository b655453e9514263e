"""Playing on in a study, by hand and by bots."""

from collections.abc import Container
from typing import Any

from turnfold import bots
from turnfold.core.match import Match, is_sampled
from turnfold.core.seats import Seat
from turnfold.studies import Line, Study

BOT_BUDGET = 3000
MAX_BOT_MOVES = 12
"""In one request."""


def line_after(
    study: Study[Any], line: Line[Any], step: int, move: tuple[Seat, Any] | None, seed: str | None
) -> tuple[Line[Any], int]:
    """The line and the step that a move leads to, or with no move, those from which to go on.

    A what-if line grows at its end. A move that has been tried at this step is not added again.
    """
    is_new = line.parent is None or step != len(line.match.steps) - 1
    if is_new:
        while line.parent and step <= line.start and line.parent.sampled == line.sampled:
            line = line.parent
        line = line.branch(step, seed=seed)
    if move is None:
        return line, step
    before, made = line.match.steps[step], line.match.play(*move)
    for other in study.lines[:-1] if is_new else ():
        steps = other.match.steps
        if steps.has_at(step, before) and steps.between(step + 1, min(step + 2, len(steps))) == [
            made
        ]:
            study.remove(line)
            return other, step + 1
    return line, step + 1


def play_bots(match: Match[Any], seats: Container[Seat]) -> None:
    """Until none of these seats is to act, or the cap is reached."""
    for _ in range(MAX_BOT_MOVES):
        if (seat := next((each for each in match.to_act if each in seats), None)) is None:
            return
        bot = bots.get(bots.OPPONENT, budget=BOT_BUDGET)
        try:
            action = bot.choose(match.observe(seat))
        except Exception:
            if not is_sampled(match):
                raise
            # A seat's view of a sample is inferred, and may lack what its choices rest on.
            action = bots.get("random").choose(match.observe(seat))
        match.play(seat, action)
