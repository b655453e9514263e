"""Watching a replay: loading, stepping, playing, the address, and the layout on a phone."""

import re
from functools import cache

import pytest

import turnfold
from tests.web.driving import Site, narration, played_out
from turnfold.examples.auction import Auction
from turnfold.web import replay_page

pytestmark = pytest.mark.slow

ALI, SARA = "علي", "سارة"
NAMES = [ALI, SARA, "Wolfeschlegelsteinhausenbergerdorff Hubert", "Di"]

# Presses Play, and runs its timers by hand until the page has this text. Gives their delays.
PLAY_UNTIL = """([selector, text]) => {
  const [real, waiting, delays] = [window.setTimeout, [], []];
  window.setTimeout = (callback, delay) => {
    if (callback.name !== "playOn") return real(callback, delay);
    delays.push(delay);
    return -waiting.push(callback);
  };
  const toggle = document.querySelector(".transport .primary");
  toggle.click();
  while (!document.querySelector(selector).textContent.includes(text)) waiting.shift()();
  if (toggle.textContent === "Pause") toggle.click();
  window.setTimeout = real;
  return delays;
}"""

LEFT_EDGES = """(node, words) => words.map((word) => {
  const texts = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
  while (texts.nextNode() && !texts.currentNode.data.includes(word));
  const [range, at] = [new Range(), texts.currentNode.data.indexOf(word)];
  range.setStart(texts.currentNode, at);
  range.setEnd(texts.currentNode, at + word.length);
  return range.getBoundingClientRect().left;
})"""

WITH_A_PANEL = """async (id) => {
  const { showReplay } = await import("./static/replay.js");
  const { getLog } = await import("./static/client.js");
  const steps = await getLog({ id, seat: "all", views: true, captions: true });
  Object.assign(window, { loads: [], heard: [] });
  const root = document.body.appendChild(document.createElement("div"));
  document.getElementById("app").hidden = true;
  window.replay = await showReplay(root, {
    players: ["Ann", "Bo"],
    viewers: ["all"],
    load: ({ line }) => (loads.push(line ?? null), line ? steps.slice(0, 2) : steps),
    panel: document.createElement("textarea"),
    onPlace: (place) => heard.push(place),
  });
}"""


@cache
def cryptids():
    return played_out("twisted-cryptids", NAMES)


def step_that_tells(words):
    """The first in which someone also scores."""
    told = (" ".join(cryptids().narrate(step)) for step in cryptids().steps)
    return next(at for at, text in enumerate(told) if re.search(f"{words}.*Myth.*Night", text))


@pytest.fixture(scope="module")
def offline(tmp_path_factory):
    page = tmp_path_factory.mktemp("watching") / "replay.html"
    page.write_text(replay_page(cryptids(), turnfold.HOST), "utf-8")
    return page.as_uri()


@pytest.fixture(scope="module")
def served(browser):
    with Site(games=["kuhn-poker"]) as site:
        table = site.start("kuhn-poker", ["Ann", "Bo"])
        for seat, move in [(0, "pass"), (1, "bet"), (0, "pass")]:
            table.play(seat, {"type": move})
        yield table


def picked(person, label):
    return person.page.get_by_label(label, exact=True).locator("option:checked").text_content()


def has_address(person, ending):
    person.page.wait_for_function("(ending) => location.hash.endsWith(ending)", arg=ending)


def test_no_table_is_shown_under_another_viewers_name(served, visit):
    person = visit(f"{served.watch}&screen=replay&viewer=1")
    page, held = person.page, []
    person.sees("Step 0 of")
    as_bo = page.locator(".board").inner_text()
    page.route("**/log?*", lambda route: held.append(route))
    try:
        with page.expect_request("**/log?*"):
            page.get_by_label("Seen as").select_option(label="Ann")
        person.sees("Loading", "[role=status]")
        assert page.locator(".board").inner_text() == page.locator(".story").inner_text() == ""
        held[0].abort()
        person.sees("cannot be reached", ".alert")
    finally:
        page.unroute("**/log?*")
    assert (picked(person, "Seen as"), page.locator(".board").inner_text()) == ("Bo", as_bo)
    person.button("Next step").click()
    has_address(person, "step=1&viewer=1")
    assert picked(person, "Seen as") == "Bo"
    page.get_by_label("Seen as").select_option(label="Ann")
    has_address(person, "step=1&viewer=0")
    person.errors[:] = [error for error in person.errors if "ERR_FAILED" not in error]


@pytest.mark.parametrize("is_served", [True, False])
def test_the_address_keeps_the_place(served, offline, visit, is_served):
    start = f"{served.watch}&screen=replay&" if is_served else f"{offline}#"
    person = visit(f"{start}other=kept&step=1&viewer=spectator", offline=not is_served)
    page = person.page
    person.sees("Step 1 of")
    page.evaluate("document.querySelector('.board').id = 'first'")
    person.button("Next step").click()
    person.button("Next step").click()
    page.get_by_label("Seen as").select_option("1")
    has_address(person, "other=kept&step=3&viewer=1")
    page.locator(".story li", has=person.button("Go to step 2")).locator("p").first.click()
    has_address(person, "step=2&viewer=1")
    page.go_back()
    person.sees("Step 3 of")
    page.go_back()
    page.wait_for_function("document.querySelector('select').value === 'spectator'")
    assert page.locator("#first").count() == 1
    page.reload()
    person.sees("Step 3 of")
    assert picked(person, "Seen as") == "A spectator"
    page.goto(f"{start}step=-4&viewer=9&event=x")
    has_address(person, "step=0&viewer=all")


