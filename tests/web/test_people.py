"""The table among people: seats, links, giving up, going back, the clock, and a bad connection."""

import pytest

import turnfold
from tests.waiting import until
from tests.web.driving import Site
from turnfold.testing import play_out

PAIR, TRIO = ["Ann", "Bo"], ["Ann", "Bo", "Cy"]
WAIT = {"type": "wait"}

pytestmark = pytest.mark.slow


def take_errors(person, *statuses):
    assert all(any(str(status) in error for status in statuses) for error in person.errors)
    person.errors.clear()


@pytest.mark.parametrize("phone", [False, True])
def test_a_double_tap_is_one_move(site, visit, phone):
    table = site.start("pig", PAIR, undo=True)
    ann = visit(table.links[0], phone=phone)
    ann.is_asked()
    again = """async () => {
      const tap = () => document.querySelector(".choice").click();
      let now = 0;
      performance.now = () => now;
      tap();
      while (!document.querySelector('.prompt[data-revision="1"]:not([aria-busy])'))
        await new Promise(requestAnimationFrame);
      now = 150;
      for (const each of document.querySelectorAll(".prompt button")) each.click();
      const isIgnored = !document.querySelector(".prompt[aria-busy]");
      now = 500;
      tap();
      return isIgnored;
    }"""
    assert ann.page.evaluate(again)
    ann.reaches(2)


def test_a_taken_seat_is_closed_and_its_invitation_is_used_up(site, visit):
    ann = visit(site.url)
    ann.page.get_by_label("Player 2 is").select_option("Person")
    ann.button("Start the match").click()
    ann.sees("only on this computer")
    link = ann.page.get_by_label("Link for Player 2").input_value()
    bo, thief = visit(link, phone=True), visit(link)
    bo.button("Take your seat").click()
    ann.sees("taken", ".seat-row")
    assert ann.button("Sit here").count() == 1
    thief.button("Take your seat").click()
    thief.sees("has been used", ".alert")
    take_errors(thief, 409)

    bo.sees("not joined", ".people")
    ann.button("Sit here").click()
    bo.sees("here", ".people")
    ann.leave()
    bo.sees("away", ".people")
    bo.leave()
    bo.page.goto(link)
    bo.sees("you", ".people")


def test_a_copied_address_only_watches_and_the_home_page_leads_back(site, visit):
    table = site.start("kuhn-poker", ["Ottoline", "Bo"])
    ann = visit(table.links[0])
    ann.is_asked()
    addresses = [ann.page.url]
    ann.link("Replay").click()
    ann.sees("Step 0 of 0")
    assert not any("token" in each for each in [*addresses, ann.page.url])
    visit(addresses[0]).sees("watching", ".banner")

    for standing in ("Your turn", "Waiting for Bo"):
        ann.leave()
        ann.page.goto(site.url)
        row = ann.page.locator(".matches li").filter(has_text="you are Ottoline")
        assert standing in row.inner_text()
        row.get_by_role("link").click()
        if standing == "Your turn":
            ann.button("Bet").click()
        ann.sees("Waiting for Bo")


def test_an_undo_is_asked_for_refused_and_agreed(site, visit):
    table = site.start("pig", PAIR, undo=True)
    ann, bo = visit(table.links[0]), visit(table.links[1], phone=True)
    ann.is_asked()
    ann.press(".choice")
    ann.sees("No take-back: the step involved chance")
    for answer, news in [("Refuse", "Nothing was undone"), ("Agree", "Ann's move was undone")]:
        ann.button("Ask to undo").click()
        bo.sees("Ann asks to undo")
        bo.button(answer).focus()
        bo.page.keyboard.press("Enter")
        for person in (ann, bo):
            person.sees(news, ".notice")
    assert table.status(0)["revision"] == 2


def test_one_resigns_and_both_come_to_the_rematch(site, visit):
    table = site.start("kuhn-poker", PAIR)
    ann, bo = map(visit, table.links)
    dialog = ann.page.get_by_role("dialog")
    for answer in ("Play on", "Resign"):
        assert table.status(0)["result"] is None
        ann.button("Resign").click()
        dialog.get_by_role("button", name=answer).click()
    bo.sees("Ann resigned")
    bo.button("Rematch").click()
    ann.button("Join the rematch").click()
    ann.button("Bet").click()
    bo.button("Call").wait_for()
    assert table.id not in bo.page.url


def test_one_who_resigns_among_three_leaves_the_table(site, visit):
    table = site.start("bazaar", TRIO)
    cy, bo = visit(table.links[2]), visit(table.links[1])
    cy.button("Resign").click()
    cy.page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    cy.sees("You have resigned")
    bo.sees("resigned: a bot plays on", ".people")
    cy.link("Watch").click()
    cy.sees("watching", ".banner")


def test_the_clock_runs_down_for_whoever_is_to_act(site, visit):
    ann = visit(site.start("kuhn-poker", PAIR, turn_seconds=600).links[0], phone=True)
    clock = ann.page.locator(".people li").first.get_by_role("timer")
    first = clock.inner_text()
    assert first == "10:00" or first.startswith("9:")
    until(lambda: clock.inner_text() != first)
    assert ann.page.get_by_role("timer").count() == 1 and ann.fits_the_screen()


