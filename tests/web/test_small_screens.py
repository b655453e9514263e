"""The tabletop games on a phone, upright and on its side."""

import random
from collections import Counter

import pytest

from tests.web.driving import PHONE

pytestmark = pytest.mark.slow

UPRIGHT, SIDEWAYS = {"width": 390, "height": 720}, {"width": 720, "height": 390}

COVERED_CARDS = """() => {
  const desk = document.querySelector(".desk").getBoundingClientRect();
  const cards = [...document.querySelectorAll(".open .face")];
  const isCovered = (box) => box.bottom > desk.top && box.right > desk.left;
  return [cards.length, cards.filter((card) => isCovered(card.getBoundingClientRect())).length];
}"""

CHOICES_OUT_OF_REACH = """() => [...document.querySelectorAll(".choice")].filter((choice) => {
  choice.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = choice.getBoundingClientRect();
  return !choice.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}).length"""

CHOICES_IN_SIGHT = """() => [...document.querySelectorAll(".choice")].filter((choice) => {
  const { x, y, width, height } = choice.getBoundingClientRect();
  return choice.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}).length"""

OFF_SCREEN = """(selector) => [...document.querySelectorAll(selector)].filter((piece) => {
  const { top, bottom } = piece.getBoundingClientRect();
  return top < 0 || bottom > innerHeight;
}).map((piece) => piece.textContent)"""

TEXT_SIZES = """() => [...document.querySelectorAll(".room *")]
  .filter((node) => [...node.childNodes].some((it) => it instanceof Text && it.data.trim()))
  .map((node) => parseFloat(getComputedStyle(node).fontSize))
  .filter((size) => size > 0)"""


@pytest.fixture
def on_phone(visit):
    pages = []

    def open_page(address, screen):
        person = visit(address, phone=True)
        person.page.set_viewport_size(screen)
        pages.append(person.page)
        return person

    yield open_page
    for page in pages:
        page.set_viewport_size(PHONE["viewport"])


def tap(page, selector):
    """Where it is. Playwright's own tap would scroll the page first."""
    box = page.locator(selector).bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] - 5, box["y"] + box["height"] / 2)


def questions(table, seat, rounds):
    """Plays Cryptids at random, and gives the seat's status when a question is its longest yet."""
    pick, longest = random.Random(1).choice, Counter()
    while (status := table.status(seat))["view"]["round"] <= rounds:
        legal = status["legal"]
        kind = legal and (legal[0]["action"]["type"], status["can_take_back"])
        if legal and len(legal) > longest[kind]:
            longest[kind] = len(legal)
            yield status
        mover = status["to_act"][0]
        table.play(mover, pick(table.status(mover)["legal"])["action"])


@pytest.mark.parametrize("screen", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])
def test_cryptids_leaves_your_cards_clear_and_every_choice_within_reach(site, on_phone, screen):
    table = site.start("twisted-cryptids", ["Ann", "Bo", "Cy", "Di"])
    ann = on_phone(table.links[0], screen)
    page, most = ann.page, 0
    for status in questions(table, 0, rounds=2):
        ann.reaches(status["revision"])
        page.evaluate("scrollTo(0, 0); document.querySelector('.choices').scrollTo(0, 0)")
        count, asked = len(status["legal"]), status["legal"][0]["label"]
        desk = page.locator(".desk").bounding_box()
        assert desk["width"] * desk["height"] < screen["width"] * screen["height"] / 2, asked
        cards, covered = page.evaluate(COVERED_CARDS)
        assert cards >= 9 and covered == 0, asked
        assert ann.fits_the_screen() and page.locator(".choice").count() == count
        assert page.evaluate(CHOICES_IN_SIGHT) >= min(count, 4), asked
        if screen is SIDEWAYS:
            assert page.evaluate(OFF_SCREEN, ".site, .rest, .own .face") == [], asked
        names = page.locator(".own .action strong:visible").all_text_contents()
        assert names == [card["name"] for card in status["view"]["hands"][0]]
        if count > 4:
            tap(page, ".show-all")
            assert page.evaluate(CHOICES_IN_SIGHT) == count, asked
            tap(page, ".show-all")
            assert page.locator(".desk").bounding_box() == desk and page.evaluate("scrollY") == 0
        assert page.evaluate(CHOICES_OUT_OF_REACH) == 0, asked
        most = max(most, count)
    assert most >= 18


@pytest.mark.parametrize("screen", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])
def test_the_whole_list_of_choices_closes_once_one_is_made(site, on_phone, screen):
    table = site.start("twisted-cryptids", 2)
    seat = table.play_until("stack_sighting")
    person, revision = on_phone(table.links[seat], screen), table.status(seat)["revision"]
    person.reaches(revision)
    box = person.page.get_by_role("checkbox", name="All")
    box.press("Space")
    assert box.is_checked()
    assert person.page.evaluate(CHOICES_IN_SIGHT) == len(table.status(seat)["legal"])
    person.press(".choice")
    person.reaches(revision + 1)
    assert not box.is_checked()


@pytest.mark.parametrize("screen", [UPRIGHT, SIDEWAYS, {"width": 1280, "height": 720}], ids=str)
def test_no_text_in_critters_is_under_11_pixels(site, on_phone, screen):
    table = site.start("crispy-critters", 4)
    seat = table.play_until("charm")
    person = on_phone(table.links[seat], screen)
    person.reaches(table.status(seat)["revision"])
    assert min(person.page.evaluate(TEXT_SIZES)) >= 11 and person.fits_the_screen()
