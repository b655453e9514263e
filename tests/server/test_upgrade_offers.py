"""Requests that offer an upgrade which the server does not take, as Java's and curl's do."""

import json
import os
import socket
from contextlib import ExitStack
from http.client import parse_headers

import pytest

from tests.server.clients import BET, Server, Table

H2C = "Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"
NEW = json.dumps({"game": "kuhn-poker", "players": 2})
SIZED = f"Content-Length: {len(NEW)}\r\n", NEW
CHUNKED = "Transfer-Encoding: chunked\r\n", f"{len(NEW):x}\r\n{NEW}\r\n0\r\n\r\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ExitStack() as stack:
        yield Server(stack, tmp_path_factory.mktemp("server"), os.environ)


class Connection:
    def __init__(self, stack, server):
        address = "127.0.0.1", server.port
        self._socket = stack.enter_context(socket.create_connection(address, timeout=20))
        self._answers = stack.enter_context(self._socket.makefile("rb"))

    def send(self, text):
        self._socket.sendall(text.encode())

    def status(self):
        status = int(self._answers.readline().split()[1])
        self._answers.read(int(parse_headers(self._answers).get("content-length", 0)))
        return status


@pytest.fixture
def connection(stack, server):
    return Connection(stack, server)


def post(headers, body="", path="/api/matches"):
    return f"POST {path} HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n{body}"


@pytest.mark.parametrize(("framing", "body"), [SIZED, CHUNKED], ids=["sized", "chunked"])
@pytest.mark.parametrize("offer", [H2C, "Connection: upgrade\r\nUpgrade: TLS/1.2\r\n"])
def test_the_body_is_kept_and_the_connection_goes_on(server, connection, offer, framing, body):
    log = server.log
    connection.send(post(offer + framing + "Expect: 100-continue\r\n"))
    assert connection.status() == 100  # So the body comes apart from the head.
    connection.send(body)
    assert connection.status() == 201
    get = f"GET /api/games HTTP/1.1\r\nHost: localhost\r\n{offer}\r\n"
    connection.send(post(offer + framing, body) * 2 + get + post(framing, body))
    assert [connection.status() for _ in range(4)] == [201, 201, 200, 201]
    connection.send(post(offer.replace("Connection:", "Connection: close,") + framing, body))
    assert (connection.status(), server.log) == (201, log)


def test_an_empty_chunked_body_is_not_taken_for_a_lost_one(server, connection):
    table = Table(server.http)
    table.play(0, BET)
    headers = f"{H2C}{CHUNKED[0]}Authorization: Bearer {table.tokens[0]}\r\n"
    connection.send(post(headers, "0\r\n\r\n", f"{table.path}/take-back"))
    assert connection.status() == 200


@pytest.mark.parametrize(
    ("following", "status"),
    [
        ("GET / HTTP/1.1\r\nCookie: " + "a" * (2 << 20), 413),
        (post(H2C + CHUNKED[0], "zz\r\n"), 400),
    ],
    ids=["long headers", "bad chunk"],
)
def test_a_bad_request_is_still_refused_after_an_offer(connection, following, status):
    connection.send(post(H2C + SIZED[0], NEW))
    assert connection.status() == 201
    connection.send(following)
    assert connection.status() == status


def test_a_websocket_is_still_taken_after_an_offer(server, connection):
    table = Table(server.http)
    connection.send(post(H2C + SIZED[0], NEW))
    assert connection.status() == 201
    connection.send(
        f"GET {table.path}/live HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\n"
        f"Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n"
    )
    assert connection.status() == 101
