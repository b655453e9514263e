"""`turnfold serve`, run as its user runs it."""

import hashlib
import itertools
import json
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPResponse
from pathlib import Path

import httpx2
import pytest
from websockets.exceptions import ConnectionClosed

import turnfold
from tests.server.clients import BET, Follower, Table, add, problem
from tests.stores.sql import sql
from tests.waiting import until
from turnfold.cli import main

pytestmark = pytest.mark.slow

TALLY = ("--game", "tests.stores.tally:Tally")


def test_it_needs_no_configuration_and_keeps_no_token(serve, tmp_path):
    server = serve()
    table = Table(server.http)
    follower = Follower(table, 1)
    follower.connect(server)
    follower.reach(0)
    follower.reach(table.play(0, BET))
    token = table.tokens[0]
    assert len(token) >= 32 and len({*table.tokens, *Table(server.http).tokens}) == 4

    # Each way to misplace a token.
    server.http.get(f"/api/matches/{token}?token={token}", headers={"Authorization": token})
    for path, frame in [(table.path, f'{{"token": "{token}"'), (f"/api/matches/{token}", token)]:
        live = server.socket(path)
        live.send(frame)
        assert json.loads(live.recv(timeout=60))["code"] == "bad_request"
    sql(f"sqlite:///{tmp_path}/turnfold.db", "DROP TABLE turnfold_log")
    assert problem(table.post(0, "/take-back")) == (503, "store_error")

    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(60) in (130, 0)  # It is 0 if the tests run as a background job.
    assert "no such table" in server.log and "Traceback" not in server.log
    kept = b"".join(file.read_bytes() for file in tmp_path.iterdir())
    kept += server.process.stdout.read().encode()
    assert hashlib.sha256(token.encode()).hexdigest().encode() in kept
    assert not any(token.encode() in kept for token in table.tokens)


def test_a_kill_in_mid_match_loses_no_move_and_clients_and_bots_carry_on(serve, tmp_path):
    server = serve(*TALLY)
    table, duel = Table(server.http, "tally"), Table(server.http, bots={"1": "random"})
    follower, acknowledged = Follower(table, 1), []
    follower.connect(server)
    follower.reach(0)
    follower.reach(table.play(0, add(1), key="1"))

    def keep_playing():
        for move in itertools.count(2):
            acknowledged.append(table.play(0, add(move % 10), key=str(move)))

    with ThreadPoolExecutor() as pool:
        playing = pool.submit(keep_playing)
        until(lambda: len(acknowledged) > 10 or playing.done())
        server.kill()
        assert isinstance(playing.exception(), httpx2.TransportError)
    with turnfold.open_store(f"sqlite:///{tmp_path}/turnfold.db") as store:
        store.play(duel.id, 0, BET)  # So the bot is to act, and no server knows it.

    server = serve(*TALLY)
    table.http = duel.http = server.http
    last = acknowledged[-1]
    assert table.look()["revision"] in (last, last + 1)
    for move in (last, last + 1, last + 2):  # Answered, under way, and new.
        assert table.play(0, add(move % 10), key=str(move)) == move
    follower.connect(server)
    follower.reach(last + 2)
    follower.reach(table.play(0, add((last + 3) % 10)))
    amounts = [step["events"][0]["amount"] for step in follower.steps[1:]]
    assert amounts == [move % 10 for move in range(1, last + 4)]
    until(lambda: duel.look()["result"])


def test_two_servers_on_one_postgresql_serve_the_same_match(serve, postgres):
    url = postgres.new_url()
    with ThreadPoolExecutor() as pool:
        servers = list(pool.map(lambda _: serve("--store", url, *TALLY), range(2)))
    table = Table(servers[0].http, "tally")
    followers = [Follower(table, 0), Follower(table, 1)]
    for follower, server in zip(followers, servers, strict=True):
        follower.connect(server)
        follower.reach(0)

    def post(server, route, **body):
        return server.http.post(table.path + route, json=body, headers=table.headers(0))

    def everyone_reaches(revision):
        for follower in followers:
            follower.reach(revision)

    for revision in range(4):
        with ThreadPoolExecutor() as pool:
            moves = [
                pool.submit(post, server, "/actions", action=add(1), revision=revision)
                for server in servers
            ]
        assert sorted(move.result().status_code for move in moves) == [200, 409]
        everyone_reaches(revision + 1)
    everyone_reaches(post(servers[1], "/take-back").json()["revision"])

    postgres.crash()
    try:
        assert problem(post(servers[0], "/actions", action=add(2), key="k")) == (503, "store_error")
    finally:
        postgres.start()
    for server in servers:
        assert post(server, "/actions", action=add(2), key="k").json() == {"revision": 6}
    everyone_reaches(6)


@pytest.mark.slow
def test_a_flag_sets_the_limit_on_optional_actions(serve):
    server = serve("--optional-limit", "1", "--game", "tests.stores.bazaar:Bazaar")
    table, heckle = Table(server.http, "bazaar"), {"type": "heckle"}
    assert [table.post(0, "/actions", action=heckle).status_code for _ in "ab"] == [200, 429]


def test_the_flags_and_the_limits_hold_on_a_real_connection(serve):
    server = serve("--rate-limit", "1", "--allow-origin", "https://front.example")
    table, front = Table(server.http), {"Origin": "https://front.example"}
    refused = server.http.post("/api/matches", json={}, headers=front)
    assert problem(refused) == (429, "rate_limited")
    assert refused.headers["access-control-allow-origin"] == front["Origin"]

    body = json.dumps({"action": BET}).encode().ljust(1 << 20)
    for content, status in [(body * 3, 413), (iter([body] * 3), 413), (body, 200), (body, 422)]:
        answer = server.http.post(
            f"{table.path}/actions", content=content, headers=table.headers(0)
        )
        assert answer.status_code == status
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\nCookie: " + b"a" * (2 << 20))
        answer = HTTPResponse(connection)
        answer.begin()
        assert (answer.status, json.load(answer)["code"]) == (413, "too_large")
    live = server.socket(table.path)
    with pytest.raises(ConnectionClosed):
        live.send(" " * (2 << 20))
        live.recv(timeout=60)
    assert table.look()["revision"] == 1 and "Traceback" not in server.log


def test_the_tokens_and_bots_of_a_schema_1_database_hold(start, tmp_path):
    url, dump = f"sqlite:///{tmp_path}/old.db", Path(__file__).parents[1] / "stores/schema-1.sql"
    sql(url, *dump.read_text("utf-8").split(";\n"))
    [(id,)] = sql(url, "SELECT id FROM turnfold_matches WHERE status = 'active'")
    http, token = start(url), {"Authorization": "Bearer the token of seat 0"}
    until(lambda: http.get(f"/api/matches/{id}").json()["result"])
    assert http.get(f"/api/matches/{id}", headers=token).json()["seat"] == 0


def test_a_server_that_cannot_start_says_why_in_one_line(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("turnfold.cli.serve._log_to_stderr", lambda: None)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for flags, words in [
            (["--port", str(taken.getsockname()[1])], "cannot listen"),
            (["--port", "70000"], "0 to 65535"),
            (["--port", "0", "--store", "matches.db"], "sqlite:///"),
            (["--port", "0", "--game", "poker"], "kuhn-poker"),
            (["--port", "0", "--allow-origin", "localhost"], "written like"),
        ]:
            assert main(["serve", *flags]) == 1
            [line] = capsys.readouterr().err.splitlines()
            assert words in line
    assert list(tmp_path.iterdir()) == []
