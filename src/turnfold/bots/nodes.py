"""A node of a search tree: what each action has earned there, and which to try next."""

from bisect import bisect_right
from itertools import accumulate
from math import inf, log, sqrt

from turnfold.core.records import Action
from turnfold.core.rng import Rng

_EXPLORATION = 0.7


class Node:
    """One seat's choice. Each list has an entry for each legal action, then each one `added`."""

    __slots__ = ("added", "points", "successes", "total", "untried", "visits", "widenings")

    def __init__(self, width: int) -> None:
        self.total = self.widenings = 0
        self.added: tuple[Action, ...] = ()
        self.untried = list(range(width))
        self.visits = [0] * width
        self.successes = [0.0] * width
        self.points = [0.0] * width

    def select(self, rng: Rng, per_point: float) -> int:
        """Each action once, and then by UCB1."""
        if self.untried:
            return self.untried.pop(rng.choice(range(len(self.untried))))
        exploration = _EXPLORATION * sqrt(log(self.total))
        best, highest = 0, -inf
        for at, visits in enumerate(self.visits):
            mean = (self.successes[at] + self.points[at] * per_point) / visits
            if (bound := mean + exploration / sqrt(visits)) > highest:
                best, highest = at, bound
        return best

    def usual(self, rng: Rng) -> int:
        """An action by the square of its visits: mostly the best, and at first any."""
        totals = [*accumulate((visits + 1) ** 2 for visits in self.visits)]
        return bisect_right(totals, totals[-1] * rng.choice(range(1 << 16)) >> 16)

    def mean(self, at: int, per_point: float) -> float:
        return (self.successes[at] + self.points[at] * per_point) / self.visits[at]

    def add(self, action: Action) -> None:
        """It is the next to be selected."""
        self.untried.append(len(self.visits))
        self.added += (action,)
        self.visits.append(0)
        self.successes.append(0.0)
        self.points.append(0.0)
