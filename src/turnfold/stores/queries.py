"""Reading and writing one match, in SQL that suits both databases.

A match is a row that holds its header, a log of changes that only grows, and its room's state.
"""

from collections.abc import Iterable, Sequence

from turnfold.core.codec.plain import MAX_INT
from turnfold.core.errors import NotFound, brief
from turnfold.stores import feed
from turnfold.stores.database import BATCH_VALUES, Database, Statement, inserts, marks
from turnfold.stores.room_state import (
    STATE_COLUMNS,
    RoomState,
    read_state,
    room_inserts,
    room_updates,
)
from turnfold.stores.rows import Head, Row

_HEAD = ", ".join(Head._fields)
_LOG = f"SELECT {', '.join(Row._fields)} FROM turnfold_log WHERE match_id = ?"
_STAMPS = "SELECT match_id, revision, stamp FROM turnfold_rooms"


def no_such_match(id: object) -> NotFound:
    return NotFound(f"there is no match {brief(id)}")


def match_inserts(id: str, head: Head, rows: list[Row], state: RoomState) -> list[Statement]:
    return [
        *inserts(f"turnfold_matches (id, status, {_HEAD})", [(id, state.status, *head)]),
        *inserts("turnfold_log", [(id, *row) for row in rows]),
        *room_inserts({id: state}),
        feed.record(id, state),
    ]


def log_row(id: str, row: Row) -> Statement:
    return "INSERT INTO turnfold_log VALUES (?, ?, ?, ?, ?, ?)", (id, *row)


class Queries:
    def __init__(self, database: Database) -> None:
        self.database = database

    def update(self, id: str, old: RoomState, new: RoomState, also: Iterable[Statement]) -> None:
        """Raises `WriteConflict` unless `old` is still the match's state."""
        if not self.database.write(*room_updates(id, old, new), *also):
            raise self.database.write_conflict()

    def delete(self, id: str) -> None:
        """The room comes first, as in every other write, or the two could deadlock."""
        room = "DELETE FROM turnfold_rooms WHERE match_id = ?", [id]
        if not self.database.write(room, ("DELETE FROM turnfold_matches WHERE id = ?", [id])):
            raise no_such_match(id)

    def load(self, id: str) -> tuple[Head, list[Row], RoomState]:
        state = self.state(id)
        rows = self.rows_from(id, -MAX_INT, state.revision)
        # Read last: if the match is still there, no delete came between the other two.
        for head in self.database.read(f"SELECT {_HEAD} FROM turnfold_matches WHERE id = ?", id):
            return Head(*head), rows, state
        raise no_such_match(id)

    def state(self, id: str, known: RoomState | None = None) -> RoomState:
        """`known` itself, if that is still the state."""
        sql = f"SELECT {STATE_COLUMNS} FROM turnfold_rooms WHERE match_id = ?"
        for row in self.database.read(sql, id):
            try:
                return known if known and known.stamp == row[0] else read_state(row)
            except Exception as error:  # A row that was edited can fail in any way.
                raise self.database.fault(f"cannot read match {id}: a row is damaged") from error
        raise no_such_match(id)

    def rows_from(self, id: str, first: int, last: int = MAX_INT) -> list[Row]:
        """The changes with these revisions, and those between."""
        sql = f"{_LOG} AND revision BETWEEN ? AND ? ORDER BY revision"
        return [Row(*row) for row in self.database.read(sql, id, first, last)]

    def row(self, id: str, revision: int) -> Row:
        for row in self.rows_from(id, revision, revision):
            return row
        raise no_such_match(id)

    def latest(self, ids: Sequence[str]) -> dict[str, tuple[int, int]]:
        """The revision and the stamp of each of these matches that is still there."""
        found: dict[str, tuple[int, int]] = {}
        for start in range(0, len(ids), BATCH_VALUES):
            batch = ids[start : start + BATCH_VALUES]
            sql = f"{_STAMPS} WHERE match_id IN ({marks(batch)})"
            found |= {id: (revision, at) for id, revision, at in self.database.read(sql, *batch)}
        return found

    def latest_id(self) -> str:
        return self.database.read("SELECT max(id) FROM turnfold_matches")[0][0] or ""
