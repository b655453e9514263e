"""What the two databases share: a pool of connections, and errors that a person can act on."""

import os
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any, ClassVar

from turnfold.core.errors import StoreError


class Taken(StoreError):
    """A constraint refused a row: another writer took its revision, or deleted its match."""


class Database(ABC):
    """Runs SQL that is written with `?` for its values. It is safe to share between threads."""

    errors: ClassVar[type[Exception]]
    refusals: ClassVar[type[Exception]]
    begin: ClassVar[str]

    # The few places where the two dialects differ.
    list_tables: ClassVar[str]
    """Selects the name of each table that must be ours."""
    lock_schema: ClassVar[str | None] = None
    clustered: ClassVar[str] = ""
    """Ends the definition of a table whose rows are best kept in the order of their key."""

    def __init__(self, name: str, timeout: float, connections: int) -> None:
        self.name = name
        self.timeout = timeout
        self.is_closed = False
        self._process = os.getpid()
        self._idle: list[Any] = []
        self._vacancies = threading.Semaphore(connections)

    def read(self, sql: str, *values: object) -> list[Any]:
        with self._connection() as connection:
            rows: list[Any] = connection.execute(self.dialect(sql), values).fetchall()
        return rows

    def write(self, sql: str, *values: object) -> None:
        """Run one statement, which is durable once this returns."""
        with self._turn_to_write(), self._connection() as connection:
            connection.execute(self.dialect(sql), values)

    @contextmanager
    def transaction(self) -> Iterator["Transaction"]:
        with self._turn_to_write(), self._connection() as connection:
            connection.execute(self.begin)
            try:
                yield Transaction(self, connection.cursor())
                connection.commit()
            except BaseException:
                if self._is_alive(connection):
                    connection.rollback()
                raise

    def close(self) -> None:
        self.is_closed = True
        while (connection := self._take_idle()) is not None:
            connection.close()

    def fault(self, problem: str) -> StoreError:
        return StoreError(f"{self.name}: {problem}")

    def dialect(self, sql: str) -> str:
        return sql

    def adopt(self) -> None:  # noqa: B027
        """Make the settings that last, now that the database is known to be ours."""

    @abstractmethod
    def _connect(self) -> Any:
        """A new connection that commits each statement."""

    @abstractmethod
    def _explain(self, error: Any) -> str:
        """The cause of a driver's error, with no password and no stored data in it."""

    def _is_alive(self, connection: Any) -> bool:
        return True

    def _turn_to_write(self) -> AbstractContextManager[object]:
        return nullcontext()

    @contextmanager
    def _connection(self) -> Iterator[Any]:
        if os.getpid() != self._process:
            raise self.fault("a store cannot cross a fork: open one in each process")
        if not self._vacancies.acquire(timeout=self.timeout):
            raise self.fault(f"every connection stayed busy for {self.timeout:g} s")
        connection = None
        try:
            if self.is_closed:
                raise self.fault("the store is closed")
            while (connection := self._take_idle()) is not None and not self._is_alive(connection):
                connection.close()
            connection = connection or self._connect()
            yield connection
        except self.refusals:
            raise Taken(f"{self.name}: another writer came first") from None
        except self.errors as error:
            raise self.fault(self._explain(error)) from None
        finally:
            if connection is not None:
                self._idle.append(connection)
            self._vacancies.release()
            if self.is_closed:
                self.close()

    def _take_idle(self) -> Any:
        try:
            return self._idle.pop()
        except IndexError:
            return None


class Transaction:
    def __init__(self, database: Database, cursor: Any) -> None:
        self._dialect = database.dialect
        self._cursor = cursor

    def run(self, sql: str, *values: object) -> Any:
        return self._cursor.execute(self._dialect(sql), values)

    def run_each(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        self._cursor.executemany(self._dialect(sql), rows)
