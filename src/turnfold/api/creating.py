"""Storing a new match, with the seats that a client asked for."""

from typing import Any

from turnfold.api.catalog import Catalog
from turnfold.core.errors import SaveError, SetupError
from turnfold.core.match import Match
from turnfold.stores import Store
from turnfold.stores.occupants import new_token


def add_match(
    store: Store,
    catalog: Catalog,
    match: Match[Any],
    user: str | None,
    bots: Any,
    invites: bool | None,
    turn_seconds: float | None,
    undo: bool | None,
) -> dict[str, Any]:
    """Gives its `id`, and its `tokens` or `invites`."""
    seats = range(len(match.players))
    names = catalog.bots_by_seat(len(seats), bots or [])
    codes = {seat: new_token() for seat in seats if seat not in names}
    kind = "invites" if invites else "tokens"
    seating: dict[str, Any] = {kind: codes, "bots": names}
    if len(codes) == 1 and not invites:  # It can only be for its maker.
        seating["users"] = [user if seat in codes else None for seat in seats]
    try:
        id = store.add(match, **seating, turn_seconds=turn_seconds, undo=bool(undo))
    except SaveError as error:  # Such as a deal of cards that are too large for one step.
        raise SetupError(f"a match with these options cannot be stored: {error}") from None
    return {"id": id, kind: [codes.get(seat) for seat in seats]}
