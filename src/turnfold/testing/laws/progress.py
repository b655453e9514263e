"""Progress: whoever is to act can, and the match comes to a result."""

from typing import Any

from turnfold.core.codec.copying import copy_value
from turnfold.core.records import Action, Result
from turnfold.core.seats import Seat
from turnfold.testing.impurity import call_pure
from turnfold.testing.laws.purity import check_unchanged
from turnfold.testing.move_lists import play_randomly
from turnfold.testing.positions import Position, offered, open_offers
from turnfold.testing.violations import GAME_ERRORS, WORDS_OR_NONE, Law


def accepted(position: Position, seat: Seat, action: object) -> Action:
    """Raises `IllegalAction` as the position does. The game judges what fits a form."""

    def why_not(seat: Seat, wanted: Action) -> str | None:
        state = position.state
        with Law.ATOMICITY.on_error(f"why_not, for {wanted!r},", WORDS_OR_NONE):
            reason = call_pure("why_not", position.game.why_not, state, seat, wanted)
        check_unchanged(state, position.live_state, "why_not")
        return reason

    return position.accept(seat, action, why_not if position.spec.has_forms else None)


def check_choices(position: Position, fold: Any) -> None:
    """`fold` is the state after the step that `position` is about to take."""
    game, state, seats = position.game, copy_value(fold), range(position.players)

    with Law.PROGRESS.on_error("to_act", "Return a list of seats, which is empty at the end."):
        to_act = call_pure("to_act", lambda: tuple(game.to_act(state)))
    check_unchanged(state, fold, "to_act")
    if not _are_seats(to_act, seats):
        raise Law.PROGRESS.violation(f"to_act gave {to_act!r}, not a list of distinct seats")
    for seat, optional in open_offers(position, to_act):
        rule = "optional_actions" if optional else "legal"
        with Law.PROGRESS.on_error(f"{rule}, for seat {seat},"):
            offer = call_pure(rule, offered, game, state, seat, optional)
            again = offered(game, state, seat, optional)
        check_unchanged(state, fold, rule)
        if not offer.actions and not optional:
            raise Law.PROGRESS.violation(
                f"seat {seat} is to act, but has no legal action",
                "Offer an action that passes, or move on where everyone can see that it is stuck.",
            )
        for first, second in zip(offer, again, strict=True):
            if first != second:
                raise Law.DETERMINISM.violation(
                    f"{rule} gave {first!r}, and then {second!r}", "It may read only the state."
                )
        for action in offer.actions:
            if type(action) not in position.spec.action_types:
                raise Law.PROGRESS.violation(
                    f"{rule} offers {action!r}, which is not one of the game's actions",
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
