"""Each seat's chance to win from one position."""

from statistics import fmean
from typing import Any, NamedTuple

from turnfold.analysis.positions import Positions
from turnfold.analysis.solver import best_for, solve
from turnfold.analysis.values import Scale, read_budget, rounded
from turnfold.bots.rollouts import horizon_for, roll_out
from turnfold.core.errors import SetupError, brief
from turnfold.core.match import Match
from turnfold.core.records import Result
from turnfold.core.rng import Rng, seed_text
from turnfold.core.seats import HOST, SPECTATOR, Viewer

BUDGET = 10_000
_LEAST_COST = 25
"""What a play-out counts for, however short. Near the end, more of them would add nothing."""


class Chances(NamedTuple):
    by_seat: tuple[float, ...]
    """From 0 to 1. A draw counts half."""
    play_outs: int | None
    """How many they are the mean of, or None if they are exact."""


def win_chances(
    match: Match[Any], viewer: Viewer = HOST, *, budget: int = BUDGET, seed: int | str = 0
) -> Chances:
    """Each seat's chance to win after the match's last step, given what this viewer knows.

    Play is random from there on, unless the rest is small and open enough to be solved. The result
    has `by_seat`, each from 0 to 1 with a draw counting half, and `play_outs`, the number of
    play-outs, which is `None` if the chances are exact.
    """
    if not isinstance(match, Match):
        raise SetupError(f"win_chances takes a match, such as a line's, not {brief(match)}")
    budget, seed, players = read_budget(budget), seed_text(seed), len(match.players)
    positions = Positions(match, viewer)
    if match.result:
        return _mean([match.result], players, None)
    if Positions(match, SPECTATOR).is_certain:
        start = positions.sample(seed)
        if solved := solve(start, start.legal(seat := start.to_act[0]), budget):
            return _mean([best_for(seat, solved)], players, None)
    results: list[Result | None] = []
    work = 0
    while not results or work < budget:
        nth = f"{seed}/{len(results)}"  # It is the same at every step, which steadies a graph.
        position, chance = positions.sample(nth), Rng(nth, 0, "rollout")
        work += max(roll_out(position, chance, horizon_for(budget)), _LEAST_COST)
        results.append(position.result)
    return _mean(results, players, len(results))


def _mean(results: list[Result | None], players: int, play_outs: int | None) -> Chances:
    scale = Scale(results)
    means = (fmean(scale.chance(result, seat) for result in results) for seat in range(players))
    return Chances(tuple(map(rounded, means)), play_outs)
