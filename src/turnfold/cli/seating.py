"""Which seats are people and which are bots. A match keeps that in its metadata."""

from collections.abc import Iterator
from hashlib import sha256
from typing import Any

from turnfold import bots
from turnfold.core.errors import SaveError, SetupError, brief
from turnfold.core.match import Match
from turnfold.core.records import Step
from turnfold.core.seats import Seat, read_seat

MOST_BOT_MOVES = 10_000
_KEY = "turnfold.play"


class Seating:
    """`seats` and `kind` are the texts of `--bots` and `--bot`. They override the match's own."""

    def __init__(self, match: Match[Any], seats: str | None, kind: str | None) -> None:
        self._match = match
        count = len(match.players)
        kept_seats, kept_kind = _kept(match)
        taken = kept_seats if seats is None else _seats_from(seats, count)
        self.people = [seat for seat in range(count) if seat not in taken]
        if kind is None and taken and kept_kind and ":" in kept_kind:
            raise SetupError(
                f"this match was played with the bot {brief(kept_kind)}, and a save is not "
                "trusted to name code: give it again with --bot"
            )
        self.kind = kind or kept_kind or (bots.OPPONENT if self.people else "random")
        self._bots = {seat: bots.get(self.kind, seed=_bot_seed(match, seat)) for seat in taken}
        record = {"bots": taken, "bot": self.kind if taken else None}
        match._config = match._config._replace(metadata={**match._config.metadata, _KEY: record})

    def next_person(self) -> Seat:
        """The last person to move goes on if they may. A resumed match picks the same one."""
        waiting = [seat for seat in self._match.to_act if seat in self.people]
        movers = (step.seat for step in reversed(self._match.steps) if step.seat in self.people)
        latest = next(movers, None)
        return latest if latest in waiting else waiting[0]

    def bot_moves(self) -> Iterator[Step]:
        """Play until a person is to act, so that nobody waits for a bot before they need to."""
        match, moves = self._match, 0
        while (waiting := match.to_act) and all(seat in self._bots for seat in waiting):
            if moves == MOST_BOT_MOVES:
                seed = "" if self.people else f" (seed {match.seed})"
                raise SetupError(f"the bots made {moves} moves and the match is not over{seed}")
            seat, moves = waiting[0], moves + 1
            yield match.play(seat, self._bots[seat].choose(match.observe(seat)))


def _kept(match: Match[Any]) -> tuple[list[Seat], str | None]:
    """What the metadata says, or else a person in seat 0 and bots in the rest."""
    seats = range(len(match.players))
    match match.header.metadata.get(_KEY):
        case None:
            return list(seats[1:]), None
        case {"bots": list(taken), "bot": str() | None as kind} if all(
            type(seat) is int and seat in seats for seat in taken
        ):
            return taken, kind
    raise SaveError(f"the metadata under {_KEY!r} does not say which seats are bots")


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
