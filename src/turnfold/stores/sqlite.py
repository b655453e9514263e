"""SQLite, with a write-ahead log that is synced at every commit."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from turnfold.core.errors import brief
from turnfold.stores.database import Database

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
        # A database in memory belongs to its one connection.
        super().__init__(f"SQLite store {brief(path, 300)}", timeout, 1 if path == _MEMORY else 8)
        self._path = path if path == _MEMORY else os.path.abspath(os.path.expanduser(path))
        self._writing = threading.Lock()

    def adopt(self) -> None:
        deadline = time.monotonic() + self.timeout
        with self._connection() as connection:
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

    @contextmanager
    def _turn_to_write(self) -> Iterator[None]:
        """Threads queue here, since SQLite waits for its own lock by sleeping."""
        if not self._writing.acquire(timeout=self.timeout):
            raise self.fault(self._locked())
        try:
            yield
        finally:
            self._writing.release()

    def _locked(self) -> str:
        return f"the file stayed locked by another writer for {self.timeout:g} s"


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
