"""The live table, used as people use it."""

import re

import pytest

import turnfold
from tests.web.driving import Site, narration

PAIR = ["Ann", "Bo"]
# Enough for a few turns each.
SHORT_DECK = """{
  "critters": [{"name": "bardger", "count": 7}, {"name": "sorcerhare", "count": 7}],
  "dragons": [{"name": "Smoky", "row": ["bardger"]}],
  "caves": [{"name": "Deep", "row": ["bardger"]}, {"name": "Damp", "row": ["sorcerhare"]}]
}"""


@pytest.mark.slow
def test_two_people_finish_a_match_and_one_reloads_half_way(site, visit):
    ann = visit(site.url)
    ann.page.get_by_text("Crispy Critters").click()
    for seat, name in enumerate(PAIR, 1):
        ann.page.get_by_label(f"Name of player {seat}").fill(name)
    ann.page.get_by_label("Player 2 is").select_option("Person")
    ann.page.get_by_text("Options").click()
    ann.page.get_by_label("Cards", exact=True).select_option("Paste your own…")
    ann.page.get_by_label("Cards as JSON").fill(SHORT_DECK)
    ann.button("Start the match").click()
    bo = visit(ann.page.get_by_label("Link for Bo").input_value(), phone=True)
    bo.button("Take your seat").click()
    watch = ann.page.get_by_label("Link for spectators").input_value()
    ann.button("Sit here").first.click()

    revision = 0
    while True:
        for person in (ann, bo):
            person.reaches(revision)
        if revision == 3:
            cards = bo.page.locator(".lanes, .hand")
            before = cards.all_inner_texts()
            bo.page.reload()
            bo.reaches(revision)
            assert cards.all_inner_texts() == before
        if not (ann.press(".choice") or bo.press(".choice")):
            break
        revision += 1

    match = bo.download()
    turnfold.verify(match)
    assert len(match.steps) == revision + 1 > 4
    for person, viewer in ((ann, 0), (bo, 1), (visit(watch), turnfold.SPECTATOR)):
        person.sees(" and ".join(PAIR[seat] for seat in match.result.winners), ".verdict")
        person.sees("Final scores", ".story")
        assert person.story() == narration(match, viewer)
    assert all(url.startswith((site.url, "blob:", "data:")) for url in ann.requests)
    bo.link("Seats").click()
    token = bo.page.get_by_label("Link for Bo on").input_value().partition("token=")[2]
    assert token and not any(token in url for url in bo.requests)


def test_a_seat_sees_and_downloads_only_its_own_cards(site, visit):
    table = site.start("crispy-critters", PAIR)
    bo = visit(table.links[1])
    bo.sees("Waiting for Ann")
    shown = bo.page.locator(".hand .card strong").all_text_contents()
    assert [name.lower() for name in shown] == table.status(1)["view"]["hands"][1]
    assert bo.page.locator(".fan .back").count() == 3
    assert bo.page.locator(".offered, .choice").count() == 0

    save = bo.download()
    assert save.seed is None and all(map(turnfold.is_hidden, save.state.hands[0]))
    bo.link("Replay").click()
    bo.sees("Step 0 of 0")
    assert bo.page.get_by_label("Seen as").locator("option").all_text_contents() == ["Bo"]


def test_a_move_is_taken_back_on_every_screen(site, visit):
    table = site.start("tic-tac-toe", PAIR)
    ann, bo = map(visit, table.links)
    ann.is_asked()
    start = ann.page.locator(".board").inner_text()
    assert ann.button("Take back").count() == 0
    ann.press(".choice")
    bo.is_asked()
    bo.sees("Ann", ".story")
    assert bo.button("Take back").count() == 0

    ann.button("Take back").click()
    bo.sees("Waiting for Ann")
    bo.page.locator(".story p").wait_for(state="detached")
    bo.sees("Ann's move was undone: Marked: Ann", ".notice")
    assert ann.is_asked() and ann.page.locator(".board").inner_text() == start