def test_a_phone_stops_on_the_encounter_and_its_buttons_stay_put(offline, visit):
    dusk = step_that_tells("The Encounter")
    person = visit(f"{offline}#step={dusk - 1}", phone=True, offline=True)
    page, size = person.page, person.page.viewport_size
    while "Dusk" not in picked(person, "Go to"):
        person.button("Next step").click()
    has_address(person, "viewer=all")
    page.wait_for_function("location.hash.includes('event=')")
    caption = page.locator(".latest")
    assert re.fullmatch("Dusk falls. The Encounter.*Myth.*", caption.text_content())
    assert "Night falls." not in person.story()[-3:]
    assert caption.evaluate("(it) => it.scrollHeight <= it.clientHeight")
    try:
        for width, height in [(390, 720), (720, 390)]:
            page.set_viewport_size({"width": width, "height": height})
            box, desk = person.button("Next step").bounding_box(), page.locator(".desk")
            for key in ["ArrowRight", "ArrowRight", "End", "Home", "ArrowRight"]:
                page.keyboard.press(key)
                assert person.button("Next step").bounding_box() == box
                page.evaluate("scrollTo(0, 1e6)")
            covered = desk.bounding_box()
            assert covered["width"] * covered["height"] < width * height / 3
            assert person.fits_the_screen()
    finally:
        page.set_viewport_size(size)


def test_play_tells_what_the_table_shows_at_the_speed_that_is_picked(offline, visit):
    match, person = cryptids(), visit(offline, offline=True)
    page, dusk = person.page, step_that_tells("The Encounter")
    page.get_by_label("Go to", exact=True).select_option(label="Round 1 of 5, Dawn")
    assert "Round 1 dawns." in person.story()

    def play_to_dusk(speed):
        page.get_by_label("Step", exact=True).fill(str(dusk - 1))
        page.get_by_label("Speed").select_option(label=f"{speed}\N{MULTIPLICATION SIGN}")
        return page.evaluate(PLAY_UNTIL, [".latest", "Dusk falls"])

    assert play_to_dusk(1)[-1] == 4 * play_to_dusk(4)[-1]
    assert person.story()[-1] == "Dusk falls." and "Dusk" in picked(person, "Go to")

    page.get_by_label("Step", exact=True).fill(str(len(match.steps) - 2))
    page.evaluate(PLAY_UNTIL, [".story", "Final scores"])
    assert page.locator(".verdict").count() == 1
    assert "wins" in page.locator(".board").text_content()
    assert person.story() == narration(match, turnfold.HOST)

    scores = page.locator(".story p", has_text="Final scores")
    scores.evaluate("(it) => (it.style.whiteSpace = 'nowrap')")
    edges = scores.evaluate(LEFT_EDGES, [ALI, f", {match.result.scores[1]} for", SARA])
    assert edges == sorted(edges)
    heights = {it.bounding_box()["height"] for it in page.locator(".scores strong").all()}
    assert len(heights) == 1


def test_every_seat_that_is_to_act_is_marked(visit, tmp_path):
    match = turnfold.new(Auction, ["Ann", "Bo", "Cy"], seed=1)
    match.play(1, match.legal(1)[0])
    (tmp_path / "replay.html").write_text(replay_page(match, 0), "utf-8")
    person = visit((tmp_path / "replay.html").as_uri(), offline=True)
    person.sees("Step 0 of")
    assert person.page.locator(".acting .name").all_text_contents() == ["Ann", "Bo", "Cy"]
    person.button("Last step").click()
    assert person.page.locator(".acting .name").all_text_contents() == ["Ann", "Cy"]


def test_a_caller_adds_a_panel_and_more_to_the_place(served, visit):
    person = visit(f"{served.watch}&screen=seats")
    page = person.page
    person.sees("Ann")
    page.evaluate(WITH_A_PANEL, served.id)
    page.evaluate("replay.go({ line: 2, step: 3 })")
    has_address(person, "line=2&step=1&viewer=all")
    page.locator(".extra textarea").press_sequentially("a b")
    assert page.locator(".extra textarea").input_value() == "a b"
    page.evaluate("replay.reload()")
    page.evaluate("replay.go({ line: null, step: 3 })")
    assert page.evaluate("loads") == [None, 2, 2, None]
    on_line = {"line": 2, "step": 1, "viewer": "all"}
    ends = [{"step": step, "viewer": "all"} for step in (0, 3)]
    assert page.evaluate("heard") == [ends[0], on_line, on_line, ends[1]]
