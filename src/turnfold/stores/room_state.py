"""How a match stands now: one row, which every write to the match replaces.

A write names the stamp that it has seen, so the database lets only one of two racing writers
through. A stamp is random, so one from before a backup was restored never matches by chance. The
other columns, and the rows of `turnfold_users`, are derived from the state, to be found by index.
"""

import random
from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import Any, Literal, NamedTuple, TypeAlias

from turnfold.core.codec.encoding import to_data
from turnfold.core.records import Result
from turnfold.core.seats import Seat
from turnfold.stores.database import Statement, inserts
from turnfold.stores.rows import read_seats, seats_text, to_text
from turnfold.stores.seating import Seating, read_seating, seating_text
from turnfold.stores.times import now, to_ticks

Status: TypeAlias = Literal["active", "finished"]

STATE_COLUMNS = "stamp, revision, to_act, result, created_at, updated_at, idle_at, seating"
_COLUMNS = [*STATE_COLUMNS.split(", "), "status", "due_at", "waits_for_bot"]
_REPLACE_USER = """ON CONFLICT (match_id, user_hash)
    DO UPDATE SET status = excluded.status, is_waiting = excluded.is_waiting"""

_stamps = random.SystemRandom()


def new_stamp() -> int:
    return _stamps.getrandbits(62)


class RoomState(NamedTuple):
    stamp: int
    revision: int
    to_act: tuple[Seat, ...]
    result: str | None
    """As JSON."""
    created_at: int | None
    updated_at: int | None
    idle_at: int
    """As `updated_at`, but an optional action leaves it, and an upgrade gives it a value."""
    seating: Seating

    @property
    def status(self) -> Status:
        return "active" if self.result is None else "finished"

    def changed(self, seating: Seating, is_idle: bool = False) -> "RoomState":
        at = max(now(), self.updated_at or 0)
        idle_at = self.idle_at if is_idle else at
        return self._replace(stamp=new_stamp(), updated_at=at, idle_at=idle_at, seating=seating)

    def after(self, to_act: Sequence[Seat], result: Result | None) -> "RoomState":
        """At the next revision."""
        text = result_text(result)
        return self._replace(revision=self.revision + 1, to_act=tuple(to_act), result=text)


def result_text(result: Result | None) -> str | None:
    return None if result is None else to_text(to_data(result))


def read_state(row: Sequence[Any]) -> RoomState:
    """From `STATE_COLUMNS`."""
    stamp, revision, to_act, result, created_at, updated_at, idle_at, seating = row
    times = created_at, updated_at, idle_at
    return RoomState(stamp, revision, read_seats(to_act), result, *times, read_seating(seating))


def user_hash(user: str) -> str:
    """Short and plain, so an index takes it whatever the text is."""
    return sha256(user.encode(errors="surrogatepass")).hexdigest()[:32]


def room_inserts(states: dict[str, RoomState]) -> Iterator[Statement]:
    rooms = [(id, *_columns(it, seating_text(it.seating))) for id, it in states.items()]
    users = [_user_row(id, *user) for id, it in states.items() for user in _users(it).items()]
    yield from inserts(f"turnfold_rooms (match_id, {', '.join(_COLUMNS)})", rooms)
    yield from inserts("turnfold_users", users)


def room_updates(id: str, old: RoomState, new: RoomState) -> Iterator[Statement]:
    """The first touches no row unless `old` is still the state. Only what differs is written."""
    seating = "" if new.seating is old.seating else seating_text(new.seating)
    columns = zip(_COLUMNS, _columns(old, ""), _columns(new, seating), strict=True)
    changed = {name: value for name, before, value in columns if value != before}
    sql = f"UPDATE turnfold_rooms SET {' = ?, '.join(changed)} = ? WHERE match_id = ? AND stamp = ?"
    yield sql, (*changed.values(), id, old.stamp)
    if "status" in changed:
        yield "UPDATE turnfold_matches SET status = ? WHERE id = ?", (new.status, id)
    if (before := _users(old)) == (after := _users(new)):
        return
    for user in before.keys() - after.keys():
        yield (
            "DELETE FROM turnfold_users WHERE match_id = ? AND user_hash = ?",
            (id, user_hash(user)),
        )
    rows = [_user_row(id, user, row) for user, row in after.items() if row != before.get(user)]
    yield from inserts("turnfold_users", rows, _REPLACE_USER)


def _columns(state: RoomState, seating: str) -> tuple[object, ...]:
    seats, to_act = state.seating.seats, state.to_act
    deadlines = [each.deadline for each in seats if each.deadline]
    return (
        *(state.stamp, state.revision, seats_text(to_act), *state[3:-1], seating, state.status),
        to_ticks(min(deadlines)) if deadlines else None,
        int(any(each.bot and seat in to_act for seat, each in enumerate(seats))),
    )


def _users(state: RoomState) -> dict[str, tuple[Status, int]]:
    return {
        each.user: (state.status, int(seat in state.to_act and not each.bot))
        for seat, each in enumerate(state.seating.seats)
        if each.user is not None
    }


def _user_row(id: str, user: str, row: tuple[Status, int]) -> tuple[object, ...]:
    return id, user_hash(user), *row
