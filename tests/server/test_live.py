"""The WebSocket, and what the server does between requests."""

import asyncio
import json
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tests.server.clients import BET, PASS, Table, add
from tests.stores.tally import Add, Tally
from tests.waiting import until
from turnfold.server import bot_runner, sockets, subscriber
from turnfold.stores import cache

on_both = pytest.mark.parametrize("store", ["memory", "file"], indirect=True)


@contextmanager
def live(table, seat=None, **fields):
    with table.http.websocket_connect(f"{table.path}/live") as socket:
        socket.send_text(table.greeting(seat, **fields))
        yield socket


def outline(socket):
    change = socket.receive_json()
    return change["revision"], change["keep"], [step["index"] for step in change["steps"]]


def last_words(socket):
    return socket.receive_json()["code"], socket.receive()["code"]


@on_both
def test_each_change_is_pushed_once_in_the_logs_form(http, store):
    table = Table(http)
    with live(table, 1) as socket:
        assert socket.receive_json() == table.get(1, "/log").json()
        table.play(0, BET, key="k")
        table.play(0, BET, key="k")
        table.post(0, "/take-back")
        table.play(0, PASS)
        store.undo(table.id)
        store.end(table.id, "time is up")
        pushed = [outline(socket) for _ in range(5)]
        assert pushed == [(1, 1, [1]), (2, 1, []), (3, 1, [1]), (4, 1, []), (5, 1, [1])]
        store.delete(table.id)
        assert last_words(socket) == ("not_found", 4404)


def test_a_client_resumes_with_what_it_lacks(http):
    table = Table(http, "tally")
    for amount in (1, 2):
        table.play(0, add(amount))
    table.post(0, "/take-back")
    table.play(1, add(3))
    with live(table, revision=2) as behind, live(table, revision=4) as level:
        assert outline(behind) == (4, 2, [2])
        table.play(0, add(4))
        assert outline(behind) == outline(level) == (5, 3, [3])


def test_a_bad_first_frame_gets_a_problem(http):
    table = Table(http)
    for path, frame, expected in [
        (table.path, "hello", ("bad_request", 4400)),
        (table.path, '{"seat": 0}', ("bad_request", 4400)),
        (table.path, '{"token": ""}', ("unauthorized", 4401)),
        (table.path, Table(http).greeting(0), ("unauthorized", 4401)),
        (table.path, '{"revision": 7}', ("conflict", 4409)),
        (table.path, " " * (1 << 20) + "{}", ("too_large", 4413)),
        ("/api/matches/none", "{}", ("not_found", 4404)),
    ]:
        with http.websocket_connect(f"{path}/live") as socket:
            socket.send_text(frame)
            assert last_words(socket) == expected


def test_a_client_that_never_speaks_is_dropped(http, monkeypatch):
    monkeypatch.setattr(sockets, "FIRST_FRAME_SECONDS", 0.01)
    with http.websocket_connect(f"{Table(http).path}/live") as socket:
        assert last_words(socket) == ("too_slow", 4408)


def connect_and_stop_reading(table, monkeypatch):
    """Gives a future that is done once the server has dropped this client."""
    monkeypatch.setattr(sockets, "_CLOSE_SECONDS", 0.01)
    http, is_stuck = table.http, threading.Event()
    frames = [{"type": "websocket.connect"}, {"type": "websocket.receive", "text": "{}"}]

    async def receive():
        return frames.pop(0) if frames else await asyncio.Future()

    async def send(message):
        if message["type"] == "websocket.send":  # As uvicorn does once its buffer is full.
            is_stuck.set()
            await asyncio.Future()

    scope = {"type": "websocket", "path": f"{table.path}/live", "headers": [], "query_string": b""}
    deaf = http.portal.start_task_soon(http.app, scope, receive, send)
    assert is_stuck.wait(60)
    return deaf


