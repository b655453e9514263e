import pytest

from tests.examples.catalog import EXAMPLES
from tests.tools import require
from tests.web.driving import PHONE, Person, Site

FLAGS = ["--disable-gpu", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    """Not for the session: Playwright keeps an event loop running, which other tests would meet."""
    path = require("chromium")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture(scope="module")
def site(browser):
    with Site(games=EXAMPLES) as running:
        yield running


@pytest.fixture
def visit(browser):
    """Opens an address as a new person. No page may log an error unless its test takes it."""
    people = []

    def open_page(address, phone=False, **options):
        people.append(Person(browser.new_context(**(PHONE if phone else {}), **options)))
        people[-1].page.goto(address)
        return people[-1]

    yield open_page
    for person in people:
        person.page.context.close()
    assert [error for person in people for error in person.errors] == []
