"""A real PostgreSQL in a temporary folder. It listens only on a socket in that folder."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile

import psycopg
import pytest

from tests.tools import require
from tests.waiting import until


class Cluster:
    def __init__(self, folder):
        self._folder = folder
        self._schemas = itertools.count()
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
        until(self._is_ready)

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

    def _run(self, *command):
        return subprocess.Popen(command, cwd=self._folder, stdout=subprocess.DEVNULL, **self._owner)

    def _is_ready(self):
        assert self._process.poll() is None, "PostgreSQL did not start"
        try:
            psycopg.connect(self.url).close()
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
        cluster.crash()
    finally:
        shutil.rmtree(folder, ignore_errors=True)
