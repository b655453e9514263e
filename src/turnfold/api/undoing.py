"""What a body sent to the undo route asks of the store."""

from typing import Any

from turnfold.api.problems import BadRequest
from turnfold.core.seats import Seat
from turnfold.stores import Store


def ask_or_answer_undo(
    store: Store, id: str, seat: Seat, agree: bool | None, to: int | None, **conditions: Any
) -> int:
    """Gives the revision. The `conditions` are the store's `revision` and `occupant`."""
    if agree is not None:
        return store.answer_undo(id, seat, agree, to=to, **conditions)
    if to is not None:
        raise BadRequest("to goes with agree: a request is for the caller's last decision")
    return store.ask_undo(id, seat, **conditions)
