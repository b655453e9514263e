"""PostgreSQL, through psycopg 3. No part of a password reaches a message.

Behind a pooler, each transaction may run in another session, which other clients use too. So
nothing is prepared, and every transaction makes its own settings. They are sent together with its
statement, in libpq's pipeline mode, so they cost no round trip. Values are always sent apart from
the SQL, which servers log and show to monitors.
"""

import itertools
import re
import time
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any, TypeVar

import psycopg
from psycopg import DatabaseError, OperationalError, generators, pq
from psycopg.abc import PQGen
from psycopg.adapt import PyFormat, Transformer
from psycopg.conninfo import conninfo_to_dict

from turnfold.core.errors import StoreError
from turnfold.stores.database import CONNECTIONS, Database, Locked, Outcome, Statement, Unreachable
from turnfold.stores.pool import Pool

T = TypeVar("T")

_BEGIN: Statement = "BEGIN ISOLATION LEVEL READ COMMITTED", ()
_COMMIT: Statement = "COMMIT", ()
_GRACE_SECONDS = 0.5
"""For the server to say that a lock is what it has waited for."""
_SETTINGS = """SELECT set_config('lock_timeout', '%dms', true),
    CASE current_setting('synchronous_commit')
        WHEN 'off' THEN set_config('synchronous_commit', 'on', true) END"""


class PostgreSQL(Database):
    errors = psycopg.Error
    constraint_errors = psycopg.IntegrityError
    # Other programs' tables may share the database.
    list_tables = """
        SELECT CAST(relname AS TEXT) FROM pg_class
        WHERE relname LIKE 'turnfold\\_%' AND relkind = 'r' AND pg_table_is_visible(oid)
    """
    lock_schema = f"SELECT pg_advisory_xact_lock({int.from_bytes(b'turnfold')})"
    commits_in_order = False

    def __init__(self, url: str, timeout: float) -> None:
        given = _parse(url)
        parameters = {
            "application_name": "turnfold",
            "client_encoding": "utf8",
            "connect_timeout": max(2, round(timeout)),
            # Without these, a machine that vanishes is waited for for hours.
            "keepalives_idle": 10,
            "keepalives_interval": 5,
            "tcp_user_timeout": 30_000,
            **given,
        }
        pool = Pool(partial(_connect, parameters), _is_idle, CONNECTIONS, timeout)
        place = ":".join(str(given[part]) for part in ("host", "port") if part in given)
        super().__init__(f"PostgreSQL store {place}/{given.get('dbname', '')}", timeout, pool)
        self._begin = _BEGIN, (_SETTINGS % max(1, round(timeout * 1000)), ())

    def commit(self, writes: Sequence[Sequence[Statement]]) -> list[bool]:
        if len(writes) == 1 and len(writes[0]) > 1:
            return [self.use(self._write_in_two_trips, writes[0])]
        return super().commit(writes)

    def run(self, connection: Any, sql: str, values: Sequence[object] = ()) -> Outcome:
        return self._execute(connection, [(sql, values)])

    def run_alone(self, connection: Any, sql: str, values: Sequence[object] = ()) -> Outcome:
        return self._execute(connection, [*self._begin, (sql, values), _COMMIT], -2)

    def run_transaction(self, connection: Any, work: Callable[[Any], T]) -> T:
        self._execute(connection, self._begin)
        outcome = work(connection)
        self._execute(connection, [_COMMIT])
        return outcome

    def explain(self, error: psycopg.Error) -> tuple[str, type[StoreError]]:
        doubt = "so a change that was under way may or may not be stored"
        if isinstance(error, psycopg.errors.LockNotAvailable):
            return f"a table stayed locked by another writer for {self.timeout:g} s", Locked
        if isinstance(error, _CannotConnect):
            return f"cannot connect: {error}", Unreachable
        if isinstance(error, _NoAnswer):
            return f"the database did not answer within {self.timeout:g} s, {doubt}", Unreachable
        is_lost = (error.sqlstate or "08").startswith(("08", "57P"))
        # A failure that libpq reports in place of a result has no class of its own.
        if is_lost and (isinstance(error, OperationalError) or type(error) is DatabaseError):
            return f"the connection was lost ({_first_line(error)}), {doubt}", StoreError
        return _first_line(error), StoreError

    def _write_in_two_trips(self, connection: Any, statements: Sequence[Statement]) -> bool:
        first, *rest = statements
        is_written = self._execute(connection, [*self._begin, first])[1] != 0
        self._execute(connection, [*rest, _COMMIT] if is_written else [_COMMIT])
        return is_written

    def _execute(
        self, connection: "_Connection", statements: Sequence[Statement], wanted: int = -1
    ) -> Outcome:
        """Run statements in one round trip, and give the outcome of one.

        psycopg's own `pipeline()` takes five times as much of the processor.
        """
        pgconn, adapter = connection.pgconn, Transformer(connection)
        pgconn.enter_pipeline_mode()
        for sql, values in statements:
            if values:
                dumper = Transformer(connection)
                given = dumper.dump_sequence(values, [PyFormat.AUTO] * len(values))
                pgconn.send_query_params(_numbered(sql), given, dumper.types, dumper.formats)
            else:
                pgconn.send_query_params(_numbered(sql), None)
        pgconn.pipeline_sync()
        coming = _results(pgconn, len(statements))
        result = connection.wait(_unless_silent(coming, self.timeout + _GRACE_SECONDS))[wanted]
        pgconn.exit_pipeline_mode()
        adapter.set_pgresult(result)
        rows = adapter.load_rows(0, result.ntuples, tuple) if result.ntuples else []
        return rows, result.command_tuples or 0


