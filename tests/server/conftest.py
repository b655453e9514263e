import os
from contextlib import ExitStack

import pytest
from starlette.testclient import TestClient

import turnfold
from tests.postgres import postgres  # noqa: F401
from tests.server.clients import Server
from tests.stores.bazaar import Bazaar
from tests.stores.tally import Tally
from turnfold.examples.auction import Auction
from turnfold.server import create_app


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def store(stack, request, tmp_path):
    path = ":memory:" if getattr(request, "param", "memory") == "memory" else tmp_path / "m.db"
    return stack.enter_context(turnfold.open_store(f"sqlite:///{path}"))


@pytest.fixture
def start(stack, store):
    """Starts an app in this process, and gives its client."""

    def start(store=store, games=(Tally, Auction, Bazaar), **settings):
        app = create_app(store, games=games, **settings)
        return stack.enter_context(TestClient(app, raise_server_exceptions=False))

    return start


@pytest.fixture
def http(start):
    return start()


@pytest.fixture
def serve(stack, tmp_path):
    """Starts the command in a process of its own."""
    return lambda *flags: Server(stack, tmp_path, os.environ, *flags)
