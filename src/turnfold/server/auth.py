"""Which seat a caller holds. A token is shown once, when it is drawn."""

import secrets

from turnfold.core.seats import SPECTATOR, Seat, Viewer
from turnfold.server.problems import Unauthorized
from turnfold.stores import Store


def new_token() -> str:
    return secrets.token_urlsafe(24)


def viewer_with(token: str | None, store: Store, id: str) -> Viewer:
    return SPECTATOR if token is None else seat_with(token, store, id)


def seat_with(token: str | None, store: Store, id: str) -> Seat:
    seat = store.seat_of(id, token or "")
    if token is None:
        raise Unauthorized("this needs a seat's token, sent as Authorization: Bearer TOKEN")
    if seat is None:
        raise Unauthorized("this token is for no seat of this match")
    return seat
