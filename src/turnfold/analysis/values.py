"""What the results of play-outs are worth."""

from collections.abc import Iterable
from statistics import fmean

from turnfold.bots.outcome import DRAW, is_contested
from turnfold.core.codec.plain import as_int
from turnfold.core.errors import SetupError, brief
from turnfold.core.records import Result
from turnfold.core.seats import Seat

MAX_BUDGET = 10**9


class Scale:
    """A game does not say whether high scores win, or whether its seats play together.

    Both are read from the results. None stands for a play-out that was cut off.
    """

    def __init__(self, results: Iterable[Result | None]) -> None:
        ended = [result for result in set(results) if result]
        contested = [*filter(is_contested, ended)]
        self._has_draws = bool(contested) or len({bool(it.winners) for it in ended}) < 2
        leads = sorted(
            fmean(it.scores[seat] for seat in it.winners) - fmean(it.scores) for it in contested
        )
        self.direction = -1 if sum(leads) < 0 else 1
        """1 if a higher score is better, and -1 if a lower one is."""

    def chance(self, result: Result | None, seat: Seat) -> float:
        if result is None or (self._has_draws and _is_level(result)):
            return DRAW
        return float(seat in result.winners)

    @staticmethod
    def score(result: Result | None, seat: Seat) -> float:
        return result.scores[seat] if result else 0


def _is_level(result: Result) -> bool:
    return len(result.scores) > 1 and not is_contested(result)


def rounded(value: float) -> float:
    """So that the last bit of a sum does not differ between machines. Zero has no sign."""
    return round(value, 4) + 0.0


def read_budget(given: object) -> int:
    if type(budget := as_int(given)) is not int or not 1 <= budget <= MAX_BUDGET:
        raise SetupError(f"a budget is a whole number from 1 to {MAX_BUDGET}, not {brief(given)}")
    return budget
