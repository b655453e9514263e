"""Every query, written once for both databases.

A match is a row that holds its header, and a list of changes that only grows. The primary key of
a change is its revision, so the database itself lets only one of two racing writers through.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from turnfold.core.errors import NotFound, brief
from turnfold.core.seats import Seat
from turnfold.stores.database import Database, Statement

Status: TypeAlias = Literal["active", "finished"]


class Summary(NamedTuple):
    """A match in a listing. It holds no secret."""

    id: str
    game: str
    players: tuple[str, ...]
    status: Status
    revision: int
    to_act: tuple[Seat, ...]


class Head(NamedTuple):
    """What is written once, when a match is added."""

    game: str
    players: str
    added_at_revision: int
    plays_since: int
    header: str


class Row(NamedTuple):
    """A change: keep so many steps, then append this one. An undo has none."""

    revision: int
    keep: int
    to_act: str
    retry_key: str | None
    step: str | None


class Occupant(NamedTuple):
    """Who holds a seat. It is kept apart from the match, so no save can hold it."""

    token_hash: str | None
    bot: str | None


# It follows the row that the writer holds, so a database restored from a backup gets no gap.
_APPEND = """
    INSERT INTO turnfold_changes SELECT match_id, ?, ?, ?, ?, ? FROM turnfold_changes
    WHERE match_id = ? AND revision = ? AND COALESCE(step, '') = ? ON CONFLICT DO NOTHING
"""
_CHANGES = "SELECT revision, keep, to_act, retry_key, step FROM turnfold_changes WHERE match_id = ?"
_LATEST = "(SELECT {} FROM turnfold_changes WHERE match_id = m.id ORDER BY revision DESC LIMIT 1)"
_REVISION, _TO_ACT = _LATEST.format("revision"), _LATEST.format("to_act")
_BATCH = 150  # Rows to a statement: an old SQLite takes 999 values at most.


def seats_text(seats: Iterable[Seat]) -> str:
    """With a space on both sides of each seat, so that LIKE can find one."""
    return f" {' '.join(map(str, seats))} "


def no_such_match(id: object) -> NotFound:
    return NotFound(f"there is no match {brief(id)}")


class Queries:
    def __init__(self, database: Database) -> None:
        self.database = database

    def add(
        self, id: str, head: Head, status: Status, rows: list[Row], seats: Sequence[Occupant]
    ) -> None:
        self.database.write(
            (
                "INSERT INTO turnfold_matches (id, status, game, players, added_at_revision, "
                "plays_since, header) VALUES (?, ?, ?, ?, ?, ?, ?)",
                (id, status, *head),
            ),
            *_inserts("turnfold_changes", [(id, *row) for row in rows]),
            *_inserts("turnfold_seats", [(id, seat, *each) for seat, each in enumerate(seats)]),
        )

    def append(self, id: str, latest: Row, row: Row, new_status: Status | None) -> None:
        """Raises `WriteConflict` unless `latest` is still the match's last row."""
        statements: list[Statement] = [(_APPEND, (*row, id, latest.revision, latest.step or ""))]
        if new_status:
            statements += [
                ("UPDATE turnfold_matches SET status = ? WHERE id = ?", (new_status, id))
            ]
        if not self.database.write(*statements):
            raise self.database.write_conflict()

    def delete(self, id: str) -> None:
        if not self.database.write(("DELETE FROM turnfold_matches WHERE id = ?", [id])):
            raise no_such_match(id)

    def load(self, id: str) -> tuple[Head, list[Row], list[Occupant]]:
        read = self.database.read
        seats = read(
            "SELECT token_hash, bot FROM turnfold_seats WHERE match_id = ? ORDER BY seat", id
        )
        rows = read(f"{_CHANGES} ORDER BY revision", id)
        # Read last: if the match is still there, no delete came between the other two.
        heads = read(
            "SELECT game, players, added_at_revision, plays_since, header "
            "FROM turnfold_matches WHERE id = ?",
            id,
        )
        if not heads:
            raise no_such_match(id)
        return Head(*heads[0]), [Row(*row) for row in rows], [Occupant(*seat) for seat in seats]

    def rows_from(self, id: str, revision: int) -> list[Row]:
        """The change with this revision, and all that came after it."""
        sql = f"{_CHANGES} AND revision >= ? ORDER BY revision"
        return [Row(*row) for row in self.database.read(sql, id, revision)]

    def row(self, id: str, revision: int) -> Row:
        for row in self.database.read(f"{_CHANGES} AND revision = ?", id, revision):
            return Row(*row)
        raise no_such_match(id)

    def revisions(self, ids: Sequence[str]) -> dict[str, int]:
        """The latest revision of each of these matches that is still there."""
        found: dict[str, int] = {}
        for start in range(0, len(ids), _BATCH):
            batch = ids[start : start + _BATCH]
            marks = ", ".join("?" * len(batch))
            sql = f"SELECT id, {_REVISION} FROM turnfold_matches m WHERE id IN ({marks})"
            found.update(self.database.read(sql, *batch))
        return found

    def summaries(
        self, game: str | None, status: Status | None, after: str, limit: int
    ) -> list[Summary]:
        tests = {"id > ?": after, "game = ?": game, "status = ?": status}
        given = {test: value for test, value in tests.items() if value is not None}
        rows = self.database.read(
            f"SELECT id, game, players, status, {_REVISION}, {_TO_ACT} FROM turnfold_matches m "
            f"WHERE {' AND '.join(given)} ORDER BY id LIMIT ?",
            *(*given.values(), limit),
        )
        return [
            Summary(id, game, tuple(json.loads(players)), status, revision, _seats(to_act))
            for id, game, players, status, revision, to_act in rows
        ]

    def waiting_for_bots(self) -> dict[str, int]:
        rows = self.database.read(
            f"SELECT id, {_REVISION} FROM turnfold_matches m JOIN turnfold_seats ON match_id = id "
            f"WHERE status = 'active' AND bot IS NOT NULL AND {_TO_ACT} LIKE '% ' || seat || ' %'"
        )
        return dict(rows)

    def latest_id(self) -> str:
        return self.database.read("SELECT max(id) FROM turnfold_matches")[0][0] or ""


def _inserts(table: str, rows: Sequence[Sequence[object]]) -> Iterator[Statement]:
    for start in range(0, len(rows), _BATCH):
        batch = rows[start : start + _BATCH]
        marks = ", ".join([f"({', '.join('?' * len(batch[0]))})"] * len(batch))
        yield f"INSERT INTO {table} VALUES {marks}", [value for row in batch for value in row]


def _seats(text: str | None) -> tuple[Seat, ...]:
    return tuple(map(int, (text or "").split()))
