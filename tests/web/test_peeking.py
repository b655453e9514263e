"""A card that is peeked at in Night of the Ill-Tempered Squirrel."""

import pytest

from tests.waiting import until

pytestmark = pytest.mark.slow
expect = pytest.importorskip("playwright.sync_api").expect

ELEMENTS = ["titles", "actors", "monsters", "plots", "set_locations", "special_effects", "finales"]
CARDS = {
    **{kind: [{"name": f"One of the {kind}", "stars": 4, "count": 3}] for kind in ELEMENTS},
    "reviews": [{"name": "A review", "stars": 1, "count": 3}],
    "movie_events": [{"name": "Spy", "effect": "look", "count": 20}],
}


def turn(table):
    """Ann's status, once the bots have moved."""
    return until(lambda: (status := table.status(0))["legal"] and status)


def take_a_turn(table):
    """Ann plays an Event if she holds one."""
    actions = [choice["action"] for choice in turn(table)["legal"]]
    wanted = [action for action in actions if action["card"].startswith("movie-event")]
    table.play(0, (wanted or actions)[0])
    while (status := turn(table))["view"]["question"] != "play":
        table.play(0, status["legal"][0]["action"])


def peek(table, site):
    """Plays until Ann has peeked once more, and gives the card."""

    def seen():
        log = site.call("GET", f"/matches/{table.id}/log", table.links[0].split("token=")[1])
        events = [event for step in log.json()["steps"] for event in step["events"]]
        return [it["card"] for it in events if it["type"] == "card_looked_at" and it["seat"] == 0]

    before = len(seen())
    while len(seen()) == before:
        take_a_turn(table)
    return seen()[-1]


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_the_card_stays_in_sight_until_it_is_dismissed(site, visit, phone):
    bots = {"1": "random", "2": "random"}
    table = site.start("ill-tempered-squirrel", 3, bots=bots, options={"cards": CARDS})
    ann, watcher = visit(table.links[0], phone), visit(table.watch)
    shown = ann.page.get_by_role("region", name="The card that you peeked at")
    ann.page.evaluate("sessionStorage.clear()")  # Every match here has the same deal.

    card = peek(table, site)
    revision = turn(table)["revision"]
    for person in (ann, watcher):
        person.reaches(revision)
    expect(shown).to_contain_text(card["name"])
    expect(shown).to_contain_text("★★★★☆")
    assert watcher.page.locator(".peek").count() == 0
    ann.page.locator(".strip").last.evaluate("strip => strip.scrollIntoView({block: 'center'})")
    expect(shown).to_be_in_viewport(ratio=1)

    ann.button("Dismiss").press("Enter")
    expect(shown).to_have_count(0)
    ann.page.reload()
    ann.reaches(revision)
    expect(shown).to_have_count(0)

    card = peek(table, site)
    expect(shown).to_contain_text(card["name"])
