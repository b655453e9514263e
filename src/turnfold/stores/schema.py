"""The tables, and making sure that a database is ours before anything is written to it."""

from functools import partial
from typing import Any

from turnfold.core.errors import brief, listing
from turnfold.stores.database import Database

VERSION = 1

_DEFINITION = """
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

    CREATE TABLE turnfold_changes (
        match_id TEXT NOT NULL REFERENCES turnfold_matches ON DELETE CASCADE,
        revision BIGINT NOT NULL,
        keep INTEGER NOT NULL,
        to_act TEXT NOT NULL,
        retry_key TEXT,
        step TEXT,
        PRIMARY KEY (match_id, revision)
    ) {clustered};

    CREATE TABLE turnfold_seats (
        match_id TEXT NOT NULL REFERENCES turnfold_matches ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        token_hash TEXT,
        bot TEXT,
        PRIMARY KEY (match_id, seat)
    ) {clustered}
"""
_TABLES = {"turnfold_schema", "turnfold_matches", "turnfold_changes", "turnfold_seats"}


def prepare(database: Database) -> None:
    """Make the tables in an empty database, and refuse one that is not a store of this version."""
    found = {name for (name,) in database.read(database.list_tables)}
    found = found or database.transact(partial(_create, database))
    if "turnfold_schema" not in found:
        names = listing(map(brief, sorted(found)), 3)
        raise database.fault(f"this is not a turnfold store: it holds other tables ({names})")
    match database.read("SELECT * FROM turnfold_schema"):
        case [(int(version),)] if version > VERSION:
            raise database.fault(
                f"this store is from a newer turnfold (schema {version}; this one reads "
                f"{VERSION}): upgrade turnfold to open it"
            )
        case rows if rows != [(VERSION,)] or not found >= _TABLES:
            raise database.fault("this is not a turnfold store, or it has lost a table")
    database.adopt()


def _create(database: Database, connection: Any) -> set[str]:
    run = partial(database.run, connection)
    if database.lock_schema:
        run(database.lock_schema)
    if found := {name for (name,) in run(database.list_tables)[0]}:
        return found  # Another process was quicker.
    for statement in _DEFINITION.format(clustered=database.clustered).split(";"):
        run(statement)
    run("INSERT INTO turnfold_schema VALUES (?)", [VERSION])
    return _TABLES
