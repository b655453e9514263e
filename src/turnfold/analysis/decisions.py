"""A review of one seat's decisions. Each is made from an observation, as a bot's move is.

Every choice is played out on the same deals, so luck cancels out of their differences.
"""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any, Literal, cast

from attrs import frozen

from turnfold.analysis.solver import solve
from turnfold.analysis.values import Scale, margin_of, read_budget, rounded
from turnfold.bots.ismcts import Search, horizon_for
from turnfold.core.engine import Engine
from turnfold.core.errors import SetupError, brief
from turnfold.core.match import Match
from turnfold.core.observation import Observation
from turnfold.core.records import Action, Result
from turnfold.core.rng import Rng, seed_text
from turnfold.core.seats import Seat, read_seat
from turnfold.core.secrecy.places import hidden_places

BUDGET = 15_000
"""Simulated moves for one decision. Work is counted, not time, so a review is repeatable."""

_SHARE_IF_FORCED = 10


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
        """Each choice's chance, by its action."""
        return {choice.action: choice.chance for choice in self.choices}

    @property
    def score(self) -> dict[Action, float]:
        """Each choice's expected score, by its action."""
        return {choice.action: choice.score for choice in self.choices}


def review(
    match: Match[Any], seat: Seat, *, budget: int = BUDGET, seed: int | str = 0
) -> list[Decision]:
    """A `Decision` for each of a seat's moves, judged by what that seat knew when it moved.

    `budget` is the number of simulated moves for each decision.
    """
    budget, seed = read_budget(budget), seed_text(seed)
    return [review_step(match, index, budget, seed) for index in decisions_of(match, seat)]


def decisions_of(match: Match[Any], seat: Seat) -> list[int]:
    """The indices of the seat's moves. An optional action is no decision."""
    if not isinstance(match, Match):
        raise SetupError(f"a review is of a match, such as a line's, not of {brief(match)}")
    seat = read_seat(seat, len(match.players))
    own = (step for step in match.log(seat) if step.seat == seat and step.action is not None)
    return [step.index for step in own if not match.is_optional(step)]


def review_step(match: Match[Any], index: int, budget: int, seed: str) -> Decision:
    seat, played = cast("tuple[Seat, Action]", (match.steps[index].seat, match.steps[index].action))
    observation = match.at(index - 1).observe(seat)
    if played not in observation.legal and not observation.forms:
        raise SetupError(f"step {index} cannot be reviewed: by today's rules it is not legal")
    actions = [*dict.fromkeys([*observation.legal, played])]
    if len(actions) == 1:
        budget //= _SHARE_IF_FORCED
    start = sample_of(observation, seed)
    if not hidden_places(observation.view) and (solved := solve(start, actions, budget)):
        return _judged(index, seat, played, dict(zip(actions, zip(solved), strict=True)), True)
    search = Search(observation, Rng(f"{seed}/{seat}", index, "review"), horizon_for(budget))
    results: dict[Action, list[Result | None]] = {action: [] for action in actions}
    while not search.work or search.work < budget:
        for action in actions:
            results[action].append(search.play_out(action))
    return _judged(index, seat, played, results, False)


def sample_of(observation: Observation[Any], seed: str) -> Engine[Any]:
    try:
        return cast("Engine[Any]", observation.sample(seed))
    except NotImplementedError as error:
        raise SetupError(f"this game cannot be analysed: {error}") from None


def _judged(
    index: int,
    seat: Seat,
    played: Action,
    results: Mapping[Action, Sequence[Result | None]],
    is_exact: bool,
) -> Decision:
    scale = Scale(result for each in results.values() for result in each)
    chances = {it: [scale.chance(result, seat) for result in results[it]] for it in results}
    scores = {it: [scale.score(result, seat) for result in results[it]] for it in results}
    choices = {
        it: Choice(it, rounded(fmean(chances[it])), rounded(fmean(scores[it]))) for it in results
    }
    span = max(map(max, scores.values())) - min(map(min, scores.values()))

    def margin(values: dict[Action, list[float]], one: Action, other: Action, span: float) -> float:
        if is_exact or len(results) == 1:
            return 0.0
        return rounded(margin_of(values[one], values[other], span, len(results) - 1))

    def by_score(action: Action) -> tuple[float, bool]:
        return scale.direction * choices[action].score, action == played

    def chance_lost(action: Action) -> tuple[float, float]:
        return rounded(choices[top].chance - choices[action].chance), margin(
            chances, top, action, 1
        )

    top = max(results, key=lambda action: (choices[action].chance, *by_score(action)))
    tied = [action for action in results if (lost := chance_lost(action))[0] <= lost[1]]
    if played not in tied:
        return Decision(index, played, top, (*choices.values(),), *chance_lost(played), "chance")
    best = max(tied, key=by_score)
    loss, allowed = (
        rounded(by_score(best)[0] - by_score(played)[0]),
        margin(scores, best, played, span),
    )
    return Decision(index, played, best, (*choices.values(),), loss, allowed, "score")
