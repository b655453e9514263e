"""An app on plain uvicorn, whose parser drops the body of a request that offers an upgrade."""

import socket
import threading
from http.client import HTTPResponse

import httpx2
import pytest
import uvicorn

from tests.server.clients import BET, Table
from turnfold.server import create_app


@pytest.fixture
def address(store):
    config = uvicorn.Config(create_app(store), http="httptools", ws="none", log_config=None)
    server = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield listener.getsockname()
        server.should_exit = True
        thread.join()


def test_a_body_that_was_lost_is_not_taken_for_an_empty_one(address):
    def take_back(rest):
        with socket.create_connection(address, timeout=20) as connection:
            connection.sendall(
                f"POST {table.path}/take-back HTTP/1.1\r\nHost: localhost\r\n"
                f"Authorization: Bearer {table.tokens[0]}\r\n"
                f"Connection: Upgrade\r\nUpgrade: h2c\r\n{rest}".encode()
            )
            with HTTPResponse(connection) as answer:
                answer.begin()
                return answer.status

    url = f"http://127.0.0.1:{address[1]}"
    with httpx2.Client(base_url=url, trust_env=False, verify=False) as http:
        table = Table(http)
        table.play(0, BET)
    refusals = 400, 409  # It is 409 from a uvicorn that keeps the body.
    assert take_back('Content-Length: 15\r\n\r\n{"revision":99}') in refusals
    assert (
        take_back('Transfer-Encoding: chunked\r\n\r\nf\r\n{"revision":99}\r\n0\r\n\r\n') in refusals
    )
    assert take_back("Content-Length: 0\r\n\r\n") == 200
