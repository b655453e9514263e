from functools import cache, partial

import pytest

import turnfold
import turnfold.bots
from tests.browsers import chromium
from tests.examples.catalog import EVERY_EXAMPLE
from tests.stores.bazaar import Bazaar
from tests.web.driving import PHONE, Person, Site
from turnfold.server import lobby


@pytest.fixture(autouse=True)
def same_deal(monkeypatch):
    """A server draws its seeds in secret. Here every run gets the same cards and the same bots."""
    get = turnfold.bots.get
    monkeypatch.setattr(lobby, "new", partial(turnfold.new, seed=1))
    monkeypatch.setattr(turnfold.bots, "get", cache(lambda name: get(name, seed=1)))


@pytest.fixture(scope="package")
def browser():
    """Not for the session: Playwright keeps an event loop running, which other tests would meet."""
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def site(browser):
    with Site(games=[*EVERY_EXAMPLE, Bazaar]) as running:
        yield running


@pytest.fixture(scope="package")
def idle(browser):
    """People who are free for the next test, by whether they are on a phone. A new one is slow."""
    return {False: [], True: []}


@pytest.fixture
def visit(browser, idle):
    """Opens an address as another person. No page may log an error unless its test takes it."""
    busy = []

    def open_page(address, phone=False, offline=False):
        free = idle[phone]
        person = free.pop() if free else Person(browser.new_context(**(PHONE if phone else {})))
        busy.append((person, free))
        person.arrive(address, offline)
        return person

    yield open_page
    errors = [error for person, _ in busy for error in person.errors]
    for person, free in busy:
        person.page.evaluate("try { localStorage.clear() } catch {}")  # A token may be revoked.
        person.leave()
        free.append(person)
    assert errors == []
