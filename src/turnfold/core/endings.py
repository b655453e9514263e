"""The result of a match that its host ends early, from what the host gave."""

from collections.abc import Iterable, Mapping

from turnfold.core.codec.plain import DataError, as_scalar, canonical, check_text, expected
from turnfold.core.errors import IllegalAction, brief
from turnfold.core.records import Result
from turnfold.core.seats import read_seat

MAX_REASON = 1000


def early_result(players: int, reason: object, winners: object, scores: object) -> Result:
    if not isinstance(reason, str) or not reason.strip() or len(reason) > MAX_REASON:
        raise IllegalAction(f"a reason is text of 1 to {MAX_REASON} characters")
    if not isinstance(winners, Iterable):
        raise IllegalAction(f"winners is a list of seats, not {brief(winners)}")
    seats = sorted({read_seat(seat, players, IllegalAction) for seat in winners})
    try:
        text = check_text(str(reason))
    except DataError as error:
        raise IllegalAction(f"reason: {error}") from None
    try:
        return Result([0] * players if scores is None else _scores(scores, players), seats, text)
    except DataError as error:
        raise IllegalAction(str(error.under("scores"))) from None


def _scores(given: object, players: int) -> list[float]:
    is_list = isinstance(given, Iterable) and not isinstance(given, (Mapping, set, bytes))
    scores = [*map(as_scalar, given)] if is_list else []  # type: ignore[call-overload]
    if len(scores) != players or not all(type(score) in (int, float) for score in scores):
        raise expected(f"a list of {players} numbers, by seat", given)
    canonical(scores)  # Refuses those that would not survive a save.
    return scores
