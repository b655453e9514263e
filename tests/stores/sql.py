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
