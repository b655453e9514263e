"""Progress: whoever is to act can, and the match comes to a result."""

from typing import Any

from turnfold.core.codec.copying import copy_value
from turnfold.core.engine import Engine
from turnfold.core.game import Game
from turnfold.core.records import Action, Result
from turnfold.core.seats import Seat
from turnfold.testing.laws.purity import check_unchanged
from turnfold.testing.lines import wander
from turnfold.testing.verdicts import FAULTS, Blame, Broken, Law
from turnfold.testing.watching import watched


def check_choices(position: Engine[Any], fold: Any) -> None:
    """`fold` is the state after the step that `position` is about to take."""
    game, state, seats = position.game, copy_value(fold), range(position.players)
    with Blame(Law.PROGRESS, "to_act", "Return a list of seats, which is empty at the end."):
        to_act = watched(Law.DETERMINISM, "to_act", lambda: tuple(game.to_act(state)))
    check_unchanged(state, fold, "to_act")
    if not _are_seats(to_act, seats):
        raise Broken(Law.PROGRESS, f"to_act gave {to_act!r}, which is not a list of distinct seats")
    for seat in to_act:
        with Blame(Law.PROGRESS, f"legal, for seat {seat},"):
            legal = watched(Law.DETERMINISM, "legal", _legal, game, state, seat)
            again = _legal(game, state, seat)
        check_unchanged(state, fold, "legal")
        if not legal:
            raise Broken(
                Law.PROGRESS,
                f"seat {seat} is to act, but has no legal action",
                "Offer an action that passes, or move on where everyone can see that it is stuck.",
            )
        if legal != again:
            raise Broken(
                Law.DETERMINISM,
                f"legal gave {legal!r}, and then {again!r}",
                "It may read only the state.",
            )
        for action in legal:
            if type(action) not in position.spec.action_types:
                raise Broken(
                    Law.PROGRESS,
                    f"legal offers {action!r}, which is not one of the game's actions",
                    "Offer an instance of an Action that is among the game's `parts`.",
                )
    if not to_act:
        with Blame(Law.PROGRESS, "result"):
            result = watched(Law.DETERMINISM, "result", game.result, state)
        check_unchanged(state, fold, "result")
        _check_result(result, seats)
        with Blame(Law.PROGRESS, "groups"):
            for name, groups in game.groups(state).items():
                if len(groups) != len(seats):
                    raise Broken(Law.PROGRESS, f"groups[{name!r}] must name a group for each seat")


def check_it_ends(position: Engine[Any], limit: int) -> None:
    """`position` is used up."""
    try:
        wander(position, limit)
    except FAULTS:  # A crash further on is the fault of a longer line.
        return
    if position.to_act:
        raise Broken(
            Law.PROGRESS,
            f"random play from here has not ended the match after {limit} steps",
            "Make to_act empty at the end. If matches do run this long, raise max_steps.",
        )


def _legal(game: Game[Any], state: Any, seat: Seat) -> tuple[Action, ...]:
    return tuple(game.legal(state, seat))


def _check_result(result: object, seats: range) -> None:
    if not isinstance(result, Result):
        raise Broken(Law.PROGRESS, f"nobody is to act, but result gave {result!r}, not a Result")
    if len(result.scores) != len(seats) or not _are_seats(result.winners, seats):
        raise Broken(
            Law.PROGRESS, f"{result!r} must have a score for each seat, and seats as its winners"
        )


def _are_seats(values: tuple[Any, ...], seats: range) -> bool:
    is_seat = [type(value) is int and value in seats for value in values]
    return all(is_seat) and len(set(values)) == len(values)
