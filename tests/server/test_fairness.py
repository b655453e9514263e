"""One client holds up no other. Gates stand in for long work, and the benchmark has the times."""

import json
import os
import resource
import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
import uvicorn

import turnfold
from tests.server.clients import BET, Table, add, problem
from tests.server.test_login import by_cookie, cookie
from tests.waiting import until
from turnfold.api import responses
from turnfold.server import (
    HttpProtocol,
    bot_processes,
    bot_runner,
    connections,
    create_app,
    limits,
    lobby,
    protocol,
    subscriber,
)


@pytest.fixture
def gate(stack, monkeypatch):
    """`gate(owner, name, test)` has each call that passes the test wait until the gate opens."""
    opened, waiting = threading.Event(), []

    def close(owner, name, test=lambda *_, **__: True):
        original = getattr(owner, name)

        def wait_first(*arguments, **keywords):
            if test(*arguments, **keywords):
                waiting.append(arguments)
                assert opened.wait(60)
            return original(*arguments, **keywords)

        monkeypatch.setattr(owner, name, wait_first)

    yield SimpleNamespace(close=close, open=opened.set, waiting=waiting)
    opened.set()


def long_match(http):
    table = Table(http, "tally")
    for _ in range(10):
        table.play(0, add(1))
    return table


@pytest.mark.parametrize("route", ["/log?views=1", "/log", "/save", "/live"])
@pytest.mark.parametrize("store", ["memory", "file"], indirect=True)
def test_long_answers_are_built_one_at_a_time_and_a_move_waits_for_none(route, http, gate):
    def ask():
        if route != "/live":
            return http.get(table.path + route).is_success
        with http.websocket_connect(table.path + route) as live:
            live.send_json({"views": True})
            return "steps" in live.receive_json()

    table, usual = long_match(http), sys.getswitchinterval()
    for owner, name in [(responses, "log_json"), (subscriber, "log_json"), (responses, "save")]:
        gate.close(owner, name)
    with ThreadPoolExecutor() as pool:
        spectators = [pool.submit(ask) for _ in range(3)]
        until(lambda: gate.waiting)
        assert table.play(1, add(1)) == table.look(1)["revision"] == 11
        Table(http)
        assert len(gate.waiting) == 1 and sys.getswitchinterval() < 0.001
        gate.open()
    assert all(each.result() for each in spectators)
    until(lambda: sys.getswitchinterval() >= usual)


def test_callers_take_turns_and_each_has_a_bounded_queue(start, gate, monkeypatch):
    monkeypatch.setattr(limits, "MAX_WAITING_BYTES", 1)
    table = long_match(http := start(authenticate=by_cookie))
    gate.close(responses, "save", lambda *_: not gate.waiting)
    with ThreadPoolExecutor() as pool:
        pool.submit(http.get, f"{table.path}/save", headers=cookie("ann"))
        until(lambda: gate.waiting)
        assert problem(http.get(f"{table.path}/save", headers=cookie("ann")))[0] == 429
        assert http.get(f"{table.path}/save", headers=cookie("bo")).is_success
        gate.open()


def test_a_large_request_and_the_match_that_it_makes_wait_apart(start, store, gate):
    table = Table(http := start(), "tally")
    large = store.add(turnfold.new("kuhn-poker", 2, metadata={"notes": "x" * 70_000}))
    http.get(f"/api/matches/{large}")
    gate.close(lobby, "new", lambda game, *_, **__: game.name == "kuhn-poker")
    body = json.dumps({"game": "kuhn-poker", "players": 2}).ljust(20_000)
    with ThreadPoolExecutor() as pool:
        pool.submit(http.post, "/api/matches", content=body)
        until(lambda: gate.waiting)
        look = pool.submit(http.get, f"/api/matches/{large}")
        Table(http, "tally")
        assert table.play(0, add(1)) == 1 and not look.done()
        gate.open()
    assert look.result().is_success


