"""A real PostgreSQL and PgBouncer in a temporary folder. They listen only on sockets in it."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest

from tests.tools import require
from tests.waiting import until

# Transactions take the server's sessions in turn, so a client seldom gets the same one twice.
PGBOUNCER = """
[databases]
postgres = host={folder} port=5432 user=pooled
[pgbouncer]
unix_socket_dir = {folder}
listen_port = 6432
auth_type = any
pool_mode = transaction
server_round_robin = 1
"""


class Cluster:
    def __init__(self, folder):
        self._folder = folder
        self._schemas = itertools.count()
        self._pooler = None
        self._owner = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            import pwd

            nobody = pwd.getpwnam("nobody")
            self._owner = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
        self.url = f"postgresql://tester@/postgres?host={folder}&port=5432"
        initdb = [require("initdb"), "--no-sync", "--no-locale", "-EUTF8", "-Atrust", "-Utester"]
        assert self._run(*initdb, "data").wait() == 0

    def start(self):
        # Without fsync it survives all but a power cut, and no test pulls the plug.
        settings = ["-F", "-h", "", "-k", self._folder, "-p", "5432"]
        self._process = self._run(require("postgres"), "-D", "data", *settings)
        until(lambda: _is_ready(self._process, self.url))

    def crash(self):
        """Stop at once, so that the next start has to recover from the log."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait()

    def new_url(self):
        """An empty schema, which is much quicker to make than a database."""
        schema = f"test_{next(self._schemas)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE SCHEMA {schema}")
        return f"{self.url}&options=-csearch_path%3D{schema}"

    def new_pooled_url(self):
        """An empty schema behind PgBouncer in transaction mode. It replaces the last such one."""
        url = f"postgresql://pooled@/postgres?host={self._folder}&port=6432"
        with psycopg.connect(self.url, autocommit=True) as connection:
            if self._pooler is None:
                program = require("pgbouncer")
                connection.execute("CREATE ROLE pooled LOGIN SUPERUSER")
                Path(self._folder, "pgbouncer.ini").write_text(
                    PGBOUNCER.format(folder=self._folder), "utf-8"
                )
                self._pooler = self._run(program, "-q", "pgbouncer.ini")
                until(lambda: _is_ready(self._pooler, url))
            # PgBouncer refuses a search path in the URL. The default one has the role's name.
            connection.execute("DROP SCHEMA IF EXISTS pooled CASCADE; CREATE SCHEMA pooled")
        return url

    def stop(self):
        if self._pooler:
            self._pooler.kill()
            self._pooler.wait()
        self.crash()

    def _run(self, *command):
        return subprocess.Popen(command, cwd=self._folder, stdout=subprocess.DEVNULL, **self._owner)


def _is_ready(process, url):
    assert process.poll() is None, f"{process.args[0]} did not start"
    try:
        psycopg.connect(url).close()
    except psycopg.OperationalError:
        return False
    return True


@pytest.fixture(scope="session")
def postgres():
    # pytest's own folders are closed to other users, and their paths too long for a socket.
    folder = tempfile.mkdtemp(dir="/tmp")
    try:
        cluster = Cluster(folder)
        cluster.start()
        yield cluster
        cluster.stop()
    finally:
        shutil.rmtree(folder, ignore_errors=True)
