"""PostgreSQL, through psycopg 3. No part of a password reaches a message."""

import re
from collections.abc import Sequence
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from turnfold.core.errors import StoreError
from turnfold.stores.database import Database

_SETTINGS = """
    SELECT set_config('lock_timeout', %s, false),
        set_config('default_transaction_isolation', 'read committed', false),
        CASE current_setting('synchronous_commit')
            WHEN 'off' THEN set_config('synchronous_commit', 'on', false) END
"""


class PostgreSQL(Database):
    errors = psycopg.Error
    refusals = psycopg.IntegrityError
    begin = "BEGIN"
    # Other programs' tables may share the database.
    list_tables = """
        SELECT CAST(relname AS TEXT) FROM pg_class
        WHERE relname LIKE 'turnfold\\_%' AND relkind = 'r' AND pg_table_is_visible(oid)
    """
    lock_schema = f"SELECT pg_advisory_xact_lock({int.from_bytes(b'turnfold')})"

    def __init__(self, url: str, timeout: float) -> None:
        given = _parse(url)
        place = ":".join(str(given[part]) for part in ("host", "port") if part in given)
        super().__init__(f"PostgreSQL store {place}/{given.get('dbname', '')}", timeout, 8)
        self._parameters = {
            "application_name": "turnfold",
            "client_encoding": "utf8",
            "connect_timeout": max(2, round(timeout)),
            # Without these, a machine that vanishes is waited for for hours.
            "keepalives_idle": 10,
            "keepalives_interval": 5,
            "tcp_user_timeout": 30_000,
            **given,
        }

    def run(self, connection: Any, sql: str, values: Sequence[object] = ()) -> Any:
        return connection.execute(sql.replace("%", "%%").replace("?", "%s"), values)

    def _connect(self) -> psycopg.Connection[Any]:
        try:
            connection = psycopg.connect(autocommit=True, **self._parameters)
        except psycopg.Error as error:
            raise self.fault(f"cannot connect: {_first_line(error)}") from None
        try:
            connection.execute(_SETTINGS, [f"{max(1, round(self.timeout * 1000))}ms"])
        except psycopg.Error:
            connection.close()
            raise
        return connection

    def _is_alive(self, connection: psycopg.Connection[Any]) -> bool:
        try:  # A server that has gone leaves its last words, and then the end of the stream.
            connection.pgconn.consume_input()
            connection.pgconn.consume_input()
        except psycopg.Error:
            return False
        return not connection.closed

    def _explain(self, error: psycopg.Error) -> str:
        if isinstance(error, psycopg.errors.LockNotAvailable):
            return f"a table stayed locked by another writer for {self.timeout:g} s"
        is_lost = (error.sqlstate or "08").startswith(("08", "57P"))
        if is_lost and isinstance(error, psycopg.OperationalError):
            return (
                f"the connection was lost ({_first_line(error)}), "
                "so a change that was under way may or may not be stored"
            )
        return _first_line(error)


def _parse(url: str) -> dict[str, Any]:
    """libpq quotes a URL that it cannot read, and takes the rest of `p@ss` for the host."""
    try:
        given: dict[str, Any] | None = conninfo_to_dict(url)
    except (psycopg.Error, UnicodeError):
        given = None
    if given is None or re.match(r"\w+://[^@/]*[@/][^?]*@", url):
        raise StoreError(
            "this is not a valid postgresql://user:password@host:port/database URL: "
            "percent-encode any @, / or % in the password"
        )
    return given


def _first_line(error: psycopg.Error) -> str:
    """The later lines may quote a row, and a row may hold a seed."""
    return str(error).partition("\n")[0]
