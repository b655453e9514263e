"""The controls of each blank, and optional actions."""

from types import SimpleNamespace

import pytest

import turnfold
from tests.stores.bazaar import Bazaar, Say
from tests.web.driving import narration
from turnfold.examples.holdem import Holdem
from turnfold.server import limits
from turnfold.web import replay_page

pytestmark = pytest.mark.slow

WAIT, HECKLE, SAY = {"type": "wait"}, {"type": "heckle"}, {"type": "say", "words": "Well?"}


@pytest.fixture
def table(site):
    return site.start("bazaar", ["Ann", "Bo", "Cy"])


def form_of(person, title):
    """It is opened if it is one of many."""
    form = person.page.get_by_role("form", name=title)
    form.wait_for()
    if (opener := form.locator(".opener[aria-expanded=false]")).is_visible():
        opener.click()
    return form


def press(person, *keys):
    for key in keys:
        person.page.keyboard.press(key)


def test_every_blank_is_filled_in_by_keyboard(table, visit):
    person = visit(table.links[0])
    type_in = person.page.keyboard.type

    def go_to(title):
        person.page.get_by_role("form", name=title).locator(".opener").focus()
        press(person, "Enter", "Tab")

    def played(revision):
        person.reaches(revision)
        action = table.last_action(0)
        for seat in 1, 2:
            table.play(seat, WAIT)
        person.reaches(revision + 2)
        assert person.page.evaluate("document.activeElement.closest('.prompt') !== null")
        return action

    go_to("Bid")
    type_in("17")  # In a form, a digit makes no choice.
    press(person, "Tab", "ArrowRight", "Shift+Tab", "Enter")
    assert played(1) == {"type": "bid", "amount": 18}

    go_to("Weigh")
    press(person, "Space", "Tab", "Space", "Tab", "Tab", "Space", "Shift+Tab", "Space")
    person.sees("Choose 1 to 3: 3 chosen")  # The fourth was one too many.
    press(person, "Tab", "Tab", "Enter")
    assert played(4) == {"type": "weigh", "wares": ["fig", "fig", "tea"]}

    go_to("Arrange")
    press(person, "End", "ArrowUp")
    person.sees("fig is number 3 of 4", "[role=status]")
    press(person, *["Tab"] * 4, "Enter")
    assert played(7) == {"type": "arrange", "wares": ["fig", "rug", "fig", "tea"]}

    go_to("Haggle")
    press(person, "Tab", "Space", "Tab")
    type_in("9")
    press(person, "Tab", "Tab")
    type_in("1 for 2")
    press(person, "Enter")
    person.reaches(10)
    assert table.last_action(0) == {
        "type": "haggle",
        "partners": [2],
        "price": 9,
        "note": "1 for 2",
    }


def test_on_a_phone_only_what_fits_can_be_sent_and_a_refusal_is_in_its_form(table, visit):
    person = visit(table.links[0], phone=True)
    bid = form_of(person, "Bid")
    amount, send = bid.get_by_role("spinbutton", name="Amount"), bid.locator(".primary")
    for wrong in "1", "101", "2.5", "":
        amount.fill(wrong)
        assert send.is_disabled()
    amount.fill("13")
    send.tap()
    person.sees("unlucky", ".form .alert")
    assert bid.get_by_role("alert").text_content() == "thirteen is unlucky"
    assert amount.input_value() == "13"

    haggle = form_of(person, "Haggle")
    haggle.get_by_role("button", name="Bo", exact=True).tap()
    for count in 11, 10:
        haggle.get_by_role("textbox", name="Note").fill("🦊" * count)
        assert haggle.locator(".primary").is_enabled() == (count == 10)
    assert person.fits_the_screen()
    haggle.locator(".primary").tap()
    person.reaches(1)
    assert table.last_action(0)["note"] == "🦊" * 10


