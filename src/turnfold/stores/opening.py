"""From a URL to a store."""

import os
from collections.abc import Iterable
from numbers import Real
from typing import Any

from turnfold.catalog import find_game
from turnfold.core.codec.plain import as_int
from turnfold.core.errors import StoreError, brief
from turnfold.stores import urls
from turnfold.stores.database import Database
from turnfold.stores.queries import Queries
from turnfold.stores.schema import check_current, prepare
from turnfold.stores.store import Store


def open_store(
    url: str, *, games: Iterable[object] = (), timeout: float = 5.0, cache: int = 1000
) -> Store:
    """Open a database of matches, and create or upgrade its tables if that is needed.

    `url` is `sqlite:///path`, `sqlite:///:memory:` or `postgresql://...`. `games` are games that
    are not installed, so that their matches can be read. `timeout` is how many seconds to wait for
    a lock, a connection or an answer.

    `cache` is how many matches may stay in memory. One that has been idle for five minutes leaves
    at the next call. Those with over 64 KiB of options and metadata share 16 MiB for that data.

    A SQLite URL may end in `?timeout=30`, which overrides the argument, and `check_same_thread` is
    ignored. Any other SQLite parameter, a `file:` URI, and a driver's name as in
    `postgresql+psycopg://` are refused. If a file exists whose name is the whole text, query
    included, it is opened and a warning is logged. A PostgreSQL URL takes any libpq parameter.

    Raises `StoreError` for a store from a newer turnfold, and for a SQLite file that holds another
    program's tables, which is left untouched. In PostgreSQL, other tables may share the database.
    """
    timeout, cache = _seconds(timeout), as_int(cache)
    if type(cache) is not int or cache < 0:
        raise StoreError("cache is a number of matches, 0 or more")
    known = {game.name: game for game in map(find_game, games)}
    database = _database(url if isinstance(url, str) and "\0" not in url else "", timeout)
    try:
        prepare(database)
        return Store(Queries(database), known, cache)
    except BaseException:
        database.close()
        raise


def existing_database(url: str, timeout: float = 5.0) -> Database:
    """That of a store which is there, and has the current schema. Nothing is written to it."""
    database = _database(url, timeout, must_exist=True)
    try:
        check_current(database)
        return database
    except BaseException:
        database.close()
        raise


def _seconds(timeout: object) -> float:
    number: Any = as_int(timeout)
    is_number = isinstance(number, Real) and not isinstance(number, bool)
    if is_number and 0 < number <= 86400:
        return float(number)
    raise StoreError("timeout is a number of seconds, above 0 and at most a day")


def _database(url: str, timeout: float, must_exist: bool = False) -> Database:
    if url.startswith(urls.SQLITE):
        from turnfold.stores.sqlite import SQLite

        path, given = urls.parse_sqlite(url)
        if must_exist and path != urls.MEMORY and not os.path.isfile(urls.resolve(path)):
            raise StoreError(f"SQLite store {brief(path, 300)}: there is no such file")
        return SQLite(path, timeout if given is None else _seconds(given))
    if url.startswith(urls.POSTGRESQL):
        try:
            from turnfold.stores.postgres import PostgreSQL
        except ImportError as error:
            raise StoreError(
                "a PostgreSQL store needs psycopg: install turnfold with the extra, "
                "as turnfold[postgres]"
            ) from error
        return PostgreSQL(url, timeout)
    raise urls.unsupported(url)
