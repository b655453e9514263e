"""Who holds each seat. A token is shown once, when it is drawn, and only its hash is kept."""

import secrets
from hashlib import sha256
from typing import Any

from turnfold import bots
from turnfold.core.errors import SetupError, brief, suggestion
from turnfold.core.seats import SPECTATOR, Seat, Viewer, check_seat
from turnfold.server.problems import Unauthorized
from turnfold.stores.queries import Occupant
from turnfold.stores.stored import StoredMatch


def fill_seats(
    players: int, wanted: list[Any] | dict[str, Any] | None
) -> tuple[list[str | None], list[Occupant]]:
    """A token for each seat that no bot has, and what is stored about every seat."""
    names = _bots_by_seat(players, wanted or [])
    tokens = [None if seat in names else secrets.token_urlsafe(24) for seat in range(players)]
    return tokens, [Occupant(t and _hash(t), names.get(seat)) for seat, t in enumerate(tokens)]


def viewer_with(token: str | None, match: StoredMatch) -> Viewer:
    return SPECTATOR if token is None else seat_with(token, match)


def seat_with(token: str | None, match: StoredMatch) -> Seat:
    if token is None:
        raise Unauthorized("this needs a seat's token, sent as Authorization: Bearer TOKEN")
    given = _hash(token)
    for seat, occupant in enumerate(match.occupants):
        if secrets.compare_digest(given, occupant.token_hash or ""):
            return seat
    raise Unauthorized("this token is for no seat of this match")


def bot_to_act(match: StoredMatch) -> tuple[Seat, str] | None:
    for seat, occupant in enumerate(match.occupants):
        if occupant.bot and seat in match.to_act:
            return seat, occupant.bot
    return None


def _hash(token: str) -> str:
    """192 random bits need no salt and no slow hash."""
    return sha256(token.encode()).hexdigest()


def _bots_by_seat(players: int, wanted: list[Any] | dict[str, Any]) -> dict[Seat, str]:
    if isinstance(wanted, list):
        pairs = [(seat, bots.OPPONENT) for seat in wanted]
    else:
        seats = {str(seat): seat for seat in range(players)}
        pairs = [(seats.get(key, key), name) for key, name in wanted.items()]
    for seat, name in pairs:
        check_seat(seat, players, SetupError)
        if name not in bots.NAMES:  # `bots.get` would take a module, or a budget.
            raise SetupError(f"unknown bot {brief(name)}; {suggestion(name, bots.NAMES)}")
    return dict(pairs)
