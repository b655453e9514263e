"""A test that takes `url`, or any fixture made from it, runs on both databases."""

from contextlib import ExitStack

import pytest

import turnfold
from tests.examples.catalog import EXAMPLES
from tests.postgres import postgres  # noqa: F401
from tests.stores.tally import Tally


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/matches.db"
    return request.getfixturevalue("postgres").new_url()


@pytest.fixture
def reopen(url):
    """Opens another store on the same database. It shares nothing else, like another process."""
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(
            turnfold.open_store(url, games=[Tally, *EXAMPLES], **settings)
        )


@pytest.fixture
def store(reopen):
    return reopen()


@pytest.fixture
def id(store):
    return store.add(turnfold.new(Tally, 2))
