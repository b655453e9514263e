"""A review of one seat's decisions. Each is made from an observation, as a bot's move is.

Every choice is played out on the same deals, so luck cancels out of their differences.
"""

from contextlib import suppress
from typing import Any, cast

from turnfold.analysis.judging import Decision, Outcomes, judge
from turnfold.analysis.positions import Positions
from turnfold.analysis.solver import solve
from turnfold.analysis.values import read_budget
from turnfold.bots.ismcts import Search
from turnfold.bots.rollouts import horizon_for
from turnfold.core.errors import SetupError, brief
from turnfold.core.match import Match
from turnfold.core.records import Action, Result
from turnfold.core.rng import Rng, seed_text
from turnfold.core.seats import SPECTATOR, Seat, read_seat

BUDGET = 15_000
"""Simulated moves for one decision. Work is counted, not time, so a review is repeatable."""

_SHARE_IF_FORCED = 10
_SEARCHES = 4
"""Each learns by itself, so their differences show how far what they learn can be trusted."""
_ROUNDS_TO_LEARN = 40
"""With fewer play-outs of each choice, a search would learn too little to be worth their loss."""
_SHARE_TO_LEARN = 0.6


def review(
    match: Match[Any], seat: Seat, *, budget: int = BUDGET, seed: int | str = 0
) -> list[Decision]:
    """A `Decision` for each of a seat's moves, judged by what that seat knew when it moved.

    `budget` is the number of simulated moves for each decision. Where it allows few play-outs of
    each choice, the search learns nothing first, and so the move is judged against random play.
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
    before = match.at(index - 1)
    observation = before.observe(seat)
    if played not in observation.legal and not observation.forms:
        raise SetupError(f"step {index} cannot be reviewed: by today's rules it is not legal")
    actions = [*dict.fromkeys([*observation.legal, played])]
    budget //= _SHARE_IF_FORCED if len(actions) == 1 else 1
    own, public = Positions(before, seat), Positions(before, SPECTATOR)
    start = own.sample(seed)
    if public.is_certain and (solved := solve(start, actions, budget)):
        return judge(index, seat, played, [dict(zip(actions, zip(solved), strict=True))], True)
    varied = None if own.memory == public.memory else public
    searches, work = list[Outcomes](), 0
    while not searches or (work < budget and len(searches) < _SEARCHES):
        rng = Rng(f"{seed}/{seat}/{len(searches)}", index, "review")
        search = Search(observation, rng, horizon_for(budget), estimates=False)
        searches.append(_play_outs(search, before, seat, actions, varied, rng, budget // _SEARCHES))
        work += search.work
    return judge(index, seat, played, searches)


def _play_outs(
    search: Search,
    match: Match[Any],
    seat: Seat,
    actions: list[Action],
    public: Positions | None,
    rng: Rng,
    budget: int,
) -> Outcomes:
    """The search learns first, if the budget allows, and is then measured.

    If the seat has secrets, the others would learn them from its samples. So they learn only from
    `public` positions, in which those secrets vary too.
    """
    everyone = [*range(len(match.players))]
    others = [each for each in everyone if each != seat]

    def each_choice(learners: list[Seat]) -> list[Result | None]:
        return [search.play_out(action, learners) for action in actions]

    rounds = [each_choice([])]
    if search.work * _ROUNDS_TO_LEARN < budget:
        rounds.clear()
        while search.work < budget * _SHARE_TO_LEARN:
            each_choice([seat] if public else everyone)
            if public:
                with suppress(SetupError):  # A game may sample for its seats alone.
                    for action in actions:
                        search.teach(public.sample(str(rng.roll(1 << 32))), action, others)
    while not rounds or search.work < budget:
        rounds.append(each_choice([]))
    return dict(zip(actions, zip(*rounds, strict=True), strict=True))
