"""Who holds each seat: whoever has a token, or a bot. Only a token's hash is kept."""

import secrets
from collections.abc import Mapping, Sequence
from hashlib import sha256

from turnfold.core.errors import SetupError, brief
from turnfold.core.seats import Seat, read_seat
from turnfold.stores.queries import Occupant

MIN_TOKEN = 22
"""As many characters as 128 random bits take. So many need no salt and no slow hash."""


def read_occupants(players: int, bots: object, tokens: object) -> list[Occupant]:
    names, given = _by_seat("bots", bots, players), _by_seat("tokens", tokens, players)
    if any(len(token) < MIN_TOKEN for token in given.values()):
        raise SetupError(
            f"a token has at least {MIN_TOKEN} characters: use secrets.token_urlsafe()"
        )
    if len(set(given.values())) < len(given):
        raise SetupError("two seats have the same token")
    if both := names.keys() & given.keys():
        raise SetupError(f"seat {min(both)} has both a bot and a token")
    hashes = {seat: _hash(token) for seat, token in given.items()}
    seats = range(players if names or hashes else 0)
    return [Occupant(hashes.get(seat), names.get(seat)) for seat in seats]


def seat_with(token: str, occupants: Sequence[Occupant]) -> Seat | None:
    given = _hash(token) if isinstance(token, str) else "no token"
    for seat, occupant in enumerate(occupants):
        if secrets.compare_digest(given, occupant.token_hash or ""):
            return seat
    return None


def _hash(token: str) -> str:
    return sha256(token.encode(errors="surrogatepass")).hexdigest()


def _by_seat(what: str, given: object, players: int) -> dict[Seat, str]:
    if given is None:
        return {}
    if not isinstance(given, Mapping):
        raise SetupError(f"{what} is a dict by seat, not a {type(given).__name__}")
    for seat, text in given.items():
        if not (isinstance(text, str) and text and text.isprintable()):
            raise SetupError(f"{what}[{brief(seat)}] must be printable text")
    return {read_seat(seat, players, SetupError): text for seat, text in given.items()}
