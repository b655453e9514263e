"""Another program's way into a store's database."""

import sqlite3
from contextlib import closing

import psycopg


def connect(url):
    if url.startswith("sqlite"):
        return closing(sqlite3.connect(url.removeprefix("sqlite:///"), isolation_level=None))
    return psycopg.connect(url, autocommit=True, prepare_threshold=None)


def sql(url, *statements):
    """The rows that the last statement gives."""
    with connect(url) as connection:
        for statement in statements:
            cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


def backup(url):
    """A function that puts the log and the rooms back as they are now."""
    tables = "turnfold_log", "turnfold_rooms"
    sql(url, *(f"CREATE TABLE old_{table} AS SELECT * FROM {table}" for table in tables))
    put_back = [(f"DELETE FROM {it}", f"INSERT INTO {it} SELECT * FROM old_{it}") for it in tables]
    return lambda: sql(url, "BEGIN", *put_back[0], *put_back[1], "COMMIT")
