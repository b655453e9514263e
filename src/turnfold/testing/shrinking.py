"""Making a failing line short: first by other seeds, then by leaving moves out."""

from collections.abc import Iterator

from turnfold.core.errors import IllegalAction
from turnfold.testing.lines import Line, random_line
from turnfold.testing.verdicts import FAULTS, Broken, Law
from turnfold.testing.walk import Walker

_SEEDS = 30
_EFFORT = 1000
"""Steps to spend on each way of shrinking. It is no time limit, so the outcome repeats."""
_CLOSE_STEPS = 4


def shrink(line: Line, broken: Broken, max_steps: int) -> tuple[Line, Broken]:
    """A line that breaks the same law, and is no longer."""
    line = line.until(broken.step)
    # A match that never ends needs no moves, and that is too slow to ask of every candidate.
    found = _failure(Walker(max_steps), line.until(0)) if broken.law is Law.PROGRESS else None
    if found and found.problem == broken.problem:
        return line.until(0), found
    for candidates in (_other_seeds, _fewer_moves):
        walker, spent = Walker(None), 0
        improved = True
        while improved and line.moves:
            improved = False
            for candidate in candidates(line):
                if (spent := spent + 1) + walker.steps > _EFFORT:
                    break
                found = _failure(walker, candidate)
                if found and found.law is broken.law:
                    line, broken, improved = candidate.until(found.step), found, True
                    break
    return line, broken


def _failure(walker: Walker, line: Line) -> Broken | None:
    try:
        walker.walk(line, lambda index, _: index > len(line.moves) - _CLOSE_STEPS)
    except Broken as broken:
        return broken
    except IllegalAction:
        pass
    return None


def _other_seeds(line: Line) -> Iterator[Line]:
    for number in range(_SEEDS if line.outcomes is None else 0):
        yield random_line(line.game, line.players, str(number), len(line.moves) - 1)


def _fewer_moves(line: Line) -> Iterator[Line]:
    moves, size = line.moves, len(line.moves)
    while size:
        for start in range(0, len(moves) - size + 1, size if size > 4 else 1):
            shorter = line._replace(moves=moves[:start] + moves[start + size :])
            if _is_playable(shorter):
                yield shorter
        size = size // 2 if size > 8 else size - 1


def _is_playable(line: Line) -> bool:
    try:
        position = line.dealt()
        for move in line.moves:
            position.play(*move)
    except IllegalAction:
        return False
    except FAULTS:  # That may be the very fault.
        pass
    return True
