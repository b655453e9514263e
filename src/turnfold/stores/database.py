"""What the two databases share: a pool of connections, and errors that a person can act on."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, TypeAlias, TypeVar

from turnfold.core.errors import StoreError
from turnfold.stores.pool import Vacancies

T = TypeVar("T")

Statement: TypeAlias = tuple[str, Sequence[object]]


class WriteConflict(StoreError):
    """Another writer took a change's revision, or deleted its match."""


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
    is_in_memory = False

    def __init__(self, name: str, timeout: float, connections: int) -> None:
        self.name = name
        self.timeout = timeout
        self.is_closed = False
        self._process = os.getpid()
        self._idle: list[Any] = []
        self._vacancies = Vacancies(connections)

    def read(self, sql: str, *values: object) -> list[Any]:
        rows: list[Any] = self._lend(lambda link: self.run(link, sql, values).fetchall())
        return rows

    def write(self, *statements: Statement) -> bool:
        """Run all of them durably, unless the first touches no row. Returns whether it did."""
        if len(statements) > 1:
            return self._commit([statements])[0]
        return self._lend(lambda connection: self._apply(connection, *statements))

    def transact(self, work: Callable[[Any], T]) -> T:
        """Call `work` with a connection, and keep all that it does or nothing."""

        def whole(connection: Any) -> T:
            connection.execute(self.begin)
            try:
                outcome = work(connection)
                connection.commit()
            except BaseException:
                if self._is_alive(connection):
                    connection.rollback()
                raise
            return outcome

        return self._lend(whole)

    def run(self, connection: Any, sql: str, values: Sequence[object] = ()) -> Any:
        return connection.execute(sql, values)

    def close(self) -> None:
        self.is_closed = True
        while (connection := self._take_idle()) is not None:
            connection.close()

    def fault(self, problem: str) -> StoreError:
        return StoreError(f"{self.name}: {problem}")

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

    def _commit(self, writes: Sequence[Sequence[Statement]]) -> list[bool]:
        return self.transact(lambda link: [self._apply(link, *each) for each in writes])

    def _apply(self, connection: Any, first: Statement, *rest: Statement) -> bool:
        if not self.run(connection, *first).rowcount:
            return False
        for statement in rest:
            self.run(connection, *statement)
        return True

    def _lend(self, work: Callable[[Any], T]) -> T:
        """Call `work` with a connection of the pool."""
        if os.getpid() != self._process:
            raise self.fault("a store cannot cross a fork: open one in each process")
        if not self._vacancies.take(self.timeout):
            raise self.fault(f"every connection stayed busy for {self.timeout:g} s")
        connection = None
        try:
            if self.is_closed:
                raise self.fault("the store is closed")
            while (connection := self._take_idle()) is not None and not self._is_alive(connection):
                connection.close()
            connection = connection or self._connect()
            return work(connection)
        except self.refusals:
            raise WriteConflict(f"{self.name}: another writer came first") from None
        except self.errors as error:
            raise self.fault(self._explain(error)) from None
        finally:
            if connection is not None:
                self._idle.append(connection)
            self._vacancies.give_back()
            if self.is_closed:
                self.close()

    def _take_idle(self) -> Any:
        try:
            return self._idle.pop()
        except IndexError:
            return None
