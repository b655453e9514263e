"""The guide's site, started by its one command, and used in a browser."""

import ast
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import turnfold
from tests.browsers import chromium
from tests.server.test_seats import url  # noqa: F401
from tests.waiting import until

GUIDE = (Path(__file__).parents[2] / "docs/guides/site.md").read_text("utf-8")
SOURCE = re.search(r"(?s)```python\n(.*?)```", GUIDE)[1]
BO = "<i>Bø</i>"


def test_it_has_at_most_100_lines_and_only_public_names():
    assert len(SOURCE.splitlines()) <= 100
    assert set(re.findall(r"\bturnfold\.(\w+)", SOURCE)) <= {*turnfold.__all__, "server"}
    attributes = [it.attr for it in ast.walk(ast.parse(SOURCE)) if isinstance(it, ast.Attribute)]
    assert not [name for name in attributes if name.startswith("_")]


@pytest.fixture
def site(stack, tmp_path, url):  # noqa: F811
    (tmp_path / "club.py").write_text(SOURCE, "utf-8")

    def start(seconds):
        command = [sys.executable, "-m", *re.search(r"(?m)^uvicorn .*", GUIDE)[0].split()]
        process = subprocess.Popen(
            [*command, "--port", "0", "--no-access-log"],
            cwd=tmp_path,
            env={**os.environ, "STORE": url, "TURN_SECONDS": str(seconds)},
            stderr=subprocess.PIPE,
            text=True,
        )
        stack.enter_context(process)
        stack.callback(process.kill)
        found = (re.search(r"http://127\.0\.0\.1:\d+", line) for line in process.stderr)
        return next(filter(None, found))[0]

    return start


@pytest.mark.browser
def test_two_members_play_and_one_runs_out_of_time(site, stack):
    one, two, browser = site(3600), site(0.3), stack.enter_context(chromium())

    def member(name, address=one):
        page = browser.new_context().new_page()
        page.set_default_timeout(60_000)
        page.goto(address)
        page.get_by_label("Name").fill(name)
        page.get_by_role("button", name="Log in").click()
        return page

    def invitation(address):
        ann.goto(address)
        ann.get_by_label("Name").fill(BO)
        ann.get_by_role("button", name="Invite this friend").click()
        return ann.get_by_text("Send this").inner_text().split()[-1]

    def home(page):
        page.goto(one)
        return page.inner_text("body")

    def waits_for(page):
        return f"Ann v {BO} You were asked" in home(page).partition("Your matches")[0]

    ann = member("Ann")
    link = invitation(one)
    bo, cy = member(BO, link), member("Cy", link)
    for page, words in [(bo, "Treasure"), (cy, "this invitation has been used")]:
        page.get_by_role("button", name="Join").click()
        page.get_by_text(words).first.wait_for()

    first = until(lambda: next(filter(waits_for, (ann, bo)), None))
    first.get_by_role("link").first.click()
    api = f"{two}/play/api/matches/{link.split('/')[-2]}"
    until(lambda: first.title().startswith("Your move"))
    while legal := first.request.get(api).json()["legal"]:
        assert first.request.post(f"{api}/actions", data={"action": legal[0]["action"]}).ok
    until(lambda: waits_for(bo if first is ann else ann))
    assert not waits_for(first)

    bo.goto(invitation(two))
    bo.get_by_role("button", name="Join").click()
    page = until(lambda: "ran out of time" in (text := home(bo)) and text)
    loser = re.search(r"It is over: (.*) ran out of time", page)[1]
    assert page.partition("Wins")[2].split() == [*{"Ann", BO} - {loser}, "1", loser, "0"]