def test_a_spot_is_placed_by_clicking_it_and_then_a_site(site, visit):
    table = site.start("twisted-cryptids", PAIR)
    seat = table.play_until("place_spot")
    person, before = visit(table.links[seat]), table.status(seat)
    page, spots = person.page, person.page.locator(".open .stack-head")
    person.is_asked()
    assert page.locator(".site.offered").count() == 0

    for let_go in (spots.nth(0).click, lambda: page.keyboard.press("Escape")):
        spots.nth(0).click()
        assert page.locator(".choice").count() == 5  # The Sinkhole has closed the sixth Site.
        let_go()
        assert page.locator(".choice").count() == len(before["legal"]) == 15

    spots.nth(2).click()
    page.get_by_role("button", name="Maple Lake", exact=True).click()
    person.reaches(before["revision"] + 1)
    assert table.status(seat)["view"]["spots"][seat] == [None, None, 4]


def test_a_match_is_started_and_played_by_keyboard_alone(site, visit):
    person = visit(site.url)
    keys = person.page.keyboard
    person.sees("Choose a game")
    while not person.page.locator("[name=game]:focus").count():
        keys.press("Tab")
    while person.page.locator(":checked[name=game]").input_value() != "ill-tempered-squirrel":
        keys.press("ArrowDown")
    for key in ["Tab", "Tab", *"Ann", "Tab", "Tab", "Tab", "p", "Tab", "Tab", "p"]:
        keys.press(key)
    for key in ["Shift+Tab", "Enter"]:
        keys.press(key)

    def tab_to(selector):
        for _ in range(30):
            keys.press("Tab")
            if person.page.locator(f"{selector}:focus").count():
                return keys.press("Enter")
        pytest.fail(f"the keyboard never reaches {selector}")

    person.sees("Send each person")
    tab_to("button.primary")
    person.is_asked()
    tab_to(".hand .offered")
    person.reaches(1)
    assert person.page.locator(".board:focus-within").count() == 1
    person.sees("Ann p", ".story")


def test_a_digit_makes_that_choice(site, visit):
    table = site.start("kuhn-poker", PAIR)
    ann = visit(table.links[0])
    ann.is_asked()
    for key in "92":
        ann.page.keyboard.press(key)
    ann.reaches(1)
    assert table.status(0)["view"]["moves"] == ["bet"]


def test_seats_differ_by_more_than_colour(site, visit):
    watcher = visit(site.start("ill-tempered-squirrel", 6).watch)
    watcher.sees("Waiting for")
    assert len(set(watcher.page.locator(".seat .token").all_text_contents())) == 6
    assert "to act" in watcher.page.locator(".seat.acting").inner_text()


def test_the_page_works_under_a_prefix(visit):
    with Site(prefix="/club/games") as site:
        ann = visit(site.url.removesuffix("/"))
        ann.page.get_by_label("Player 2 is").select_option("Random bot")
        ann.button("Start the match").click()
        ann.is_asked()
        ann.press(".choice")
        ann.sees("Player 1 plays", ".story")
        assert ann.page.locator(".party .art").count() > 0
        assert all(url.startswith((site.url, "data:")) for url in ann.requests[1:])
        ann.leave()


def test_the_page_catches_up_after_the_server_restarts(visit, tmp_path):
    store = f"sqlite:///{tmp_path}/games.db"
    with Site(store) as site:
        table = site.start("kuhn-poker", PAIR)
        bo = visit(table.links[1])
        bo.sees("Waiting for Ann")
    bo.page.get_by_text("Reconnecting").wait_for()
    with turnfold.open_store(store) as meanwhile:
        meanwhile.play(table.id, 0, {"type": "bet"})
    with Site(store, site.port):
        bo.button("Call").click()
        bo.sees("Final scores", ".story")
        assert bo.story() == narration(bo.download(), 1)
        assert bo.page.get_by_text("Reconnecting").is_hidden()
        bo.leave()
    while_away = re.compile("WebSocket|net::ERR_| 503 ")
    bo.errors[:] = [error for error in bo.errors if not while_away.search(error)]


def test_a_bad_link_or_option_is_explained(site, visit):
    person = visit(f"{site.start('kuhn-poker', 2).watch}&token=guess")
    person.sees("token", ".alert")
    person.link("New match").click()
    person.page.get_by_text("Twisted Cryptids").click()
    person.page.get_by_text("Options").click()
    person.page.get_by_label("Cards", exact=True).select_option("Paste your own…")
    person.page.get_by_label("Cards as JSON").fill("{}")
    person.button("Start the match").click()
    person.sees("sites: missing", ".alert")
    person.page.get_by_text("Crispy Critters").last.click()
    assert person.page.locator(".alert:not(:empty)").count() == 0
    assert [re.search(r"4\d\d", error)[0] for error in person.errors] == ["401", "422"]
    person.errors.clear()
