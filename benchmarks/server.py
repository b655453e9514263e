"""Moves a second through a server with 200 live matches, against a boardgame.io server.

Both serve the small card game in `peers`, from one process, on loopback, to the same load
generator. Each seat has a WebSocket and a token. A match makes its next move as soon as both seats
have had the push of the last, so the server is saturated, and the delay from a move to its push is
mostly the wait behind the other 199 matches. A push that is lost or repeated fails the run. The
servers take turns, and each figure is the median of its rounds. Each round starts a new server and
warms it up, so that none carries the matches of an earlier round.

What differs: turnfold commits a move to SQLite (in memory, or on disk and synced) and answers it.
Over the socket it then pushes the events with narration, and the table: the view, the labelled
choices, and whether the move can be taken back. Over HTTP it pushes the events alone. boardgame.io
takes a move over the socket, keeps it in a Map, sends no answer, and pushes the view. Every
connection is open before the clock starts.
"""

import re
import resource
import statistics
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from functools import partial

from benchmarks import peers
from benchmarks.harness import Row

MATCHES = 200
MATCHES_TO_WARM_UP = 60
ROUNDS = 3


def run():
    with tempfile.TemporaryDirectory() as folder:
        rounds = [_round(f"sqlite:///{folder}/{number}.db") for number in range(ROUNDS)]
    memory, peer, table, durable = [
        {name: statistics.median(each[name] for each in column) for name in ("rate", "p99")}
        for column in zip(*rounds, strict=True)
    ]
    for how, figures, target in [
        ("durable on SQLite, moves over the socket", table, 1),
        ("durable on SQLite, moves over HTTP", durable, None),
        ("in memory, moves over HTTP", memory, None),
    ]:
        work = f"server with {MATCHES} live matches, {how}"
        name = f"{peers.NAME} in memory"
        yield Row(work, figures["rate"], "moves/s", peer["rate"], name, at_least=target)
        yield Row(f"{work}: 99th percentile to the push", figures["p99"], "ms", peer["p99"], name)


def _round(file):
    memory = "sqlite:///:memory:"
    return [
        _measure("turnfold", _turnfold(memory)),
        _measure(peers.NAME, _serving(*peers.node("serve.js"))),
        _measure("turnfold-table", _turnfold(f"{file}-table")),
        _measure("turnfold", _turnfold(file)),
    ]


def _measure(kind, server):
    with server as port:
        peers.run_node("load.js", kind, port, MATCHES_TO_WARM_UP)
        return peers.run_node("load.js", kind, port, MATCHES)


def _turnfold(store):
    return serving_turnfold(store, "--rate-limit", "0", "--game", "benchmarks.peers.higher:Higher")


def serving_turnfold(store, *flags, files=None):
    flags = ["--port", "0", *flags]
    return _serving(
        [sys.executable, "-m", "turnfold", "serve", "--store", store, *flags], files=files
    )


@contextmanager
def _serving(command, environment=None, files=None):
    """The port of a server that runs until the block ends."""
    root = peers.HERE.parent.parent
    limit = files and partial(resource.setrlimit, resource.RLIMIT_NOFILE, (files, files))
    settings = {"cwd": root, "env": environment, "stdout": subprocess.PIPE, "preexec_fn": limit}
    with subprocess.Popen(command, **settings) as process:
        try:
            found = (re.search(rb"http://127.0.0.1:(\d+)/", line) for line in process.stdout)
            yield int(next(filter(None, found))[1])
        finally:
            process.kill()
