"""Each of the larger examples is played on a phone against `ismcts`, and then replayed."""

import logging
import math

import pytest

import turnfold
from tests.examples.catalog import EVERY_EXAMPLE
from tests.sizes import size
from tests.web.driving import narration
from turnfold.bots import get
from turnfold.server.bot_processes import BotProcesses

pytestmark = pytest.mark.slow

# The players, words on its table, and moves that the page must have made.
GAMES = {
    "deck-builder": (2, "Play a card: Ann", {"buy"}),
    "holdem": (2, "Pot: 150", {"raise_to"}),
    "hearts": (4, "(points: 0)", {"pass", "play"}),
    "clues": (2, "Mistakes: 0", {"tell"}),
    "fleets": (2, "Ann's sea", {"anchor", "fire"}),
}

# In the page, since a round trip for each click is slow. A form is sent as soon as it is filled in.
PLAY_ON = """async (mostMoves) => {
  const all = (selector) => [...document.querySelectorAll(`.prompt${selector}`)];
  const deadline = Date.now() + 300_000; // Playwright would wait for ever.
  let moves = 0, widest = 0;
  while (all(" .verdict").length === 0 && moves < mostMoves) {
    if (Date.now() > deadline) throw new Error(`stuck at ${all("")[0].textContent}`);
    await new Promise((resolve) => setTimeout(resolve, 15));
    if (all("[aria-busy]").length > 0) continue;
    for (const item of all(" .item")) if (all(" .form .primary")[0].disabled) item.click();
    const move = all(" :is(.choice, .form .primary)").at(-1 - (moves % 3 === 2));
    (move ?? all(" :is(.choice, .form .primary)")[0])?.click();
    moves += all("[aria-busy]").length;
    widest = Math.max(widest, document.documentElement.scrollWidth);
  }
  return widest;
}"""


@pytest.mark.parametrize("name", GAMES)
def test_an_example_is_played_on_a_phone_against_ismcts(site, visit, name, monkeypatch, caplog):
    players, words, made = GAMES[name]
    searched = []

    def choose(_, bot, observation):
        searched.append(bot)
        return get(bot, seed=1, budget=2).choose(observation)

    monkeypatch.setattr(BotProcesses, "choose", choose)
    table = site.start(name, ["Ann", "Bo", "Cy", "Di"][:players], bots=[*range(1, players)])
    person = visit(table.links[0], phone=True)
    person.sees(words, ".board")
    page = person.page
    assert page.evaluate(PLAY_ON, size(8, full=math.inf)) == page.viewport_size["width"]
    assert made <= person.moves
    if person.is_asked():  # The rest is played around the page, which is slow to draw.
        person.leave()
        table.play_to_the_end(0)
        page.goto(table.links[0])
        assert not person.is_asked()

    match = person.download(next(game for game in EVERY_EXAMPLE if game.name == name))
    turnfold.verify(match)
    assert set(searched) == {"ismcts"}
    assert [each.message for each in caplog.records if each.levelno >= logging.WARNING] == []

    person.link("Watch the replay").click()
    person.button("Last step").click()
    person.sees("win", ".timeline .verdict")
    assert person.story() == narration(match, turnfold.HOST)
    assert person.fits_the_screen()
