"""Names and card text stay text, on the live table and in the offline file."""

import re
import tomllib
from importlib.resources import files

import pytest

from tests.sizes import size
from tests.web.driving import narration, played_out
from turnfold.web import replay_page

pytestmark = pytest.mark.slow

TAG = "<img src=x onerror=f()>"
MARKUP = f"</script>{TAG}"
NAMES = [MARKUP, "<!--<script>{data}", "W" * 60]


def cards_with_markup(game):
    """The shipped set, with markup in every name that is free to choose."""
    source = files(f"turnfold.games.{game.replace('-', '_')}") / "sets" / "standard-1.toml"
    text = source.read_text("utf-8")
    if game == "crispy-critters":
        text = re.sub(r'name = "(?=dragon|cave)', f'name = "{MARKUP}', text)
    elif game == "ill-tempered-squirrel":
        text = re.sub(r'(name|text) = "', rf'\1 = "{MARKUP}', text)
    else:  # Its names are short, and its Events name Sites.
        for number, name in enumerate(dict.fromkeys(re.findall(r'name = "(.*?)"', text))):
            text = text.replace(f'"{name}"', f'"{TAG}{number}"')
    return tomllib.loads(text)


def assert_harmless(person):
    assert person.page.locator("img, #app script").count() == 0
    assert MARKUP in person.page.locator(".seat .name").all_text_contents()
    assert person.fits_the_screen()


@pytest.mark.parametrize("game", ["crispy-critters", "ill-tempered-squirrel", "twisted-cryptids"])
def test_markup_in_names_and_cards_stays_text(site, visit, tmp_path, game):
    options = {"cards": cards_with_markup(game)}
    person = visit(site.start(game, NAMES, options=options).links[0], phone=True)
    assert person.is_asked()
    assert_harmless(person)
    if game != "crispy-critters":  # Its table shows no text from its set.
        assert TAG in person.page.locator(".offered").first.text_content()
        assert TAG in person.page.locator(".choice").first.text_content()

    whole = played_out(game, NAMES, options=options)
    match = size(whole.at(30), full=whole)
    (tmp_path / "replay.html").write_text(replay_page(match, 0), "utf-8")
    person.page.goto((tmp_path / "replay.html").as_uri())
    person.button("Last step").click()
    assert_harmless(person)
    assert person.story() == narration(match, 0)


def test_markup_stays_text_in_the_links_and_on_the_generic_table(site, visit):
    person = visit(site.url, phone=True)
    person.page.get_by_text("Kuhn Poker").click()
    person.page.get_by_label("Name of player 1").fill(MARKUP)
    person.page.get_by_label("Player 2 is").select_option("Person")
    assert person.fits_the_screen()
    person.button("Start the match").click()
    person.sees(MARKUP, ".seat-row strong")
    assert person.fits_the_screen()
    person.button("Sit here").first.click()
    assert person.is_asked()
    assert_harmless(person)
