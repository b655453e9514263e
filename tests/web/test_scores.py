"""Every score, and who acts, on the tabletop games' boards, whatever the players are called."""

import pytest

import turnfold
from tests.web.driving import played_out
from turnfold.web import replay_page

pytestmark = pytest.mark.slow

LONG = "Wolfeschlegelsteinhausenbergerdorff-Smythe3"
NAMES = [
    LONG,
    "عبد الرحمن بن خالد",
    "Maria Fernanda de los Angeles Castro y Vega",
    "Ann",
    "ليلى",
    "Flo",
]

# The most players, and their scores in a state.
GAMES = {
    "crispy-critters": (4, lambda state: state.treasure),
    "ill-tempered-squirrel": (6, lambda state: [movie.stars() for movie in state.movies]),
    "twisted-cryptids": (4, lambda state: state.myth),
}

# In the page, since a round trip for each step would be slow.
WATCH = """(steps) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const isInSight = (node) => {
    const { top, bottom, right, height } = node.getBoundingClientRect();
    return height > 0 && top >= 0 && bottom <= innerHeight && right <= innerWidth;
  };
  const inSight = (selector) => all(selector).filter(isInSight).map((node) => node.textContent);
  const slider = document.querySelector("[aria-label=Step]");
  return steps.map((step) => {
    slider.value = step;
    slider.dispatchEvent(new Event("input"));
    return {
      scores: inSight(".scoreboard strong").map((text) => parseInt(text)),
      marked: inSight(".scoreboard .acting .name"),
      panels: inSight(".seat.acting .name"),
    };
  });
}"""

FAULTS = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const faults = [];
  for (const score of all(".scoreboard strong, .myth, .treasure b, .total")) {
    const text = document.createRange();
    text.selectNodeContents(score);
    const box = text.getBoundingClientRect(), seat = score.closest("li, .seat");
    const name = seat.querySelector(".name").getBoundingClientRect();
    const lines = box.height / parseFloat(getComputedStyle(score).fontSize);
    if (lines > 1.8) faults.push(`${score.textContent} is broken`);
    if (box.right > seat.getBoundingClientRect().right) faults.push(`${score.textContent} spills`);
    if (box.left < name.right && box.top < name.bottom - 4)
      faults.push(`${score.textContent} is not after its name`);
  }
  for (const score of all(".scores strong"))
    if (score.offsetHeight > 30) faults.push(`${score.textContent} is broken in the verdict`);
  for (const name of all(".board .name")) {
    const isCut = name.scrollWidth > name.clientWidth;
    if (name.offsetHeight > 30) faults.push(`${name.title} is broken`);
    if (isCut && name.clientWidth < 40) faults.push(`${name.title} is cut too short`);
  }
  return faults;
}"""


@pytest.fixture(scope="module", params=GAMES)
def replay(request, tmp_path_factory):
    players, scores_in = GAMES[request.param]
    match = played_out(request.param, NAMES[:players])
    assert players == max(match.game.players)
    page = tmp_path_factory.mktemp("scores") / "replay.html"
    page.write_text(replay_page(match, turnfold.HOST), "utf-8")
    return match, scores_in, page.as_uri()


@pytest.fixture
def page(visit, replay):
    page = visit(replay[-1]).page
    page.wait_for_selector(".scoreboard")
    before = page.viewport_size
    yield page
    page.set_viewport_size(before)


def test_every_score_and_whoever_acts_are_in_sight_at_every_step(replay, page):
    match, scores_in, _ = replay
    page.set_viewport_size({"width": 1280, "height": 800})
    for step, seen in enumerate(page.evaluate(WATCH, list(range(len(match.steps))))):
        then = match.at(step)
        assert seen["scores"] == list(scores_in(then.state)), step
        acting = {NAMES[seat] for seat in then.to_act}
        for shown in (seen["marked"], seen["panels"]):
            assert set(shown) <= acting and bool(shown) == bool(acting), step


def test_a_long_name_or_an_arabic_one_leaves_each_score_whole_and_after_it(replay, page):
    last = len(replay[0].steps) - 1
    for width, height in [(1280, 800), (390, 720), (720, 390)]:
        page.set_viewport_size({"width": width, "height": height})
        for step in (last // 2, last):
            page.evaluate(WATCH, [step])
            assert page.evaluate(FAULTS) == [], (width, step)
            assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_spectator_is_told_no_stars_of_a_card_that_is_face_down(site, visit):
    table = site.start("ill-tempered-squirrel", 3)
    seat = table.play_until("put")
    put = table.status(seat)["legal"][0]["action"]
    table.play(seat, put)
    watcher = visit(table.watch)
    watcher.sees("Waiting for")
    scores = watcher.page.locator(".scoreboard strong").all_text_contents()
    assert scores == ["? ★" if movie == put["movie"] else "0 ★" for movie in range(3)]
