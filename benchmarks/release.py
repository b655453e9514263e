"""The first release as a peer. Its source comes from git, and runs in a process of its own."""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from contextlib import contextmanager
from pathlib import Path

COMMIT = "fbb047c"
NAME = "release 0.1.0"
ROOT = Path(__file__).parents[1]


@contextmanager
def running(module, is_release=True):
    """Gives a function that sends a line to `python -m module`, and returns the line it answers."""
    with tempfile.TemporaryDirectory() as folder:
        source = ROOT / "src"
        if is_release:
            archive = subprocess.check_output(["git", "archive", COMMIT, "src"], cwd=ROOT)
            with tarfile.open(fileobj=io.BytesIO(archive)) as files:
                files.extractall(folder, filter="data")
            source = Path(folder, "src")
        with subprocess.Popen(
            [sys.executable, "-m", module],
            cwd=ROOT,
            env={**os.environ, "PYTHONPATH": str(source)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as process:

            def ask(line):
                print(line, file=process.stdin, flush=True)
                return process.stdout.readline()

            yield ask
