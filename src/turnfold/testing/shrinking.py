"""Making a failing move list short: first by other seeds, then by leaving moves out."""

from collections.abc import Iterator

from turnfold.core.errors import IllegalAction
from turnfold.testing.move_lists import MoveList, playing, playout
from turnfold.testing.positions import after_setup, play
from turnfold.testing.runner import Runner
from turnfold.testing.violations import GAME_ERRORS, Law, Violation

_SEEDS = 30
_EFFORT = 1000
"""Steps to spend on each way of shrinking. It is no time limit, so the outcome repeats."""
_SLOW_LAW_STEPS = 4


def shrink(move_list: MoveList, violation: Violation, max_steps: int) -> tuple[MoveList, Violation]:
    """A move list that breaks the same law, and is no longer."""
    move_list = move_list.until(violation.step)
    # A match that never ends needs no moves, and that is too slow to ask of every candidate.
    if violation.law is Law.PROGRESS:
        found = _failure(Runner(max_steps), move_list.until(0))
        if found and found.problem == violation.problem:
            return move_list.until(0), found
    for candidates in (_other_seeds, _fewer_moves):
        runner, spent, improved = Runner(None), 0, True
        while improved and move_list.moves:
            improved = False
            for candidate in candidates(move_list):
                if (spent := spent + 1) + runner.steps > _EFFORT:
                    break
                found = _failure(runner, candidate)
                if found and found.law is violation.law:
                    move_list, violation, improved = candidate.until(found.step), found, True
                    break
    return move_list, violation


def _failure(runner: Runner, move_list: MoveList) -> Violation | None:
    try:
        runner.run(move_list, lambda index, _: index > len(move_list.moves) - _SLOW_LAW_STEPS)
    except Violation as violation:
        return violation
    except IllegalAction:
        pass
    return None


def _other_seeds(move_list: MoveList) -> Iterator[MoveList]:
    for number in range(_SEEDS if move_list.outcomes is None else 0):
        yield playout(move_list.game, move_list.players, str(number), len(move_list.moves) - 1)[0]


def _fewer_moves(move_list: MoveList) -> Iterator[MoveList]:
    moves, size = move_list.moves, len(move_list.moves)
    while size:
        for start in range(0, len(moves) - size + 1, size if size > 4 else 1):
            shorter = move_list._replace(moves=moves[:start] + moves[start + size :])
            if _is_playable(shorter):
                yield shorter
        size = size // 2 if size > 8 else size - 1


def _is_playable(move_list: MoveList) -> bool:
    try:
        with playing(lambda: move_list):
            position = after_setup(move_list.config)
            for move in move_list.moves:
                play(position, *move)
    except GAME_ERRORS as error:  # Any but a refusal may be the very fault.
        return not isinstance(error, IllegalAction)
    return True
