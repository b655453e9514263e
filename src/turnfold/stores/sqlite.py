"""SQLite, with a write-ahead log that is synced at every commit."""

import sqlite3
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from turnfold.core.errors import StoreError, brief
from turnfold.stores import forks
from turnfold.stores.database import CONNECTIONS, Database, Locked, Outcome, Statement
from turnfold.stores.group_commit import GroupCommit
from turnfold.stores.pool import Pool
from turnfold.stores.urls import MEMORY, resolve

T = TypeVar("T")

# On macOS, only a full fsync empties the drive's own cache. Elsewhere those two do nothing.
_PRAGMAS = (
    "synchronous = FULL",
    "fullfsync = ON",
    "checkpoint_fullfsync = ON",
    "foreign_keys = ON",
)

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
    constraint_errors = sqlite3.IntegrityError
    list_tables = "SELECT name FROM sqlite_master WHERE type = 'table'"
    clustered = "WITHOUT ROWID"
    commits_in_order = True

    def __init__(self, path: str, timeout: float) -> None:
        self.is_in_memory = path == MEMORY  # Such a database belongs to its one connection.
        file, size = (None, 1) if self.is_in_memory else (resolve(path), CONNECTIONS)
        connect = partial(_connect, file or MEMORY, timeout)
        pool = Pool(connect, _reset, size, timeout, pauses=forks.under_way)
        super().__init__(f"SQLite store {brief(path, 300)}", timeout, pool)
        if file and forks.is_inherited(file):
            raise self.fault(
                "this process was forked while the file was open, so its writes could be lost: "
                "close the store before the fork, or open it only afterwards"
            )
        forks.register(pool, file)
        self._group = GroupCommit(timeout)

    def write(self, *statements: Statement) -> bool:
        """Threads queue here, since SQLite waits for its own lock by sleeping."""
        # In memory there is no wait for the disk to share. After a fork, the pool refuses.
        if self.is_in_memory or self.pool.is_inherited:
            return super().write(*statements)
        is_written = self._group.write(statements, self.commit)
        if is_written is None:
            raise self.fault(self._locked(), Locked)
        return is_written

    def adopt(self) -> None:
        self.use(self._switch_to_wal)

    def run(self, connection: Any, sql: str, values: Sequence[object] = ()) -> Outcome:
        cursor = connection.cursor()
        try:
            return cursor.execute(sql, values).fetchall(), cursor.rowcount
        except BaseException:
            cursor.close()  # The traceback keeps it, and until it ends it keeps its snapshot.
            raise

    run_alone = run

    def run_transaction(self, connection: sqlite3.Connection, work: Callable[[Any], T]) -> T:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            return work(connection)

    def explain(self, error: sqlite3.Error) -> tuple[str, type[StoreError]]:
        if _code(error) == sqlite3.SQLITE_BUSY:
            return self._locked(), Locked
        return _CAUSES.get(_code(error), str(error)), StoreError

    def _switch_to_wal(self, connection: sqlite3.Connection) -> None:
        deadline = time.monotonic() + self.timeout
        while True:  # SQLite does not wait for this one lock by itself.
            try:
                self.run(connection, "PRAGMA journal_mode = WAL")
                return
            except sqlite3.Error as error:
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def _locked(self) -> str:
        return f"the file stayed locked by another writer for {self.timeout:g} s"


class _Connection(sqlite3.Connection):
    def __del__(self) -> None:
        """One that is still open at exit, or that an interrupt dropped, closes with no warning."""


def _connect(path: str, timeout: float) -> sqlite3.Connection:
    connection = _Connection(path, timeout=timeout, isolation_level=None, check_same_thread=False)
    try:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
        return connection
    except BaseException:
        connection.close()
        raise


def _reset(connection: sqlite3.Connection) -> bool:
    try:
        connection.rollback()
    except sqlite3.Error:
        return False
    return True


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
