"""How long an ordinary move takes while another client does its worst, against a quiet server.

One player makes the last 600 moves or so of five matches of Twisted Cryptids for four, one every
5 ms, through `turnfold serve` on a SQLite file with the default limits. The other client is a
process of its own at the same address. It sends a request again as soon as it is answered, unless
the answer is a 429. Each round has a new server, and each figure is the 99th percentile of the
moves of all its rounds.

The last row is the time from a person's move in Kuhn poker to the bot's answer, a median of five.
"""

import asyncio
import json
import multiprocessing
import os
import random
import resource
import secrets
import socket
import statistics
import tempfile
import threading
import time
import tomllib
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from importlib import resources

from websockets.asyncio.client import connect as connect_async
from websockets.sync.client import connect

import turnfold
from benchmarks.harness import Row
from benchmarks.server import serving_turnfold

ROUNDS = 2
ALLOWED_MS = 50
TOKENS = {seat: secrets.token_urlsafe() for seat in range(4)}


def call(connection, method, path, body=None, token=None):
    body = json.dumps(body) if isinstance(body, dict) else body
    connection.request(method, path, body, {"Authorization": f"Bearer {token}"} if token else {})
    answer = connection.getresponse()
    return answer.status, answer.read()


def nothing(port, paths):
    pass


def long_logs(port, paths):
    """20 spectators ask for the player's matches with views"""
    _keep_asking(port, 20, lambda it, at: call(it, "GET", f"{paths[at % 5]}/log?views=1")[0])


def saves(port, paths):
    """20 spectators download them"""
    _keep_asking(port, 20, lambda it, at: call(it, "GET", f"{paths[at % 5]}/save")[0])


def sockets(port, paths):
    """20 spectators keep opening sockets with views"""

    def ask(_, at):
        url = f"ws://127.0.0.1:{port}{paths[at % 5]}/live"
        with connect(url, proxy=None, max_size=None, open_timeout=None) as live:
            live.send('{"views": true}')
            live.recv()

    _keep_asking(port, 20, ask)


def table_sockets(port, paths):
    """200 spectators watch one of the player's matches on table sockets"""

    async def watch():
        url = f"ws://127.0.0.1:{port}{paths[0]}/live"
        async with connect_async(url, proxy=None, max_size=None, open_timeout=None) as live:
            await live.send('{"table": true}')
            async for push in live:
                assert '"table":' in push, push

    async def watch_together():
        await asyncio.gather(*(watch() for _ in range(200)))

    asyncio.run(watch_together())


def searching_bots(port, paths, bots=(0, 1, 2, 3)):
    """100 matches of searching bots"""
    connection = HTTPConnection("127.0.0.1", port)
    asked = {"game": "twisted-cryptids", "players": 4, "bots": bots}
    for _ in range(100):
        assert call(connection, "POST", "/api/matches", asked)[0] == 201


def random_bots(port, paths):
    """100 matches of random bots"""
    searching_bots(port, paths, dict.fromkeys("0123", "random"))


def silent_connections(port, paths):
    """2,000 silent connections are opened over and over, and the server may have 1,024 files"""
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096, 4096))
    held = []
    while True:
        with suppress(OSError):
            held = [*held[-2000:], socket.create_connection(("127.0.0.1", port))]
        time.sleep(0.001)


def _large_match():
    file = resources.files("turnfold.games.crispy_critters") / "sets" / "standard-1.toml"
    cards = tomllib.loads(file.read_text("utf-8"))
    row = ["bardger", "pandadin", "chipmonk"]
    cards["dragons"] += [{"name": f"d{n}", "count": 0, "row": row} for n in range(12_000)]
    return json.dumps({"game": "crispy-critters", "players": 2, "options": {"cards": cards}})


def one_large_match(port, paths):
    """10 spectators look at a match with a card set of 0.9 MB, and download it"""
    _, made = call(HTTPConnection("127.0.0.1", port), "POST", "/api/matches", _large_match())
    path = f"/api/matches/{json.loads(made)['id']}"
    _keep_asking(port, 10, lambda it, at: call(it, "GET", path + "/save" * (at == 0))[0])


