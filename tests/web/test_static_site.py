"""Sites that `turnfold site` wrote, in a browser that can reach nothing but their own files."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

import turnfold
from tests.tools import require
from tests.web.driving import PHONE, Person
from tests.web.test_guide import serving_files
from tests.web.test_studies import study_a_thrown_game
from turnfold.site.contents import PYODIDE_URL

pytestmark = pytest.mark.slow

WIDE = '''
from attrs import frozen
from turnfold import Action, Open, between
from turnfold.examples.pig import Pig, Rolled, TurnEnded

@frozen
class Guess(Action):
    number: Open[int]

class Wide(Pig):
    """Its draws and its blank pass 32 bits."""

    name = "wide"

    def legal(self, table, seat):
        return [Guess(between(0, 2**40))]

    def decide(self, table, seat, action, rng):
        yield Rolled(seat, rng.roll(2**32, "die"))
        yield Rolled(seat, rng.choice(range(2**33, 0, -3), "die"))
        yield TurnEnded(seat, banked=10)
'''

# As in Chromium, the error has no message.
FULL_AFTER_ONE_WRITE = """() => {
  const { put } = IDBObjectStore.prototype;
  globalThis.room = 1;
  IDBObjectStore.prototype.put = function (value, key) {
    if (key === "data" && globalThis.room-- <= 0) throw new DOMException("", "QuotaExceededError");
    return put.call(this, value, key);
  };
}"""


@pytest.fixture
def pyodide():
    return Path(require("esbuild")).parents[1] / "pyodide"


@pytest.fixture
def opened(browser, tmp_path, pyodide):
    @contextmanager
    def open_site(game, bundled=True, **device):
        flags = ["--out", "host/games/one", *(["--pyodide", pyodide] if bundled else [])]
        subprocess.run(
            [sys.executable, "-m", "turnfold", "site", game, *flags], cwd=tmp_path, check=True
        )
        outside = []

        def cut_off(route):
            url = route.request.url
            if not bundled and url.startswith(PYODIDE_URL):  # npm's copy stands in for the CDN.
                headers = {"access-control-allow-origin": "*"}
                return route.fulfill(path=pyodide / url.removeprefix(PYODIDE_URL), headers=headers)
            outside.append(url)
            return route.abort()

        with serving_files(tmp_path / "host") as origin, browser.new_context(**device) as context:
            context.route(lambda url: not url.startswith(f"{origin}/"), cut_off)
            person = Person(context)
            context.set_default_timeout(60_000)
            person.page.goto(f"{origin}/games/one/")
            yield person
        assert outside == [] and person.errors == []

    return open_site


def start(person, **kinds):
    for seat, (name, kind) in enumerate(kinds.items(), 1):
        person.page.get_by_label(f"Name of player {seat}").fill(name)
        person.page.get_by_label(f"Player {seat} is").select_option(kind)
    person.button("Start the match").click()


def choose(person):
    """The table ignores a second tap that comes at once."""
    person.page.wait_for_timeout(450)
    revision = person.page.locator(".prompt").get_attribute("data-revision")
    person.page.locator("button.choice").first.click()
    person.page.wait_for_selector(f'.prompt:not([data-revision="{revision}"], [aria-busy])')


def assert_cpython_saves_the_same(person, game=None):
    with person.page.expect_download() as saving:
        person.button("Download").click()
    data = saving.value.path().read_bytes()
    saved = turnfold.loads(data, game=game)
    again = turnfold.new(saved.game, saved.players, seed=saved.seed, metadata=saved.header.metadata)
    for step in saved.steps.between(1):
        if step.action:
            again.play(step.seat, step.action)
        else:
            again.end(step.result.reason, step.result.winners, scores=step.result.scores)
    assert len(again.steps) > 2 and turnfold.dumps(again) == data


def assert_play_goes_on_after_the_storage_fails(person):
    origin = person.page.evaluate("location.origin")
    clearing = {"origin": origin, "storageTypes": "indexeddb"}
    person.page.context.new_cdp_session(person.page).send("Storage.clearDataForOrigin", clearing)
    worker = person.page.workers[0]
    worker.evaluate(FULL_AFTER_ONE_WRITE)
    start(person, One="random", Two="random")
    person.sees("could not save this: its storage is full.", ".alert")
    worker.evaluate("globalThis.room = Infinity")
    person.button("Try again").click()
    person.page.wait_for_selector('.prompt:not([data-revision="0"])')


def test_an_installed_game_is_played_against_a_bot_through_a_reload(opened):
    with opened("crispy-critters") as ann:
        start(ann, Ann="person", Bot="ismcts")
        for _ in range(4):
            assert ann.is_asked()
            choose(ann)
        assert ann.is_asked()
        story = ann.story()
        ann.page.reload()
        assert ann.is_asked() and ann.story() == story
        ann.sees("The Dragon's Mouth", ".board")
        assert not ann.link("Seats").is_visible()

        ann.button("Resign").click()
        ann.page.locator("dialog").get_by_role("button", name="Resign").click()
        ann.sees("Bot wins", ".verdict")
        assert_cpython_saves_the_same(ann)
        ann.button("Rematch").click()
        ann.page.locator(".question").wait_for()
        ann.link("New match").click()
        ann.sees("Won by Bot", ".matches")
        ann.sees("Your turn", ".matches")
        assert_play_goes_on_after_the_storage_fails(ann)


def test_two_people_share_a_phone_at_an_example(opened):
    def is_covered_for(name):
        both.button(f"I am {name}").wait_for()
        return not both.page.locator("#app").is_visible()

    def seat_shown():
        return both.page.evaluate(
            """async () => {
              const { getTable } = await import("./static/client.js");
              const id = new URLSearchParams(location.hash.slice(1)).get("match");
              return (await getTable({ id })).seat;
            }"""
        )

    with opened("tic-tac-toe", bundled=False, **PHONE) as both:
        start(both, Ann="person", Bo="person")
        assert is_covered_for("Ann") and seat_shown() is None
        both.button("I am Ann").click()
        assert both.is_asked() and seat_shown() == 0
        choose(both)
        both.sees("Bo is next", ".hand-over")
        assert both.fits_the_screen()
        both.button("Pass the screen").click()
        assert is_covered_for("Bo") and seat_shown() is None
        both.button("I am Bo").click()
        assert both.is_asked() and seat_shown() == 1

        # A new tab knows nothing of who has the screen, and the first hears of its move.
        other = Person(both.page.context)
        both.page.context.set_default_timeout(60_000)
        other.page.goto(both.page.url)
        other.button("I am Bo").click()
        assert other.is_asked()
        choose(other)
        both.sees("Ann is next", ".hand-over")


def test_bots_play_a_module_whose_numbers_pass_32_bits(opened, tmp_path, monkeypatch):
    (tmp_path / "wide_game.py").write_text(WIDE)
    monkeypatch.syspath_prepend(tmp_path)
    with opened("wide_game:Wide") as watcher:
        start(watcher, One="random", Two="ismcts")
        watcher.sees("One wins", ".verdict")
        assert_cpython_saves_the_same(watcher, __import__("wide_game").Wide)


def test_a_file_is_studied_with_no_server(opened):
    with opened("tic-tac-toe") as person:
        _, study = study_a_thrown_game(person)
        person.page.wait_for_url(f"**step={len(study.lines[1].match.steps) - 1}*")
        person.page.reload()
        person.sees("2. Bo", ".to-line[aria-current]")
