"""Upgrades in processes of their own, each killed at a later statement than the last."""

import itertools
import os
import signal
import sys

import turnfold
from tests.stores.sql import sql
from turnfold.stores.postgres import PostgreSQL
from turnfold.stores.sqlite import SQLite

TABLES = "schema", "matches", "changes", "seats"


def contents(url):
    return [sorted(sql(url, f"SELECT * FROM turnfold_{table}"), key=str) for table in TABLES]


def upgrade_and_die(url, at):
    count, cls = itertools.count(), SQLite if url.startswith("sqlite") else PostgreSQL
    run = cls.run

    def run_and_die(*arguments):
        outcome = run(*arguments)
        if "journal_mode" not in arguments[2] and next(count) == at:
            os.kill(os.getpid(), signal.SIGKILL)
        return outcome

    cls.run = run_and_die
    turnfold.open_store(url, timeout=60).close()
    os._exit(0)


def main(url):
    """Prints how many were killed. After each, the store must be just as it was."""
    before = contents(url)
    for at in itertools.count():
        if not (child := os.fork()):
            upgrade_and_die(url, at)
        if (status := os.waitpid(child, 0)[1]) == 0:
            break
        assert os.WIFSIGNALED(status) and contents(url) == before
    print(at)


if __name__ == "__main__":
    main(sys.argv[1])
