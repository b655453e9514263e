"""The feed: a record of each change to any match, written in that change's own transaction.

PostgreSQL may commit a later row before an earlier one, and a reader that had passed the later
would never see the earlier. So there a record has no position at first. Readers give positions to
the records that are committed, one reader at a time, and writers never wait for each other.
"""

from datetime import datetime
from functools import partial
from typing import Any

from attrs import frozen

from turnfold.core.records import Result
from turnfold.core.seats import Seat
from turnfold.stores.database import Database, Statement
from turnfold.stores.room_state import RoomState
from turnfold.stores.rows import read_result, read_seats, seats_text
from turnfold.stores.times import to_datetime

_COLUMNS = "match_id, revision, to_act, result, changed_at"
_INSERT = f"INSERT INTO turnfold_feed ({_COLUMNS}) VALUES (?, ?, ?, ?, ?)"
_PAGE = f"SELECT position, {_COLUMNS} FROM turnfold_feed WHERE position > ? ORDER BY 1 LIMIT ?"
_WAITING = "SELECT serial FROM turnfold_feed WHERE position IS NULL ORDER BY position, serial"
_BATCH = 1000
_NUMBER = f"""
    UPDATE turnfold_feed SET position = next FROM (
        SELECT serial AS chosen, row_number() OVER (ORDER BY serial)
            + (SELECT COALESCE(max(position), 0) FROM turnfold_feed) AS next
        FROM ({_WAITING} LIMIT {_BATCH}) AS waiting
    ) AS numbered WHERE serial = chosen
"""


@frozen
class FeedRecord:
    """A change to a match, or to who holds one of its seats. It holds no secret."""

    position: int
    """Its place in the feed, which rises with each record."""
    id: str
    """The match's id."""
    revision: int
    """The match's revision after the change."""
    to_act: tuple[Seat, ...]
    """The seats to act after the change."""
    result: Result | None
    """The result after the change, or None if the match was not over."""
    at: datetime
    """When the change was made, by the writer's clock."""


def record(id: str, state: RoomState) -> Statement:
    return _INSERT, (id, state.revision, seats_text(state.to_act), state.result, state.updated_at)


def page(database: Database, after: int, limit: int) -> list[FeedRecord]:
    if not database.commits_in_order and database.read(f"{_WAITING} LIMIT 1"):
        for _ in range(0, limit, _BATCH):
            if database.transact(partial(_give_positions, database)) < _BATCH:
                break
    return [
        FeedRecord(position, id, revision, read_seats(to_act), read_result(result), to_datetime(at))
        for position, id, revision, to_act, result, at in database.read(_PAGE, after, limit)
    ]


def _give_positions(database: Database, connection: Any) -> int:
    database.run(connection, "SELECT * FROM turnfold_schema FOR UPDATE")
    return database.run(connection, _NUMBER)[1]
