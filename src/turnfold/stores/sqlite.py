"""SQLite, with a write-ahead log that is synced at every commit."""

import os
import sqlite3
import time
from collections.abc import Sequence

from turnfold.core.errors import brief
from turnfold.stores.database import Database, Statement
from turnfold.stores.group_commit import GroupCommit

_MEMORY = ":memory:"

_CAUSES = {
    sqlite3.SQLITE_CANTOPEN: "the file cannot be opened: is its folder there, and writable?",
    sqlite3.SQLITE_CORRUPT: "the file is damaged",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk refused a read or a write: is it full?",
    sqlite3.SQLITE_NOTADB: "this is not a turnfold store, nor any SQLite database",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
}


class SQLite(Database):
    errors = sqlite3.Error
    refusals = sqlite3.IntegrityError
    begin = "BEGIN IMMEDIATE"
    list_tables = "SELECT name FROM sqlite_master WHERE type = 'table'"
    clustered = "WITHOUT ROWID"

    def __init__(self, path: str, timeout: float) -> None:
        self.is_in_memory = path == _MEMORY  # Such a database belongs to its one connection.
        super().__init__(f"SQLite store {brief(path, 300)}", timeout, 1 if self.is_in_memory else 8)
        self._path = path if self.is_in_memory else os.path.abspath(os.path.expanduser(path))
        self._group = GroupCommit(self._commit_group, timeout)

    def write(self, *statements: Statement) -> bool:
        """Threads queue here, since SQLite waits for its own lock by sleeping."""
        if self.is_in_memory:  # Its one connection is the queue, and there is no disk to share.
            return super().write(*statements)
        try:
            return self._group.write(statements)
        except TimeoutError:
            raise self.fault(self._locked()) from None

    def adopt(self) -> None:
        self._lend(self._switch_to_wal)

    def _commit_group(self, writes: list[Sequence[Statement]]) -> list[bool]:
        return self._commit(writes) if len(writes) > 1 else [super().write(*writes[0])]

    def _switch_to_wal(self, connection: sqlite3.Connection) -> None:
        deadline = time.monotonic() + self.timeout
        while True:  # SQLite does not wait for this one lock by itself.
            try:
                connection.execute("PRAGMA journal_mode = WAL").fetchall()
                return
            except sqlite3.Error as error:
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self._path, self.timeout, isolation_level=None, check_same_thread=False
        )
        try:
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("PRAGMA foreign_keys = ON")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _explain(self, error: sqlite3.Error) -> str:
        if _code(error) == sqlite3.SQLITE_BUSY:
            return self._locked()
        return _CAUSES.get(_code(error), str(error))

    def _locked(self) -> str:
        return f"the file stayed locked by another writer for {self.timeout:g} s"


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