def large_card_sets(port, paths):
    """10 callers start matches with card sets of 0.9 MB, and look at them"""
    body = _large_match()

    def ask(connection, _):
        status, made = call(connection, "POST", "/api/matches", body)
        assert status in (201, 429), made
        if status == 201:
            status, _ = call(connection, "GET", f"/api/matches/{json.loads(made)['id']}")
        return status

    _keep_asking(port, 10, ask)


LOADS = long_logs, saves, sockets, table_sockets, searching_bots, random_bots
LOADS += silent_connections, large_card_sets, one_large_match


def run():
    matches = [_played(seed) for seed in range(5)]
    times = {load: [] for load in (nothing, *LOADS)}
    for _ in range(ROUNDS):
        for load in times:
            with _server_under(load, matches) as (connection, paths):
                times[load] += _move_times(connection, paths, matches)
    quiet, *loaded = [statistics.quantiles(each, n=100)[-1] * 1000 for each in times.values()]
    for load, slow in zip(LOADS, loaded, strict=True):
        work = f"99th percentile of a move while {load.__doc__}"
        yield Row(work, slow, "ms", quiet, "a quiet server", at_most=max(5, ALLOWED_MS / quiet))
    replies = []
    for load in nothing, searching_bots:
        with _server_under(load, matches) as (connection, _):
            replies.append(statistics.median([_reply_time(connection) for _ in range(6)][1:]))
    work = f"a bot's answer to a person while {searching_bots.__doc__}"
    yield Row(work, replies[1] * 1000, "ms", replies[0] * 1000, "a quiet server")


def _played(seed):
    match, dice = turnfold.new("twisted-cryptids", 4, seed=seed), random.Random(seed)
    while match.to_act:
        match.play(seat := match.to_act[0], dice.choice(match.legal(seat)))
    return match.at(len(match.steps) - 122), match.steps[-121:-1]


@contextmanager
def _server_under(load, matches):
    with tempfile.TemporaryDirectory() as folder:
        with turnfold.open_store(url := f"sqlite:///{folder}/m.db") as store:
            paths = [f"/api/matches/{store.add(match, tokens=TOKENS)}" for match, _ in matches]
        with (
            serving_turnfold(url, files=1024) as port,
            closing(HTTPConnection("127.0.0.1", port)) as connection,
        ):
            for path in paths:
                call(connection, "GET", path)
            (other := multiprocessing.Process(target=load, args=[port, paths])).start()
            try:
                other.join(1.5)
                yield connection, paths
                assert other.exitcode in (None, 0)
            finally:
                other.kill()
                other.join()


def _move_times(connection, paths, matches):
    for steps in zip(*(rest for _, rest in matches), strict=True):
        for path, step in zip(paths, steps, strict=True):
            body, start = {"action": turnfold.to_data(step.action)}, time.perf_counter()
            assert call(connection, "POST", f"{path}/actions", body, TOKENS[step.seat])[0] == 200
            yield time.perf_counter() - start
            time.sleep(0.005)


def _reply_time(connection):
    asked = {"game": "kuhn-poker", "players": 2, "bots": [1]}
    made = json.loads(call(connection, "POST", "/api/matches", asked)[1])
    path, start = f"/api/matches/{made['id']}", time.perf_counter()
    call(connection, "POST", f"{path}/actions", {"action": {"type": "bet"}}, made["tokens"][0])
    while not json.loads(call(connection, "GET", path)[1])["result"]:
        time.sleep(0.01)
    return time.perf_counter() - start


def _keep_asking(port, callers, ask):
    def repeat(number):
        connection = HTTPConnection("127.0.0.1", port)
        while ask(connection, number) != 429:
            pass

    threading.excepthook = lambda failure: (print(repr(failure.exc_value)), os._exit(1))
    for number in range(callers):
        threading.Thread(target=repeat, args=[number]).start()
