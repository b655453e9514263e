"""Live matches in SQLite or PostgreSQL. docs/stores.md is the guide."""

import re
from collections.abc import Iterable

from turnfold.catalog import find_game
from turnfold.core.errors import StoreError
from turnfold.stores.database import Database
from turnfold.stores.queries import Queries, Summary
from turnfold.stores.schema import prepare
from turnfold.stores.store import Store

__all__ = ["Store", "Summary", "open_store"]

_SQLITE = "sqlite:///"


def open_store(
    url: str, *, games: Iterable[object] = (), timeout: float = 5.0, cache: int = 1000
) -> Store:
    """Open `sqlite:///path` or `postgresql://...`, and make its tables if it is new.

    `games` are games that are not installed. `timeout` is how many seconds to wait for a lock or
    a connection. `cache` is how many matches may stay in memory.
    """
    if type(timeout) not in (int, float) or not 0 < timeout <= 86400:
        raise StoreError("timeout is a number of seconds, above 0 and at most a day")
    if type(cache) is not int or cache < 0:
        raise StoreError("cache is a number of matches, 0 or more")
    known = {game.name: game for game in map(find_game, games)}
    database = _database(url, timeout)
    try:
        prepare(database)
    except BaseException:
        database.close()
        raise
    return Store(Queries(database), known, cache)


def _database(url: object, timeout: float) -> Database:
    text = url if isinstance(url, str) and "\0" not in url else ""
    if text.startswith(_SQLITE) and text != _SQLITE:
        from turnfold.stores.sqlite import SQLite

        return SQLite(text.removeprefix(_SQLITE), timeout)
    if text.startswith(("postgresql://", "postgres://")):
        try:
            from turnfold.stores.postgres import PostgreSQL
        except ImportError as error:
            raise StoreError(
                "a PostgreSQL store needs psycopg: install turnfold with the extra, "
                "as turnfold[postgres]"
            ) from error
        return PostgreSQL(text, timeout)
    # Only the scheme is quoted, since the rest may hold a password.
    scheme = re.match(r"[\w+.-]{1,30}://", text)
    raise StoreError(
        "a store's URL is sqlite:///relative/path, sqlite:////absolute/path or postgresql://..."
        + (f", not {scheme[0]}..." if scheme else "")
    )
