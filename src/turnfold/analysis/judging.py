"""From the results of a decision's play-outs to its loss, and the margin of that."""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from math import sqrt
from statistics import NormalDist, fmean, pstdev, stdev
from typing import Literal, TypeAlias

from attrs import frozen

from turnfold.analysis.values import Scale, rounded
from turnfold.core.memo import lazy_property
from turnfold.core.records import Action, Result
from turnfold.core.seats import Seat

Outcomes: TypeAlias = Mapping[Action, Sequence[Result | None]]
"""Of one search. The nth result of each action is from the same deal."""

_FALSE_ALARMS = 0.025
"""For each of a decision's two tests, that of chance and that of score."""
_LEAST_MARGIN = 0.1
"""In standard deviations of the outcome. A search's own errors come to about that much."""


@frozen
class Choice:
    """An `action` that the seat could have taken, and its estimated value."""

    action: Action
    chance: float
    """The seat's chance to win, from 0 to 1. A draw counts half."""
    score: float
    """The seat's expected score at the end."""


@frozen
class Decision:
    """The action that a seat `played`, compared with the `best` that the review found."""

    index: int
    """The index of the step in which the move was made."""
    played: Action
    best: Action
    choices: tuple[Choice, ...]
    """Each `Choice`, in the order in which they were offered."""
    loss: float
    """How much better `best` is than `played`."""
    margin: float
    """The loss that luck in the samples could explain. It is 0 where the answer is exact."""
    by: Literal["chance", "score"]
    """The unit of `loss` and `margin`: "chance", or "score" if chances tie within the margin."""

    @property
    def is_mistake(self) -> bool:
        """Whether the loss is greater than the margin."""
        return self.loss > self.margin

    @property
    def chance(self) -> dict[Action, float]:
        """The seat's chance to win after each action, from 0 to 1. A draw counts half."""
        return {choice.action: choice.chance for choice in self.choices}

    @property
    def score(self) -> dict[Action, float]:
        """The seat's expected score at the end, after each action."""
        return {choice.action: choice.score for choice in self.choices}


class _Measure:
    """The chance or the score of each action."""

    def __init__(
        self, searches: Sequence[Outcomes], value: Callable[[Result | None], float], is_exact: bool
    ) -> None:
        self._values = {it: [[*map(value, each[it])] for each in searches] for it in searches[0]}
        self.means = {it: rounded(fmean(chain(*runs))) for it, runs in self._values.items()}
        self._all = [each for runs in self._values.values() for run in runs for each in run]
        self._is_exact = is_exact or len(self._values) == 1

    def margin(self, one: Action, other: Action, least_span: float = 0) -> float:
        """It allows for the best of several actions being ahead by luck.

        The variance gets one more difference as wide as the values' span, so that a few which
        agree do not pass for certainty. If the searches disagree by more, that counts instead.
        """
        if self._is_exact:
            return 0.0
        pairs = zip(self._values[one], self._values[other], strict=True)
        runs = [[a - b for a, b in zip(*pair, strict=True)] for pair in pairs]
        differences, span = [*chain(*runs)], max(max(self._all) - min(self._all), least_span)
        count = len(differences)
        error = sqrt(count * pstdev(differences) ** 2 + span**2) / count
        if len(runs) > 1:
            error = max(error, stdev(map(fmean, runs)) / sqrt(len(runs)))
        spread = NormalDist().inv_cdf(1 - _FALSE_ALARMS / (len(self._values) - 1)) * error
        return rounded(max(spread, _LEAST_MARGIN * max(self._deviation, least_span / 2)))

    @lazy_property
    def _deviation(self) -> float:
        return pstdev(self._all)


def judge(
    index: int, seat: Seat, played: Action, searches: Sequence[Outcomes], is_exact: bool = False
) -> Decision:
    scale = Scale(result for each in searches for results in each.values() for result in results)
    chance = _Measure(searches, lambda result: scale.chance(result, seat), is_exact)
    score = _Measure(searches, lambda result: scale.score(result, seat), is_exact)
    choices = tuple(Choice(it, chance.means[it], score.means[it]) for it in chance.means)

    def by_score(action: Action) -> tuple[float, bool]:
        return scale.direction * score.means[action], action == played

    top = max(chance.means, key=lambda action: (chance.means[action], *by_score(action)))
    losses = {it: rounded(chance.means[top] - chance.means[it]) for it in chance.means}
    margins = {it: chance.margin(top, it, least_span=1) for it in losses}
    if losses[played] > margins[played]:
        return Decision(index, played, top, choices, losses[played], margins[played], "chance")
    best = max((it for it in losses if losses[it] <= margins[it]), key=by_score)
    loss = rounded(by_score(best)[0] - by_score(played)[0])
    return Decision(index, played, best, choices, loss, score.margin(best, played), "score")
