"""What a result is worth to a seat, in a game of which the search knows nothing else.

Only `winners` says what is good. Scores say by how much, so the lowest score may win.
"""

from turnfold.core.records import Result
from turnfold.core.seats import Seat

DRAW = 0.5


def is_contested(result: Result) -> bool:
    """Whether some seats won and some lost."""
    return 0 < len(result.winners) < len(result.scores)


def success(result: Result, seat: Seat) -> float:
    """A sole win, a shared win, no winner and a loss, in that order from 1 down to 0."""
    if not result.winners:
        return DRAW
    return DRAW + DRAW / len(result.winners) if seat in result.winners else 0.0


def lead(result: Result, seat: Seat) -> float:
    """How far a winner is from the nearest loser, or below zero, a loser from a winner."""
    won, own = seat in result.winners, result.scores[seat]
    gaps = [
        abs(own - score)
        for other, score in enumerate(result.scores)
        if (other in result.winners) != won
    ]
    gap = min(gaps, default=0)
    return gap if won else -gap
