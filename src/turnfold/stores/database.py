"""What the two databases share: transactions, and errors that a person can act on."""

import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Any, ClassVar, TypeAlias, TypeVar, TypeVarTuple

from turnfold.core.errors import StoreError
from turnfold.stores.pool import Pool, Unavailable

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

Statement: TypeAlias = tuple[str, Sequence[object]]
Outcome: TypeAlias = tuple[list[Any], int]
"""The rows that a statement selected, and how many it changed."""

CONNECTIONS = 8
BATCH_VALUES = 900  # In one statement: an old SQLite takes 999 at most.


class WriteConflict(StoreError):
    """Another writer took a change's revision, or deleted its match."""


class Locked(StoreError):
    """Another writer held a lock for longer than the timeout."""


class Unreachable(StoreError):
    """The database did not answer."""


class Database(ABC):
    """Runs SQL that is written with `?` for its values. It is safe to share between threads."""

    errors: ClassVar[type[Exception]]
    constraint_errors: ClassVar[type[Exception]]

    # The few places where the two dialects differ.
    list_tables: ClassVar[str]
    """Selects the name of each table that must be ours."""
    lock_schema: ClassVar[str | None] = None
    clustered: ClassVar[str] = ""
    """Ends the definition of a table whose rows are best kept in the order of their key."""
    commits_in_order: ClassVar[bool]
    """Whether there is one writer at a time, so that rows are numbered as they are committed."""
    is_in_memory = False

    def __init__(self, name: str, timeout: float, pool: Pool) -> None:
        """The pool must not refer to the database, since it is closed when that is dropped."""
        self.name = name
        self.timeout = timeout
        self.pool = pool
        weakref.finalize(self, pool.close).atexit = False  # An exit handler may use the store.

    @property
    def is_closed(self) -> bool:
        return self.pool.is_closed

    def read(self, sql: str, *values: object) -> list[Any]:
        return self.use(self.run_alone, sql, values)[0]

    def write(self, *statements: Statement) -> bool:
        """Run all of them durably, unless the first touches no row. Returns whether it did."""
        return self.commit([statements])[0]

    def commit(self, writes: Sequence[Sequence[Statement]]) -> list[bool]:
        """Make several writes in one transaction."""
        if len(writes) == len(writes[0]) == 1:
            return [self.use(self.run_alone, *writes[0][0])[1] != 0]
        return self.transact(lambda connection: [self._apply(connection, *each) for each in writes])

    def transact(self, work: Callable[[Any], T]) -> T:
        """Call `work` with a connection, and keep all that it does or nothing."""
        outcome: T = self.use(self.run_transaction, work)
        return outcome

    def use(self, work: Callable[[Any, *Ts], T], *arguments: *Ts) -> T:
        """Call `work(connection, *arguments)`, and raise the driver's errors as our own."""
        try:
            return self.pool.use(work, *arguments)
        except Unavailable as error:
            raise self.fault(str(error)) from None
        except self.constraint_errors:
            raise self.write_conflict() from None
        except self.errors as error:
            raise self.fault(*self.explain(error)) from None

    def close(self) -> None:
        self.pool.close()

    def write_conflict(self) -> WriteConflict:
        return WriteConflict(f"{self.name}: another writer came first")

    def fault(self, problem: str, kind: type[StoreError] = StoreError) -> StoreError:
        return kind(f"{self.name}: {problem}")

    def adopt(self) -> None:  # noqa: B027
        """Make the settings that last, now that the database is known to be ours."""

    @abstractmethod
    def run(self, connection: Any, sql: str, values: Sequence[object] = ()) -> Outcome:
        """Run a statement in the transaction that is open."""

    @abstractmethod
    def run_alone(self, connection: Any, sql: str, values: Sequence[object] = ()) -> Outcome:
        """Run a statement in a transaction of its own."""

    @abstractmethod
    def run_transaction(self, connection: Any, work: Callable[[Any], T]) -> T:
        """Begin, call `work`, and commit. After an error, the pool resets the connection."""

    @abstractmethod
    def explain(self, error: Any) -> tuple[str, type[StoreError]]:
        """The cause of a driver's error, with no password or stored data in it, and its kind."""

    def _apply(self, connection: Any, first: Statement, *rest: Statement) -> bool:
        if not self.run(connection, *first)[1]:
            return False
        for statement in rest:
            self.run(connection, *statement)
        return True


def inserts(table: str, rows: Sequence[Sequence[object]], ending: str = "") -> Iterator[Statement]:
    size = BATCH_VALUES // len(rows[0]) if rows else 1
    for start in range(0, len(rows), size):
        batch = rows[start : start + size]
        values = [value for row in batch for value in row]
        tuples = ", ".join([f"({marks(batch[0])})"] * len(batch))
        yield f"INSERT INTO {table} VALUES {tuples} {ending}", values


def marks(values: Sequence[object]) -> str:
    return ", ".join("?" * len(values))
