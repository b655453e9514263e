"""Random play from a position: to the end, to a limit, or until the game estimates the result."""

from typing import Any

from turnfold.core.engine import Engine
from turnfold.core.position import Position
from turnfold.core.records import Result
from turnfold.core.rng import Rng

_SHORTEST_HORIZON = 1000


def horizon_for(budget: int) -> int:
    """The decisions after which a line is cut off."""
    return max(_SHORTEST_HORIZON, budget // 20)


def roll_out(position: Position[Any], chance: Rng, limit: int) -> int:
    """Play at random, and count the decisions."""
    decisions = 0
    while (seats := position.to_act) and decisions < limit:
        seat = seats[0] if len(seats) == 1 else chance.choice(seats)
        position.play(seat, chance.choice(position.legal(seat)))
        decisions += 1
    return decisions


def roll_out_to_estimate(
    position: Engine[Any], chance: Rng, limit: int
) -> tuple[int, Result | None]:
    """The count of decisions, and the game's estimate or else the position's own result.

    A game that is older than the hook may have a helper of its name, so any answer but a `Result`
    that scores each seat counts as None.
    """
    decisions, estimate = 0, position.game.estimate_result
    while position.to_act and decisions < limit:
        result = estimate(position.live_state)
        if type(result) is Result and len(result.scores) == position.players:
            return decisions, result
        decisions += roll_out(position, chance, 1)
    return decisions, position.result
