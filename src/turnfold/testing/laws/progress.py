"""Progress: whoever is to act can, and the match comes to a result."""

from typing import Any

from turnfold.core.codec.copying import copy_value
from turnfold.core.records import Action, Result
from turnfold.core.seats import Seat
from turnfold.testing.impurity import call_pure
from turnfold.testing.laws.purity import check_unchanged
from turnfold.testing.move_lists import play_randomly
from turnfold.testing.positions import Position, offered
from turnfold.testing.violations import GAME_ERRORS, Law


def check_choices(position: Position, fold: Any) -> None:
    """`fold` is the state after the step that `position` is about to take."""
    game, state, seats = position.game, copy_value(fold), range(position.players)

    def legal_for(seat: Seat) -> tuple[Action, ...]:
        return offered(game, state, seat).actions

    with Law.PROGRESS.on_error("to_act", "Return a list of seats, which is empty at the end."):
        to_act = call_pure("to_act", lambda: tuple(game.to_act(state)))
    check_unchanged(state, fold, "to_act")
    if not _are_seats(to_act, seats):
        raise Law.PROGRESS.violation(f"to_act gave {to_act!r}, not a list of distinct seats")
    for seat in to_act:
        with Law.PROGRESS.on_error(f"legal, for seat {seat},"):
            legal = call_pure("legal", legal_for, seat)
            again = legal_for(seat)
        check_unchanged(state, fold, "legal")
        if not legal:
            raise Law.PROGRESS.violation(
                f"seat {seat} is to act, but has no legal action",
                "Offer an action that passes, or move on where everyone can see that it is stuck.",
            )
        if legal != again:
            raise Law.DETERMINISM.violation(
                f"legal gave {legal!r}, and then {again!r}", "It may read only the state."
            )
        for action in legal:
            if type(action) not in position.spec.action_types:
                raise Law.PROGRESS.violation(
                    f"legal offers {action!r}, which is not one of the game's actions",
                    "Offer an instance of an Action that is among the game's `parts`.",
                )
    if not to_act:
        with Law.PROGRESS.on_error("result"):
            result = call_pure("result", game.result, state)
        check_unchanged(state, fold, "result")
        _check_result(result, seats)
        with Law.PROGRESS.on_error("groups"):
            for name, groups in game.groups(state).items():
                if len(groups) != len(seats):
                    raise Law.PROGRESS.violation(f"groups[{name!r}] needs a group for each seat")


def check_it_ends(position: Position, limit: int) -> None:
    """`position` is used up."""
    try:
        play_randomly(position, limit)
    except GAME_ERRORS:  # A crash further on is the fault of a longer move list.
        return
    if position.to_act:
        raise Law.PROGRESS.violation(
            f"random play from here has not ended the match after {limit} steps",
            "Make to_act empty at the end. If matches do run this long, raise max_steps.",
        )


def _check_result(result: object, seats: range) -> None:
    if not isinstance(result, Result):
        raise Law.PROGRESS.violation(f"nobody is to act, but result gave {result!r}, not a Result")
    if len(result.scores) != len(seats) or not _are_seats(result.winners, seats):
        raise Law.PROGRESS.violation(f"{result!r} must score each seat, with seats as its winners")


def _are_seats(values: tuple[Any, ...], seats: range) -> bool:
    is_seat = [type(value) is int and value in seats for value in values]
    return all(is_seat) and len(set(values)) == len(values)
