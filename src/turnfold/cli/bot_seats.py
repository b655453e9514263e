"""Which seats are people and which are bots. A match keeps that in its metadata."""

from collections.abc import Callable, Iterator
from hashlib import sha256
from typing import Any

from turnfold import bots
from turnfold.core.errors import SaveError, SetupError, brief
from turnfold.core.match import Match
from turnfold.core.records import Action, Step
from turnfold.core.seats import Seat, read_seat

MOST_BOT_MOVES = 10_000
METADATA_KEY = "turnfold.play"


def bot_metadata(
    metadata: dict[str, Any], count: int, seats: str | None, kind: str | None
) -> dict[str, Any]:
    """A match's metadata, as the texts of `--bots` and `--bot` change it."""
    kept_seats, kept_kind = _read(metadata, count)
    taken = kept_seats if seats is None else _seats_from(seats, count)
    if kind is None and taken and kept_kind and ":" in kept_kind:
        raise SetupError(
            f"this match was played with the bot {brief(kept_kind)}, and a save is not "
            "trusted to name code: give it again with --bot"
        )
    kind = kind or kept_kind or (bots.OPPONENT if len({*taken}) < count else "random")
    return {**metadata, METADATA_KEY: {"bots": taken, "bot": kind if taken else None}}


class BotSeats:
    """The bots of a match whose metadata came from `bot_metadata`."""

    def __init__(self, match: Match[Any]) -> None:
        self._match = match
        taken, kind = _read(match.header.metadata, len(match.players))
        self.kind = kind or ""
        self.people = [seat for seat in range(len(match.players)) if seat not in taken]
        self._bots = {seat: bots.get(self.kind, seed=_bot_seed(match, seat)) for seat in taken}

    def moves(self, play: Callable[[Seat, Action], Step]) -> Iterator[Step]:
        """Play until a person is to act, so that nobody waits for a bot before they need to."""
        match, moves = self._match, 0
        while (waiting := match.to_act) and all(seat in self._bots for seat in waiting):
            if moves == MOST_BOT_MOVES:
                seed = "" if self.people else f" (seed {match.seed})"
                raise SetupError(f"the bots made {moves} moves and the match is not over{seed}")
            seat, moves = waiting[0], moves + 1
            yield play(seat, self._bots[seat].choose(match.observe(seat)))


def _read(metadata: dict[str, Any], count: int) -> tuple[list[Seat], str | None]:
    """What the metadata says, or else a person in seat 0 and bots in the rest."""
    match metadata.get(METADATA_KEY):
        case None:
            return list(range(1, count)), None
        case {"bots": list(taken), "bot": str() | None as kind} if all(
            type(seat) is int and 0 <= seat < count for seat in taken
        ):
            return taken, kind
    raise SaveError(f"the metadata under {METADATA_KEY!r} does not say which seats are bots")


def _seats_from(text: str, count: int) -> list[Seat]:
    if text.lower() in ("all", "none"):
        return list(range(count)) if text.lower() == "all" else []
    try:
        seats = sorted({int(word) for word in text.split(",")})
    except ValueError:
        raise SetupError(
            f"--bots takes all, none or seats such as 1,2, not {brief(text)}; --bot picks the kind"
        ) from None
    for seat in seats:
        read_seat(seat, count, SetupError)
    return seats


def _bot_seed(match: Match[Any], seat: Seat) -> str:
    """A one-way hash: the bots play alike after a resume, and cannot work back to the deal."""
    return sha256(f"turnfold/bot-seed\0{match.seed}\0{seat}".encode()).hexdigest()[:32]
