"""A front end's side of the API, over a test client or a real connection."""

import json
import re
import subprocess
import sys
from pathlib import Path

import httpx2
from websockets.sync.client import connect

PASS, BET = {"type": "pass"}, {"type": "bet"}


def add(amount):
    return {"type": "add", "amount": amount}


class Table:
    """One match. A seat of None is a spectator."""

    def __init__(self, http, game="kuhn-poker", players=2, prefix="", **fields):
        made = http.post(f"{prefix}/api/matches", json={"game": game, "players": players, **fields})
        assert made.status_code == 201, made.text
        self.http, self.id, self.tokens = http, made.json()["id"], made.json()["tokens"]
        self.path = f"{prefix}/api/matches/{self.id}"

    def headers(self, seat):
        return {} if seat is None else {"Authorization": f"Bearer {self.tokens[seat]}"}

    def get(self, seat, route="", /, **query):
        return self.http.get(self.path + route, params=query, headers=self.headers(seat))

    def post(self, seat, route, **body):
        return self.http.post(self.path + route, json=body, headers=self.headers(seat))

    def look(self, seat=None):
        return self.get(seat).raise_for_status().json()

    def play(self, seat, action, **fields):
        answer = self.post(seat, "/actions", action=action, **fields)
        assert answer.status_code == 200, answer.text
        return answer.json()["revision"]

    def greeting(self, seat, **fields):
        return json.dumps(fields if seat is None else {"token": self.tokens[seat], **fields})


class Follower:
    """Holds a log by its pushes alone, and fails on a gap or a repeat."""

    def __init__(self, table, seat):
        self.table, self.seat, self.revision, self.steps = table, seat, None, []

    def connect(self, server):
        self._socket = server.socket(self.table.path)
        self._socket.send(self.table.greeting(self.seat, revision=self.revision))

    def reach(self, revision):
        while self.revision != revision:
            change = json.loads(self._socket.recv(timeout=60))
            assert self.revision is None or self.revision < change["revision"] <= revision
            assert change["keep"] <= len(self.steps)
            assert not any(step in self.steps for step in change["steps"])
            self.steps[change["keep"] :] = change["steps"]
            self.revision = change["revision"]
        assert self.steps == self.table.get(self.seat, "/log").json()["steps"]


class Server:
    """`turnfold serve`, in a process of its own and on a free port."""

    def __init__(self, stack, folder, environment, *flags):
        self._stack, self._log = stack, folder / "server.log"
        command = [sys.executable, "-m", "turnfold", "serve", "--port", "0", *flags]
        environment = {**environment, "PYTHONPATH": str(Path(__file__).parents[2])}
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                command, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=log, text=True
            )
        stack.enter_context(self.process)
        stack.callback(self.kill)
        found = re.search(r"http://127\.0\.0\.1:(\d+)/", self.process.stdout.readline())
        assert found, self.log
        self.port = int(found[1])
        # There is no TLS, and certificates are slow to load.
        client = httpx2.Client(base_url=found[0], timeout=60, trust_env=False, verify=False)
        self.http = stack.enter_context(client)

    @property
    def log(self):
        return self._log.read_text()

    def socket(self, path, **settings):
        url = f"ws://127.0.0.1:{self.port}{path}/live"
        return self._stack.enter_context(connect(url, proxy=None, open_timeout=60, **settings))

    def kill(self):
        self.process.kill()
        self.process.wait()


def problem(answer):
    """The status and code of an answer that must be a problem."""
    assert answer.headers["content-type"] == "application/problem+json", answer.text
    assert answer.json()["status"] == answer.status_code
    return answer.status_code, answer.json()["code"]
