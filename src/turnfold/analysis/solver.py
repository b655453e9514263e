"""Perfect play, where the rest of a match is small and has no secret, chance or race in it."""

from collections.abc import Hashable, Sequence
from typing import Any

from turnfold.bots.outcome import is_contested, lead, success
from turnfold.core.codec.encoding import exact_key
from turnfold.core.engine import Engine
from turnfold.core.records import Action, Result
from turnfold.core.seats import SPECTATOR, Seat
from turnfold.core.secrecy.redaction import Purpose, redact

_MAX_DEPTH = 100


class _Unsolvable(Exception):
    pass


def solve(position: Engine[Any], actions: Sequence[Action], budget: int) -> list[Result] | None:
    """How each action ends if every seat then plays its best. The position must hide nothing.

    An exact answer is worth more than an estimate, so it is given up only at twice the budget.
    """
    solver = _Solver(2 * budget)
    try:
        return [solver.after(position, action, 0) for action in actions]
    except _Unsolvable:
        return None


def best_for(seat: Seat, results: Sequence[Result]) -> Result:
    def worth(result: Result) -> tuple[float, float]:
        points = lead(result, seat) if is_contested(result) else result.scores[seat]
        return success(result, seat), points

    return max(results, key=worth)


class _Solver:
    def __init__(self, budget: int) -> None:
        self._left = budget
        self._known: dict[Hashable, Result] = {}

    def after(self, position: Engine[Any], action: Action, depth: int) -> Result:
        self._left -= 1
        seat, *others = position.to_act
        if self._left < 0 or depth > _MAX_DEPTH or others or position.forms(seat):
            raise _Unsolvable
        position = position.copy()
        events = position.play(seat, action)
        if position.has_drawn or redact(events, SPECTATOR, Purpose.VIEW) != events:
            raise _Unsolvable
        if position.result:
            return position.result
        if (key := exact_key(position.live_state)) not in self._known:
            seat = position.to_act[0]
            results = [self.after(position, each, depth + 1) for each in position.legal(seat)]
            self._known[key] = best_for(seat, results)
        return self._known[key]