@pytest.mark.parametrize(("seats", "crowd"), [([0, 1], "ann"), ([0], "bo")])
def test_no_callers_bots_starve_anothers_opponent(seats, crowd, start, gate, monkeypatch):
    monkeypatch.setattr(bot_processes.BotProcesses, "choose", lambda _, __, seen: seen.legal[0])
    gate.close(bot_processes.BotProcesses, "choose", lambda _, __, seen: len(seen.legal) == 10)
    http = start(authenticate=by_cookie)
    http.headers.update(cookie(crowd))
    for _ in range(4 * os.cpu_count() + 8):
        Table(http, "tally", bots=seats)
    until(lambda: gate.waiting)
    http.headers.update(cookie("ann"))
    table = Table(http, bots=[1])
    table.play(0, BET)
    until(lambda: table.look()["result"], 20)
    http.app.close()


def test_a_backlog_counts_bytes_and_always_has_room_for_a_callers_first_request():
    backlog = limits.Backlog()
    releases = [backlog.admit("ann", 1 << 20) for _ in range(31)]
    with pytest.raises(turnfold.TurnfoldError, match="too many of your long requests"):
        backlog.admit("ann", 1 << 20)
    releases.pop()()
    backlog.admit("ann", 1 << 20)
    backlog.admit("bo", 512 << 20)
    backlog.admit("cy", 0)
    with pytest.raises(turnfold.TurnfoldError, match="too many"):
        backlog.admit("cy", 0)


def test_a_time_out_waits_for_no_bots_and_when_it_is_behind_does_not_search(
    http, gate, monkeypatch
):
    monkeypatch.setattr(bot_runner, "HURRY_SECONDS", 0)
    gate.close(bot_processes.BotProcesses, "choose")
    for _ in range(4 * os.cpu_count() + 8):
        Table(http, "bazaar", bots=[1], turn_seconds=0.001)
    until(lambda: gate.waiting)
    table = Table(http, turn_seconds=0.001)
    until(lambda: table.look()["result"], 20)
    http.app.close()


def test_a_move_by_token_does_not_queue_behind_readers_where_there_is_a_login(start, gate):
    table = Table(start(authenticate=by_cookie), "tally")
    gate.close(responses, "table_data")
    with ThreadPoolExecutor() as pool:
        pool.submit(table.look)
        until(lambda: gate.waiting)
        assert table.play(0, add(1)) == 1
        gate.open()


@pytest.fixture
def port(stack, store):
    """Of uvicorn with our protocol, in a thread."""
    listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
    settings = {"http": HttpProtocol, "log_config": None, "timeout_keep_alive": 60}
    server = uvicorn.Server(config := uvicorn.Config(create_app(store), **settings))
    (thread := threading.Thread(target=server.run, args=[[listener]])).start()
    stack.callback(thread.join)
    stack.callback(setattr, server, "should_exit", True)
    return SimpleNamespace(number=listener.getsockname()[1], config=config)


def connect(stack, port, sent=b""):
    connection = stack.enter_context(socket.create_connection(("127.0.0.1", port.number), 60))
    connection.sendall(sent)
    return connection


def is_closed(connection, seconds=60):
    connection.settimeout(seconds)
    try:
        while connection.recv(1 << 16):
            pass
    except TimeoutError:
        return False
    except ConnectionError:
        pass
    return True


REQUEST = b"GET /api HTTP/1.1\r\nHost: x\r\n\r\n"


def test_a_connection_that_never_finishes_a_request_is_closed(stack, port, monkeypatch):
    monkeypatch.setattr(protocol, "HEAD_SECONDS", 0.5)
    between_requests = connect(stack, port, REQUEST)
    assert between_requests.recv(12) == b"HTTP/1.1 404"
    port.config.timeout_keep_alive = 0.2
    silent, slow, slow_later = [connect(stack, port, it) for it in (b"", REQUEST[:9], REQUEST)]
    assert slow_later.recv(12) == b"HTTP/1.1 404"
    slow_later.sendall(REQUEST[:9])
    assert all(map(is_closed, (silent, slow, slow_later))) and not is_closed(between_requests, 0.1)


def test_when_files_run_short_the_silent_give_way(stack, port, monkeypatch):
    soft = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    monkeypatch.setattr(connections, "_SHARE", 10 / soft)
    player = connect(stack, port, REQUEST)
    assert player.recv(12) == b"HTTP/1.1 404"
    silent = [connect(stack, port) for _ in range(30)]
    assert is_closed(silent[0], 10)
    assert connect(stack, port, REQUEST).recv(12) == b"HTTP/1.1 404"
    assert not is_closed(player, 0.1)