def test_a_piece_with_no_move_says_why(site, visit):
    table = site.start("crispy-critters", PAIR)
    waiting = visit(table.links[1 - table.status(0)["to_act"][0]])
    waiting.page.locator(".hand .card").first.click()
    waiting.sees("It is not your turn", ".notice")
    asked = visit(table.links[table.status(0)["to_act"][0]])
    asked.page.locator(".deck > *").first.click()
    asked.sees("cannot do that: they are to play Critters.", ".notice")


def test_the_rules_are_in_the_lobby_and_within_reach_during_play(site, visit):
    person = visit(site.url)
    person.page.get_by_text("How to play").click()
    in_the_lobby = person.page.locator(".rules").inner_text()
    person.page.get_by_label("Player 2 is").select_option("Random bot")
    person.button("Start the match").click()
    person.button("Rules").click()
    assert person.page.locator("dialog .rules").inner_text() == in_the_lobby
    assert "Treasure" in in_the_lobby
    person.page.get_by_role("heading", name="How to play").click()
    person.page.keyboard.press("1")
    person.page.keyboard.press("Escape")
    person.page.get_by_role("dialog").wait_for(state="detached")
    assert not person.moves


def test_the_lobby_offers_lists_and_keeps_the_players(site, visit):
    person = visit(site.url)
    page = person.page
    page.get_by_label("Players", exact=True).select_option("4")
    page.get_by_label("Name of player 4").fill("Di")
    for title in ("Kuhn Poker", "Twisted Cryptids"):
        page.locator(".game").filter(has_text=title).first.click()
    assert page.get_by_label("Name of player 4").input_value() == "Di"
    page.get_by_text("Options").click()
    assert "standard-1" in page.get_by_label("Cards", exact=True).inner_text()
    boxes = page.get_by_role("group", name="Cryptids", exact=True).get_by_role("checkbox")
    for at in (3, 2, 1, 0):
        boxes.nth(at).check()
    with page.expect_request("**/api/matches") as asking:
        person.button("Start the match").click()
    assert len(set(asking.value.post_data_json["options"]["cryptids"])) == 4
    person.is_asked()


LOSE_ANSWERS = """() => {
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (text) {
    WebSocket.prototype.send = send;
    this.onmessage = null;
    send.call(this, text);
  };
}"""


def test_a_move_whose_answer_never_comes_is_sent_again_and_made_once(site, visit):
    table = site.start("bazaar", PAIR)
    ann = visit(table.links[0])
    ann.is_asked()
    ann.page.evaluate(LOSE_ANSWERS)
    ann.press(".choice")
    ann.sees("Sending", ".notice")
    ann.reaches(1)
    ann.sees("Waiting for Bo")
    assert table.status(0)["revision"] == 1 and not ann.page.locator(".alert:not(:empty)").count()


def test_on_a_phone_a_stopped_server_is_a_notice_in_sight(visit):
    with Site() as site:
        ann = visit(site.start("twisted-cryptids", PAIR).links[0], phone=True)
        ann.is_asked()
        ann.page.mouse.wheel(0, 600)
    (notice := ann.page.get_by_text("The server cannot be reached")).wait_for()
    box = notice.bounding_box()
    assert 0 <= box["y"] < box["y"] + box["height"] <= ann.page.viewport_size["height"]
    ann.leave()
    take_errors(ann, "WebSocket")


def test_a_level_score_is_shown_with_its_tie_break(visit, tmp_path):
    def is_level(match):
        return len(set(match.result.scores)) == 1 == len(match.result.winners)

    played = (play_out(turnfold.new("crispy-critters", PAIR, seed=n)) for n in range(500))
    with turnfold.open_store(url := f"sqlite:///{tmp_path}/m.db") as store:
        id = store.add(next(filter(is_level, played)))
    with Site(url) as site:
        person = visit(f"{site.url}#match={id}")
        person.sees("wins", ".verdict")
        person.sees(how := "Of the players who tie, the last in turn order wins.", ".prompt")
        person.link("Replay").click()
        person.sees("Step 0 of")
        person.page.keyboard.press("End")
        person.sees(how, ".outcome")
        person.leave()


def test_news_of_a_take_back_outlasts_the_move_that_replaces_it(site, visit):
    table = site.start("tic-tac-toe", PAIR)
    bo = visit(table.links[1])
    bo.reaches(0)
    for revision, change in enumerate(["play", "take back", "play"], 1):
        if change == "play":
            table.play(0, table.status(0)["legal"][0]["action"])
        else:
            table.take_back(0)
        bo.reaches(revision)
    bo.sees("Ann's move was undone", ".notice")
    bo.press(".choice")
    bo.reaches(4)
    assert not bo.page.locator(".notice:not(:empty)").count()


def test_a_token_outlasts_a_server_on_another_store(visit, tmp_path):
    with Site(url := f"sqlite:///{tmp_path}/m.db") as site:
        (ann := visit(site.start("kuhn-poker", PAIR).links[0])).is_asked()
        ann.leave()
    with Site(port=site.port), ann.page.expect_response(lambda answer: answer.status == 404):
        ann.page.goto(site.url)
    with Site(url, site.port):
        ann.page.reload()
        ann.sees("Your turn", ".matches")
        ann.leave()
    take_errors(ann, 404)
