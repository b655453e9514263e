"""The tables, and making sure that a database is ours before anything is written to it."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from turnfold.core.errors import StoreError, brief, listing
from turnfold.stores.database import Database, Locked
from turnfold.stores.upgrade import copy_into_rooms

VERSION = 2
UPGRADE_SECONDS = 300.0
"""How long to wait for another process's upgrade."""

_MATCHES = """
    CREATE TABLE turnfold_schema (version INTEGER NOT NULL);

    CREATE TABLE turnfold_matches (
        id TEXT PRIMARY KEY,
        game TEXT NOT NULL,
        status TEXT NOT NULL,
        players TEXT NOT NULL,
        added_at_revision BIGINT NOT NULL,
        plays_since BIGINT NOT NULL,
        header TEXT NOT NULL
    );
    CREATE INDEX turnfold_matches_by_game ON turnfold_matches (game, id);
    CREATE INDEX turnfold_matches_by_status ON turnfold_matches (status, id);

    CREATE TABLE turnfold_log (
        match_id TEXT NOT NULL REFERENCES turnfold_matches ON DELETE CASCADE,
        revision BIGINT NOT NULL,
        keep INTEGER NOT NULL,
        to_act TEXT NOT NULL,
        retry_key TEXT,
        step TEXT,
        PRIMARY KEY (match_id, revision)
    ) {clustered}
"""
_ROOMS = """
    ALTER TABLE turnfold_matches ADD COLUMN metadata TEXT NOT NULL DEFAULT '{{}}';

    CREATE TABLE turnfold_rooms (
        match_id TEXT PRIMARY KEY REFERENCES turnfold_matches ON DELETE CASCADE,
        stamp BIGINT NOT NULL,
        revision BIGINT NOT NULL,
        status TEXT NOT NULL,
        to_act TEXT NOT NULL,
        created_at BIGINT,
        updated_at BIGINT,
        idle_at BIGINT NOT NULL,
        due_at BIGINT,
        waits_for_bot INTEGER NOT NULL,
        result TEXT,
        seating TEXT NOT NULL
    ) {clustered};
    CREATE INDEX turnfold_rooms_by_age ON turnfold_rooms (status, idle_at);
    CREATE INDEX turnfold_rooms_due ON turnfold_rooms (due_at) WHERE due_at IS NOT NULL;
    CREATE INDEX turnfold_rooms_for_bots ON turnfold_rooms (idle_at) WHERE waits_for_bot = 1;

    CREATE TABLE turnfold_users (
        match_id TEXT NOT NULL REFERENCES turnfold_matches ON DELETE CASCADE,
        user_hash TEXT NOT NULL,
        status TEXT NOT NULL,
        is_waiting INTEGER NOT NULL,
        PRIMARY KEY (match_id, user_hash)
    ) {clustered};
    CREATE INDEX turnfold_users_all ON turnfold_users (user_hash, match_id);
    CREATE INDEX turnfold_users_by_status ON turnfold_users (user_hash, status, match_id);
    CREATE INDEX turnfold_users_waiting ON turnfold_users (user_hash, is_waiting, match_id)
        WHERE is_waiting = 1;

    CREATE TABLE turnfold_presence (
        match_id TEXT NOT NULL,
        seat INTEGER NOT NULL,
        store TEXT NOT NULL,
        expires_at BIGINT NOT NULL,
        PRIMARY KEY (match_id, seat, store)
    ) {clustered};

    CREATE TABLE turnfold_feed (
        {position},
        match_id TEXT NOT NULL,
        revision BIGINT NOT NULL,
        to_act TEXT NOT NULL,
        result TEXT,
        changed_at BIGINT NOT NULL
    )
"""
_POSITION = "position INTEGER PRIMARY KEY"
_LATER_POSITION = "serial BIGSERIAL PRIMARY KEY, position BIGINT, UNIQUE (position, serial)"
_TABLES = {
    1: {"schema", "matches", "changes", "seats"},
    2: {"schema", "matches", "log", "rooms", "users", "presence", "feed"},
}


def prepare(database: Database) -> None:
    """Make the tables in an empty database, upgrade an older store, and refuse any other."""
    found = {name for (name,) in database.read(database.list_tables)}
    version = _version(database, found, database.read)
    if version != VERSION or _lacks_a_table(found, VERSION):  # Perhaps it has just been upgraded.
        deadline = time.monotonic() + (UPGRADE_SECONDS if version == 1 else 0)
        while True:
            try:
                database.transact(partial(_bring_up_to_date, database))
                break
            except Locked:
                if time.monotonic() > deadline:
                    raise
    database.adopt()


def check_current(database: Database) -> None:
    """Refuse, with no write, any database that `prepare` would have to change."""
    found = {name for (name,) in database.read(database.list_tables)}
    version = _version(database, found, database.read)
    if version == 0:
        raise database.fault("this is not a turnfold store: it has none of the tables")
    if version < VERSION:
        raise database.fault(
            f"this store is from an older turnfold (schema {version}; this one reads {VERSION}), "
            "and was left as it is: to upgrade it for good, open it, or a copy of it, with "
            "turnfold serve --store URL or open_store"
        )
    if _lacks_a_table(found, VERSION):
        raise _not_whole(database)


def _bring_up_to_date(database: Database, connection: Any) -> None:
    """It looks again under the lock, since another process may have been quicker."""
    run = partial(database.run, connection)
    if database.lock_schema:
        run(database.lock_schema)
    found = {name for (name,) in run(database.list_tables)[0]}
    version = _version(database, found, lambda sql: run(sql)[0])
    if version and _lacks_a_table(found, version):
        raise _not_whole(database)
    position = _POSITION if database.commits_in_order else _LATER_POSITION

    def define(tables: str) -> None:
        for statement in tables.format(clustered=database.clustered, position=position).split(";"):
            run(statement)

    if version == 0:
        define(f"{_MATCHES}; {_ROOMS}; INSERT INTO turnfold_schema VALUES ({VERSION})")
    elif version == 1:
        # Every read and write of an older turnfold names this table, and so fails from now on.
        define(f"ALTER TABLE turnfold_changes RENAME TO turnfold_log; {_ROOMS}")
        copy_into_rooms(database, connection)
        define(f"DROP TABLE turnfold_seats; UPDATE turnfold_schema SET version = {VERSION}")


def _version(database: Database, tables: set[str], read: Callable[[str], list[Any]]) -> int:
    """0 for an empty database."""
    if not tables:
        return 0
    if "turnfold_schema" not in tables:
        names = listing(map(brief, sorted(tables)), 3)
        raise database.fault(f"this is not a turnfold store: it holds other tables ({names})")
    match read("SELECT * FROM turnfold_schema"):
        case [(int(version),)] if version > VERSION:
            raise database.fault(
                f"this store is from a newer turnfold (schema {version}; this one reads "
                f"{VERSION}): upgrade turnfold to open it"
            )
        case [(int(version),)] if version in _TABLES:
            return version
    raise _not_whole(database)


def _lacks_a_table(found: set[str], version: int) -> bool:
    return any(f"turnfold_{name}" not in found for name in _TABLES[version])


def _not_whole(database: Database) -> StoreError:
    return database.fault("this is not a turnfold store, or it has lost a table")
