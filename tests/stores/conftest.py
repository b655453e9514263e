"""A test that takes `url`, or any fixture made from it, runs on both databases and a pooler."""

from contextlib import ExitStack

import pytest

import turnfold
from tests.clocks import clock  # noqa: F401
from tests.examples.catalog import EXAMPLES
from tests.postgres import postgres  # noqa: F401
from tests.stores.bazaar import Bazaar
from tests.stores.tally import Tally


@pytest.fixture(params=["sqlite", "postgresql", "pgbouncer"])
def url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/matches.db"
    if request.param == "memory":  # Only on request, since no second store can open it.
        return "sqlite:///:memory:"
    cluster = request.getfixturevalue("postgres")
    return cluster.new_pooled_url() if request.param == "pgbouncer" else cluster.new_url()


@pytest.fixture
def reopen(url):
    """Opens another store on the same database. It shares nothing else, like another process."""
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(
            turnfold.open_store(url, games=[Bazaar, Tally, *EXAMPLES], **settings)
        )


@pytest.fixture
def store(reopen):
    return reopen()


@pytest.fixture
def database(store):
    return store._queries.database


@pytest.fixture
def id(store):
    return store.add(turnfold.new(Tally, 2))