def test_a_client_that_stops_reading_is_dropped_and_holds_up_nobody(http, monkeypatch):
    monkeypatch.setattr(sockets, "SEND_SECONDS", 600)
    monkeypatch.setattr(subscriber, "MAX_BACKLOG", 1000)
    table = Table(http, "tally")
    deaf = connect_and_stop_reading(table, monkeypatch)
    with live(table) as socket:
        socket.receive_json()
        for _ in range(20):
            assert table.play(0, add(1)) == socket.receive_json()["revision"]
    assert deaf.result(60) is None
    until(lambda: not http.app.service.subscribers)


def test_a_client_that_leaves_one_frame_unread_is_dropped_in_time(http, monkeypatch):
    monkeypatch.setattr(sockets, "SEND_SECONDS", 0.05)
    assert connect_and_stop_reading(Table(http), monkeypatch).result(60) is None
    assert not http.app.service.subscribers


@on_both
def test_slow_matches_hold_up_neither_the_loop_nor_another_match(http, monkeypatch):
    entered, gate, decide = threading.Semaphore(0), threading.Event(), Tally.decide

    def decide_slowly(*arguments):
        entered.release()
        assert gate.wait(60)
        return decide(*arguments)

    monkeypatch.setattr(Tally, "decide", decide_slowly)
    tables = [Table(http, "tally") for _ in range(3)]
    with ThreadPoolExecutor(6) as pool:
        moves = [pool.submit(table.play, seat, add(1)) for table in tables for seat in (0, 1)]
        assert all(entered.acquire(timeout=60) for _ in tables)
        assert Table(http).play(0, BET) == 1
        assert not any(move.done() for move in moves)
        gate.set()
        assert sorted(move.result() for move in moves) == [1, 1, 1, 2, 2, 2]


@pytest.mark.slow
@on_both
def test_many_matches_at_once_lose_no_push(http):
    def play_and_listen(_):
        table = Table(http, "tally")
        with live(table) as socket:
            socket.receive_json()
            revisions = [table.play(move % 2, add(1)) for move in range(8)]
            return revisions + [socket.receive_json()["revision"] for _ in revisions]

    with ThreadPoolExecutor(20) as pool:
        assert list(pool.map(play_and_listen, range(20))) == [[*range(1, 9)] * 2] * 20


def test_an_idle_match_leaves_memory_even_while_it_is_watched(start, store, monkeypatch):
    monkeypatch.setattr(bot_runner, "TAKE_UP_SECONDS", 0)
    table = Table(start(), "tally")
    with live(table) as socket:
        socket.receive_json()
        held = store._use(table.id, weakref.ref)
        assert held() is not None
        monkeypatch.setattr(cache, "IDLE_SECONDS", 0)
        until(lambda: held() is None)
        store.play(table.id, 0, Add(1))
        assert outline(socket) == (1, 1, [1])


def test_a_fault_in_a_games_narration_does_not_lose_the_move(http, monkeypatch, caplog):
    table = Table(http, "tally")
    with live(table) as socket:
        socket.receive_json()
        monkeypatch.setattr(Tally, "narrate", lambda *_: json.loads("Dragon"))
        assert table.play(0, add(1)) == 1
        assert last_words(socket) == ("internal_error", 4500)
    assert "JSONDecodeError" in caplog.text


def test_pushed_views_are_the_logs_through_undos_and_shared_frames(http, store):
    table = Table(http, "tally")
    with live(table, views=True) as first, live(table, views=True) as second:
        logs = {socket: socket.receive_json()["steps"] for socket in (first, second)}
        for change in [1, 2, None, 3, None, None, 4, 5]:
            store.undo(table.id) if change is None else store.play(table.id, 0, Add(change))
            for socket, steps in logs.items():
                pushed = socket.receive_json()
                steps[pushed["keep"] :] = pushed["steps"]
                assert steps == table.get(None, "/log", views=1).json()["steps"]
        assert steps[-1]["views"] == [{"total": 9}]