def test_a_push_keeps_what_is_half_filled_in(table, visit):
    person = visit(table.links[0])
    form_of(person, "Say").get_by_role("textbox").fill("One mo")
    haggle = form_of(person, "Haggle")
    haggle.get_by_role("button", name="Cy", exact=True).click()
    haggle.get_by_role("spinbutton").fill("42")
    haggle.get_by_role("textbox").fill("ta it")
    press(person, *["ArrowLeft"] * 3)

    table.play(1, HECKLE)
    person.sees("2 to 50", ".form")
    person.page.keyboard.type("ke")
    press(person, "Enter")
    person.reaches(2)
    made = {"type": "haggle", "partners": [2], "price": 42, "note": "take it"}
    assert table.last_action(0) == made
    assert form_of(person, "Say").get_by_role("textbox").input_value() == "One mo"


HOLD_THE_NEXT_FRAME = """() => {
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (text) {
    WebSocket.prototype.send = send;
    window.release = () => this.send(text);
  };
}"""


def test_a_stale_move_is_sent_again_only_if_the_table_looks_the_same(table, visit):
    person = visit(table.links[0])
    page = person.page

    def get_in_first(*actions):
        person.is_asked()
        page.evaluate(HOLD_THE_NEXT_FRAME)
        page.locator(".choice").click()
        table.play(1, SAY)
        table.take_back(1)
        for action in actions:
            table.play(1, action)
        page.evaluate("() => window.release()")

    get_in_first(HECKLE)
    person.sees("The match has moved on, so that was not done.", ".alert")
    person.reaches(3)

    get_in_first()
    person.reaches(6)
    assert table.last_action(0) == WAIT
    assert page.locator(".alert:not(:empty)").count() == 0


def test_optional_actions_stand_apart_and_their_limit_is_told_there(table, visit, monkeypatch):
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=lambda: 0.0))
    person = visit(table.links[1], phone=True)
    panel = person.page.get_by_role("region", name="Optional actions")
    panel.get_by_role("button", name="Heckle").tap()
    person.reaches(1)
    person.sees("Waiting for Ann")
    for _ in range(29):
        table.play(1, SAY)
    person.reaches(30)
    panel.get_by_role("button", name="Hello").tap()
    panel.get_by_role("button", name="Say", exact=True).tap()
    person.sees("30 optional actions a minute", ".optional .form .alert")
    assert panel.get_by_role("textbox").input_value() == "Hello"

    watcher = visit(table.watch)
    watcher.reaches(30)
    assert watcher.page.locator(".optional, .form").filter(visible=True).count() == 0


def test_what_a_player_says_stays_text_live_in_the_replay_and_offline(table, visit, tmp_path):
    words = "</script><img src=x onerror=f()>🦊"
    match = turnfold.new(Bazaar, ["Ann", "Bo", "Cy"])
    match.play(1, Say(words))
    (tmp_path / "replay.html").write_text(replay_page(match, 1), "utf-8")
    person = visit(table.links[1], phone=True)

    def assert_text():
        person.sees(words, ".story")
        assert person.story() == narration(match, 1)
        assert person.page.locator("img, #app script").count() == 0 and person.fits_the_screen()

    box = form_of(person, "Say").get_by_role("textbox")
    box.fill(words)
    press(person, "Enter")
    person.reaches(1)
    assert_text()
    assert box.input_value() == ""

    table.play(0, {**SAY, "words": "\u202eback"})
    person.sees("words \\u202eback", ".story")
    table.take_back(0)

    person.link("Replay").click()
    person.button("Last step").click()
    assert_text()
    person.page.goto((tmp_path / "replay.html").as_uri())
    person.button("Last step").click()
    assert_text()


def test_the_offline_page_holds_the_games_own_drawing_of_each_step(visit, tmp_path):
    match = turnfold.new(Holdem, 2, seed=1)
    match.play(0, {"type": "raise_to", "amount": 321})
    (tmp_path / "replay.html").write_text(replay_page(match, 1), "utf-8")
    person = visit((tmp_path / "replay.html").as_uri(), offline=True)
    person.sees("Pot: 150", ".drawing")
    person.button("Last step").click()
    lines = person.page.locator(".drawing div").all_text_contents()
    assert lines == [*match.game.draw(match.view(1), 1, match.names)]
