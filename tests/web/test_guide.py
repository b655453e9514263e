"""The front ends and the renderer of docs/guides/front-ends.md, run as they are printed."""

import importlib.util
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import turnfold
from tests.test_docs import ROOT, blocks_of
from tests.web.driving import Site
from turnfold.web import renderer_source

pytestmark = pytest.mark.slow


def example(opening):
    blocks = blocks_of(ROOT / "docs/guides/front-ends.md")
    (text,) = [text for _, _, text in blocks if text.startswith(opening)]
    return text


def test_the_python_front_end_plays_a_whole_match(tmp_path):
    done = subprocess.run(
        [sys.executable, "-c", example("# file: critters.py")],
        input="nonsense\n1\nu\n" + "1\n" * 500,
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=True,
    )
    match = turnfold.load(tmp_path / "critters.turnfold")
    assert done.stdout.splitlines()[-1].strip() == match.narrate(match.steps[-1], 0)[-1]
    assert match.result and "Hand: ? ? ?" in done.stdout


@contextmanager
def serving_files(folder):
    (folder / "favicon.ico").touch()
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as files:
        threading.Thread(target=files.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{files.server_port}"
        finally:
            files.shutdown()


def play_to_the_end(page):
    """Presses the first button whenever the story has moved on."""
    page.wait_for_function(
        """() => {
          const story = [...document.querySelectorAll("pre")].at(-1)?.textContent ?? "";
          const button = document.querySelector("button:enabled");
          if (button && story !== window.told) button.click(), (window.told = story);
          return story.includes("Final scores");
        }""",
        polling=10,
    )


def test_the_http_front_end_plays_from_another_origin_through_a_restart(visit, tmp_path):
    source, store = example("<!doctype html>"), f"sqlite:///{tmp_path}/m.db"
    assert len(source.splitlines()) <= 40
    with serving_files(tmp_path) as origin:
        with Site(store, allow_origins=[origin]) as site:
            (tmp_path / "index.html").write_text(source.replace("http://127.0.0.1:8000/", site.url))
            person = visit(origin)
            person.page.get_by_role("button").first.click()
            person.page.reload()
            person.sees("Treasure | Party")
        person.sees("reconnecting")
        with Site(store, site.port, allow_origins=[origin]):
            play_to_the_end(person.page)
            person.leave()
    with turnfold.open_store(store) as matches:
        assert [each.status for each in matches.list()] == ["finished"]
    person.errors[:] = [each for each in person.errors if "WebSocket connection" not in each]


@pytest.fixture
def poker(tmp_path, monkeypatch):
    """The guide's game, in a folder that has no renderer yet."""
    (tmp_path / "poker.py").write_text(example("# file: poker.py"))
    spec = importlib.util.spec_from_file_location("poker", tmp_path / "poker.py")
    monkeypatch.setitem(sys.modules, "poker", importlib.util.module_from_spec(spec))
    spec.loader.exec_module(sys.modules["poker"])
    return sys.modules["poker"].Poker


def test_a_game_brings_its_own_renderer(poker, visit, tmp_path):
    (tmp_path / "poker.js").write_text(example("// poker.js"))
    (tmp_path / "poker.css").write_text(".panel, .prompt { order: 7; }")
    with Site(games=[poker]) as site:
        ann = visit(site.start("poker", 2).links[0])
        ann.sees("Bet or check?")
        # Found and read in one turn of the page, since the first push draws the table again.
        order = "(nodes) => nodes.map((node) => getComputedStyle(node).order)"
        assert ann.button("Pot: 2").evaluate_all(order) == ["7"]
        assert ann.page.locator(".prompt").evaluate_all(order) == ["0"]
        ann.button("Pot: 2").click()
        ann.sees("Pot: 3")
        ann.leave()


@pytest.mark.parametrize("source", ["export default () => missing;", "this is no script"])
def test_a_faulty_renderer_gives_way_to_the_generic_table(poker, visit, tmp_path, source):
    (tmp_path / "poker.js").write_text(source)
    with Site(games=[poker]) as site:
        ann = visit(site.start("poker", 2).links[0])
        ann.button("Bet").click()
        ann.sees("bet", ".generic")
        assert ann.page.locator(".generic .seat .card").count() == 2
        ann.leave()
    assert ann.errors
    ann.errors.clear()


def test_a_missing_renderer_is_named(poker):
    with pytest.raises(turnfold.SetupError, match=r"poker\.js, cannot be read"):
        renderer_source(poker())