class _CannotConnect(psycopg.Error):
    pass


class _NoAnswer(psycopg.Error):
    pass


class _Connection(psycopg.Connection[Any]):
    def __del__(self, *_: object) -> None:
        """Gives no warning. psycopg still closes it, in the process that opened it and no other."""


def _connect(parameters: dict[str, Any]) -> _Connection:
    try:
        return _Connection.connect(**parameters)
    except psycopg.Error as error:
        raise _CannotConnect(_first_line(error)) from None


def _is_idle(connection: _Connection) -> bool:
    """One that is not gets closed, and the server then rolls its transaction back."""
    pgconn = connection.pgconn
    try:  # A server that has gone leaves an error message, and then the end of the stream.
        pgconn.consume_input()
        pgconn.consume_input()
    except psycopg.Error:
        return False
    return pgconn.transaction_status == pq.TransactionStatus.IDLE and not pgconn.pipeline_status


def _unless_silent(waiting: PQGen[T], seconds: float) -> PQGen[T]:
    """A server that is stopped or swamped still acknowledges packets, so TCP never gives up."""
    try:
        wait, heard_at = next(waiting), time.monotonic()
        while True:
            if ready := (yield wait):  # psycopg also resumes this ten times a second.
                heard_at = time.monotonic()
            elif time.monotonic() - heard_at > seconds:
                raise _NoAnswer
            wait = waiting.send(ready)
    except StopIteration as end:
        outcome: T = end.value
        return outcome


def _results(pgconn: pq.abc.PGconn, count: int) -> PQGen[list[pq.abc.PGresult]]:
    results: list[pq.abc.PGresult] = []
    for _ in range(count + 1):  # The last marks the end of the pipeline.
        for result in (yield from generators.execute(pgconn)):
            if result.status == pq.ExecStatus.FATAL_ERROR:
                raise psycopg.errors.error_from_result(result)
            results += [result] * (result.status != pq.ExecStatus.PIPELINE_SYNC)
    return results


@lru_cache
def _numbered(sql: str) -> bytes:
    numbers = itertools.count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", sql).encode()


def _parse(url: str) -> dict[str, Any]:
    """libpq quotes a URL that it cannot read, and takes the rest of `p@ss` for the host."""
    problem = "percent-encode any @, / or % in the password"
    try:
        if not re.match(r"\w+://[^@/]*[@/][^?]*@", url):
            return conninfo_to_dict(url)
    except (psycopg.Error, UnicodeError) as error:
        unknown = re.search(r'invalid URI query parameter: "(\w+)"', str(error))
        if unknown and "@" not in url.partition("?")[2]:  # Or it may be part of the password.
            problem = f"libpq has no parameter {unknown[1]!r}, so leave it out"
    raise StoreError(
        f"this is not a valid postgresql://user:password@host:port/database URL: {problem}"
    )


def _first_line(error: psycopg.Error) -> str:
    """The later lines may quote a row, and a row may hold a seed."""
    return str(error).partition("\n")[0]
