"""The generic table, as a newcomer reads it."""

import pytest

import turnfold
from tests.web.test_view_shape import Mixture
from turnfold.examples.holdem import Holdem
from turnfold.web import replay_page

pytestmark = pytest.mark.slow

FIELDS = """(fields) => Object.fromEntries(
  fields.map((field) => [...field.children].map((it) => it.textContent)),
)"""


def fields(person, panel):
    return person.page.locator(f"{panel} > .fields > .field").evaluate_all(FIELDS)


@pytest.fixture
def watch(visit, tmp_path):
    def open_replay(match, viewer):
        (tmp_path / "replay.html").write_text(replay_page(match, viewer), "utf-8")
        person = visit((tmp_path / "replay.html").as_uri(), phone=True, offline=True)
        person.page.wait_for_selector(".generic")
        return person

    return open_replay


def test_a_live_grid_has_rows_and_names_beside_the_drawing(site, visit):
    table = site.start("tic-tac-toe", ["Ann", "Bo"])
    table.play(0, {"type": "mark", "cell": 4})
    person = visit(table.links[1], phone=True)
    person.sees("3 X 5", ".drawing")
    cells = person.page.locator(".grid .cell")
    assert cells.all_text_contents() == [*"0123", "●Ann", *"5678"]
    tops = cells.evaluate_all("(cells) => cells.map((cell) => cell.offsetTop)")
    assert [tops.count(top) for top in set(tops)] == [3, 3, 3]
    assert fields(person, ".shared")["Turn"] == "▲Bo"


def test_each_seat_holds_its_own_cards_and_chips(watch):
    match = turnfold.new(Holdem, ["Ann", "Bo"], seed=1)
    assert list(match.view(0).holes[0]) == ["2C", "6H"]
    person = watch(match, 0)
    assert fields(person, ".seat:first-child") == {"Stacks": "9950", "Bets": "50", "Holes": "2♣6♥"}
    assert person.page.locator(".seat:last-child .card.face-down").count() == 2
    assert fields(person, ".shared")["Deck"] == "?×48"  # noqa: RUF001
    assert person.fits_the_screen()


def test_each_kind_of_annotation_is_read(watch):
    person = watch(turnfold.new(Mixture, ["Ann", "Bo"], seed=1), 0)
    assert fields(person, ".seat:last-child") == {"Notes": "<b>hello</b>"}
    assert fields(person, ".shared") == {
        "Dice": "33",
        "Deck": "012345678",
        "Land": "0,0▲Bo0,2●Ann1,11,2",
        "Phase": "first half",
        "Seat or word": "▲Bo",
        "Prize": "ruby",
        "Chain": "Owner●AnnNextOwner▲BoNextnone",
    }
    assert person.page.locator(".card").count() == 10
