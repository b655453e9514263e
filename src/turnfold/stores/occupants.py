"""Reading who is to hold a seat, and recognising them later. Only a secret's hash is kept."""

import secrets
from collections.abc import Mapping, Sequence
from hashlib import sha256
from itertools import combinations

from turnfold.core.errors import SetupError, TurnfoldError, brief
from turnfold.core.seats import Seat, read_seat
from turnfold.stores.seating import Occupant

MIN_TOKEN = 22
"""As many characters as 128 random bits take. So many need no salt and no slow hash."""
MAX_USER = 1000


def new_token() -> str:
    return secrets.token_urlsafe(24)


def hash_of(secret: str) -> str:
    return sha256(secret.encode(errors="surrogatepass")).hexdigest()


def is_among(secret: object, hashes: Sequence[str | None]) -> bool:
    given = hash_of(secret) if isinstance(secret, str) else "no secret"
    return any(secrets.compare_digest(given, each or "") for each in hashes)


def read_user(given: object, error: type[TurnfoldError] = SetupError) -> str:
    if not isinstance(given, str) or not 0 < len(given) <= MAX_USER:
        raise error(f"a user is text of 1 to {MAX_USER} characters, not {brief(given)}")
    return str.__str__(given)


def read_bot(given: object) -> str:
    if not _is_printable(given):
        raise SetupError(f"a bot's name must be printable text, not {brief(given)}")
    return str(given)


def read_occupants(
    players: int, users: object, bots: object, tokens: object, invites: object
) -> tuple[Occupant, ...]:
    people, names = _users(users, players), _by_seat("bots", bots, players)
    keys, codes = _by_seat("tokens", tokens, players), _by_seat("invites", invites, players)
    given = [*keys.values(), *codes.values()]
    if any(len(token) < MIN_TOKEN for token in given):
        raise SetupError(
            f"a token has at least {MIN_TOKEN} characters: use secrets.token_urlsafe()"
        )
    if len(set(given)) < len(given):
        raise SetupError("two seats have the same token")
    kinds = {"a bot": names, "an invitation": codes, "a token": keys, "a user": people}
    for one, other in combinations(kinds, 2):
        if one != "a token" and (both := kinds[one].keys() & kinds[other].keys()):
            raise SetupError(f"seat {min(both)} has both {one} and {other}")
    return tuple(
        Occupant(
            people.get(seat),
            names.get(seat),
            invited=seat in codes,
            token_hashes=(hash_of(keys[seat]),) if seat in keys else (),
            invite_hash=hash_of(codes[seat]) if seat in codes else None,
        )
        for seat in range(players)
    )


def _users(given: object, players: int) -> dict[Seat, str]:
    if given is None:
        return {}
    if not isinstance(given, (list, tuple)) or len(given) != players:
        raise SetupError(f"users is a list of {players}, by seat, with None for a seat with none")
    users = {seat: read_user(user) for seat, user in enumerate(given) if user is not None}
    if len(set(users.values())) < len(users):
        raise SetupError("a user can hold only one seat of a match")
    return users


def _by_seat(what: str, given: object, players: int) -> dict[Seat, str]:
    if given is None:
        return {}
    if not isinstance(given, Mapping):
        raise SetupError(f"{what} is a dict by seat, not a {type(given).__name__}")
    for seat, text in given.items():
        if not _is_printable(text):
            raise SetupError(f"{what}[{brief(seat)}] must be printable text")
    return {read_seat(seat, players, SetupError): text for seat, text in given.items()}


def _is_printable(text: object) -> bool:
    return isinstance(text, str) and bool(text) and text.isprintable()
