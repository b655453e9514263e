"""What a worker does. Whatever a game or a bot raises, it comes back as a `Failed`."""

import os
import time
import traceback
from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from turnfold.bots.lookup import Bot, maker_of
from turnfold.bots.uniform import RandomBot
from turnfold.core.errors import brief
from turnfold.core.match import Match
from turnfold.core.records import Action, Result
from turnfold.core.rng import Rng
from turnfold.core.seats import Seat
from turnfold.saves import dumps
from turnfold.simulation.plan import Makers, Plan
from turnfold.simulation.results import LOOPED
from turnfold.start import new
from turnfold.watchdog import EndlessRule, Watchdog

OnStep: TypeAlias = Callable[[Match[Any]], None]


class Finished(NamedTuple):
    """Plain values, since they are quick to send between processes."""

    steps: int
    """Not counting the setup."""
    scores: tuple[float, ...]
    winners: tuple[Seat, ...]
    groups: dict[str, tuple[str, ...]]


class Failed(NamedTuple):
    kind: str
    steps: int
    error: str
    save: bytes | None


class Batch(NamedTuple):
    """Consecutive matches, and the tags of the actions and events in those that finished."""

    endings: list[Finished | Failed]
    tags: Counter[str]
    seconds: float


def play_batch(plan: Plan, indices: range, on_step: OnStep | None = None) -> Batch:
    """`on_step` is called with the match before each decision."""
    start, tags = time.perf_counter(), Counter[str]()
    makers = cache(maker_of)  # To read a name costs more than to play a short match.
    endings = []
    with Watchdog(plan.game, plan.rule_seconds):
        for index in indices:
            endings.append(_play(plan, index, makers, tags, on_step))
            if ends_the_run(endings[-1]):
                break
    return Batch(endings, tags, time.perf_counter() - start)


def ends_the_run(ending: Finished | Failed) -> bool:
    """A rule that loops in one match may well do so in every other, and each would take long."""
    return isinstance(ending, Failed) and ending.kind == LOOPED


def failed(kind: str, error: str, match: Match[Any] | None) -> Failed:
    if match is None:
        return Failed(kind, 0, error, None)
    try:
        save = dumps(match)
    except Exception as fault:  # The game may have yielded something that has no data form.
        save, error = None, f"{error}; it cannot be saved: {_describe(fault)}"
    return Failed(kind, len(match.steps) - 1, error, save)


def _play(
    plan: Plan, index: int, makers: Makers, tags: Counter[str], on_step: OnStep | None
) -> Finished | Failed:
    seed, players = plan.seed_of(index), len(plan.bots)
    match = seat = action = None
    try:
        bots = plan.seat_bots(index, makers)
        match = new(plan.game, players, seed=seed)
        step = 0
        while seats := match.to_act:
            if step == plan.max_steps:
                return failed("capped", f"it is not over after {step} steps", match)
            if on_step:
                on_step(match)
            step += 1
            # At random, so that no seat is always the quickest in a simultaneous phase.
            seat = seats[0] if len(seats) == 1 else Rng(seed, step, "order").choice(seats)
            action = _choose(bots[seat], match, seat, step)
            match.play(seat, action)
            seat = action = None
        result = _result_of(match)
        finished = Finished(step, result.scores, result.winners, _groups_of(match))
    except (Exception, SystemExit, EndlessRule) as error:
        doing = "was choosing" if action is None else f"played {brief(action, 200)}"
        context = "" if seat is None else f", when seat {seat} {doing}"
        if isinstance(error, EndlessRule):
            return failed(LOOPED, error.problem + context, match)
        return failed("crashed", _describe(error) + context, match)
    tags.update([event.tag for each in match.steps for event in each.events])
    tags.update([each.action.tag for each in match.steps if each.action is not None])
    return finished


def _choose(bot: Bot, match: Match[Any], seat: Seat, step: int) -> Action:
    if type(bot) is RandomBot:  # It never looks, and a view and a log cost more than the move.
        return bot.pick(seat, step, match.legal(seat))
    return bot.choose(match.observe(seat))


def _result_of(match: Match[Any]) -> Result:
    result, seats = match.result, range(len(match.players))
    if result is None or not all(winner in seats for winner in result.winners):
        raise ValueError(f"{result} does not fit {len(seats)} seats")
    return result


def _groups_of(match: Match[Any]) -> dict[str, tuple[str, ...]]:
    groups = {
        f"{title}": tuple(str.__str__(str(name)) for name in names)
        for title, names in match.game.groups(match.state).items()
    }
    for title, names in groups.items():
        if len(names) != len(match.players):
            raise ValueError(f"groups[{title!r}] must name one group for each seat")
    return groups


def _describe(error: BaseException) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    place = f"{os.path.basename(frame.filename)}:{frame.lineno}"
    return f"{type(error).__name__}: {str(error)[:500]} ({place})"
