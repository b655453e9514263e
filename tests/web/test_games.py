"""Each game is played against bots by clicking its pieces, and then replayed."""

import math
import random

import pytest

import turnfold
from tests.sizes import size
from tests.web.driving import narration

pytestmark = pytest.mark.slow

# The players, what its table shows, and the moves that every match makes by clicking pieces.
GAMES = {
    "crispy-critters": (4, {".party": 4, ".fan": 3, ".mouth": 1}, {"play"}),
    "ill-tempered-squirrel": (3, {".strip": 3, ".strip .gap": 24, ".hand .up": 6}, {"play"}),
    "twisted-cryptids": (
        2,
        {".site": 6, ".site.closed": 1, ".site .humans": 10},
        {"keep_trait", "stack_sighting", "place_spot"},
    ),
    "kuhn-poker": (2, {".generic .card": 2, ".generic .face-down": 1}, set()),
}

# In the page, since a round trip for each of these hundreds of clicks would take minutes.
PLAY_ON = """async (mostClicks) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const deadline = Date.now() + 300_000; // Playwright would wait for ever.
  let clicks = 0, widest = 0;
  document.body.style.visibility = "hidden"; // It is still laid out, but painting is slow.
  while (all(".verdict").length === 0 && clicks < mostClicks) {
    if (Date.now() > deadline) throw new Error(`stuck at ${all(".desk")[0].textContent}`);
    await new Promise((resolve) => setTimeout(resolve, 15));
    if (all(".prompt[aria-busy]").length > 0) continue;
    const choices = all(".choice"), pieces = all(".offered");
    const things = pieces.length > 0 && clicks % 4 ? pieces : choices;
    things[(clicks * 7) % things.length]?.click();
    clicks += things.length > 0;
    widest = Math.max(widest, document.documentElement.scrollWidth);
  }
  document.body.style.visibility = "";
  return widest;
}"""


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_played_on_a_phone_and_replayed(site, visit, game):
    players, pieces, clicked = GAMES[game]
    table = site.start(game, players, bots=dict.fromkeys(range(1, players), "random"))
    person, pick = visit(table.links[0], phone=True), random.Random(1).randrange
    page = person.page
    assert person.is_asked()
    assert {selector: page.locator(selector).count() for selector in pieces} == pieces

    while person.is_asked() and clicked - person.moves:
        if not person.press(".offered", pick):
            assert page.locator(".picked").count() > 0
            person.press(".choice", pick)
    assert clicked <= person.moves
    assert page.evaluate(PLAY_ON, size(12, full=math.inf)) == page.viewport_size["width"]
    if person.is_asked():  # The rest is played around the page, which is slow to draw.
        person.leave()
        table.play_to_the_end(0)
        page.goto(table.links[0])
        assert not person.is_asked()

    match = person.download()
    turnfold.verify(match)
    assert page.locator(".scores strong").all_text_contents() == list(map(str, match.result.scores))

    person.link("Watch the replay").click()
    last = len(match.steps) - 1
    person.sees(f"Step 0 of {last}")
    person.button("Last step").click()
    person.sees("win", ".timeline .verdict")
    assert person.story() == narration(match, turnfold.HOST)
    assert person.fits_the_screen()
