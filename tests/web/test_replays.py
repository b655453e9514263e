"""`turnfold replay --html`, opened as a file in a browser that is offline."""

import json
import re

import pytest

import turnfold
from tests.web.driving import narration, played_out
from turnfold.cli import main
from turnfold.examples.hideout import Hideout
from turnfold.examples.pig import Pig

pytestmark = pytest.mark.slow

NAMES = ["Ann", "Bo", "Cy", "Di"]
GAMES = {"crispy-critters": 2, "ill-tempered-squirrel": 3, "twisted-cryptids": 2}

# Presses Play with every delay cut to nothing, and counts the tables that are drawn.
PLAY_THROUGH = """() => {
  const waiting = [];
  window.setTimeout = (callback) => waiting.push(callback);
  const changes = new MutationObserver(() => {});
  changes.observe(document.querySelector(".position"), { childList: true });
  document.querySelector(".transport .primary").click();
  while (waiting.length > 0) waiting.shift()();
  return changes.takeRecords().length;
}"""


@pytest.fixture
def write(tmp_path):
    def write_page(match, *flags):
        save, page = tmp_path / "match.turnfold", tmp_path / "match.html"
        turnfold.save(match, save)
        assert main(["replay", str(save), "--html", str(page), "--force", *flags]) == 0
        return page

    return write_page


@pytest.fixture
def watch(write, visit):
    def open_replay(match, *flags):
        person = visit(write(match, *flags).as_uri(), offline=True)
        person.sees("Step 0 of")
        return person

    return open_replay


@pytest.mark.parametrize("game", GAMES)
def test_every_event_of_a_game_is_drawn_with_no_request(watch, game):
    match = played_out(game, NAMES[: GAMES[game]])
    person = watch(match)
    assert person.page.locator(".board .art").count() > 0
    assert person.page.evaluate(PLAY_THROUGH) == sum(len(step.events) for step in match.steps[1:])
    person.sees("win", ".verdict")
    assert person.story() == narration(match, turnfold.HOST)
    page = person.page.url.partition("#")[0]
    assert [url for url in person.requests if not url.startswith("data:")] == [page]


def test_the_timeline_follows_keys_buttons_and_the_slider(watch):
    match = played_out("crispy-critters", NAMES[:2])
    person, last = watch(match), len(match.steps) - 1
    press = person.page.keyboard.press
    moves = [
        (press, "ArrowLeft", 0),
        (press, "ArrowRight", 1),
        (press, "End", last),
        (press, "ArrowRight", last),
        (person.page.get_by_label("Step", exact=True).fill, "20", 20),
        (press, "ArrowLeft", 19),
        (press, "ArrowRight", 20),
        (press, "ArrowRight", 21),
        (lambda name: person.button(name).click(), "Previous step", 20),
        (press, "Home", 0),
    ]
    for do, what, index in moves:
        do(what)
        assert person.page.locator(".position").inner_text() == f"Step {index} of {last}"
        treasure = person.page.locator(".treasure b").all_text_contents()
        assert list(map(int, treasure)) == match.at(index).state.treasure
        assert person.story() == narration(match.at(index), turnfold.HOST)

    person.button("Play").click()
    person.sees(re.compile(r"Step (?![01] )"), ".position")
    person.button("Pause").click()
    assert person.button("Play").is_visible()


def test_a_replay_is_seen_as_any_seat_or_with_everything_shown(watch):
    match = played_out("crispy-critters", NAMES[:3])
    person = watch(match)
    viewers = {"Bo": (1, 6), "A spectator": (turnfold.SPECTATOR, 9)}
    for name, (viewer, backs) in (viewers | {"Everything shown": (turnfold.HOST, 0)}).items():
        person.page.get_by_label("Seen as").select_option(label=name)
        assert person.page.locator(".fan .back").count() == backs
        assert person.story() == match.narrate(0, viewer)


def test_only_the_cave_that_is_flipped_shows_a_dragon_when_everything_is_shown(watch):
    person = watch(played_out("crispy-critters", NAMES[:3]))
    caves = "(caves) => new Set(caves.map((cave) => cave.innerHTML)).size"
    assert person.page.locator(".party > .art").evaluate_all(caves) == 1
    person.page.keyboard.press("End")
    assert person.page.locator(".party > .art").evaluate_all(caves) == 2


def test_a_seats_page_offers_no_other_viewer(watch):
    match = played_out("twisted-cryptids", NAMES)
    person = watch(match, "--seat", "2", "--at", "70")
    assert person.page.get_by_label("Seen as").locator("option").all_text_contents() == ["Cy"]
    person.page.evaluate(PLAY_THROUGH)
    assert person.story() == narration(match.at(70), 2)
    assert person.page.locator(".open .name").all_text_contents() == ["Cy"]
    assert person.page.locator(".unicorn").count() == 1
    assert person.page.locator(".spot").count() > 0


def test_the_generic_table_goes_back_to_a_setup_with_no_events(watch):
    person = watch(played_out(Pig, 2), "--game", "turnfold.examples.pig:Pig")
    board = person.page.locator(".generic dd")
    start = board.all_text_contents()
    person.page.keyboard.press("End")
    assert board.all_text_contents() != start == ["0", "●Seat 0", "0", "0"]
    person.page.keyboard.press("Home")
    assert board.all_text_contents() == start


def test_steps_that_were_private_are_replayed(watch):
    match = played_out(Hideout, min(Hideout.players))
    person = watch(match, "--game", "turnfold.examples.hideout:Hideout", "--seat", "spectator")
    person.page.evaluate(PLAY_THROUGH)
    assert person.story() == narration(match, turnfold.SPECTATOR)


def test_a_seats_page_is_the_same_whatever_it_did_not_see(write):
    def page(seed, rival, *flags):
        more = {"seed": seed, "outcomes": {"deck": ["Q", rival]}, "metadata": {"note": seed}}
        match = turnfold.new("kuhn-poker", 2, **more)
        match.play(0, {"type": "bet"})
        match.play(1, {"type": "pass"})
        return write(match, *flags).read_bytes()

    assert page("one", "K", "--seat", "0") == page("two", "J", "--seat", "0")
    assert page("one", "K", "--seat", "1") != page("one", "J", "--seat", "1")
    assert page("one", "K") != page("one", "J")


@pytest.mark.parametrize("game", GAMES)
def test_a_seats_page_can_be_made_from_that_seats_own_save(write, game):
    match = played_out(game, 3, seed=918273645546).at(30)
    page = write(match, "--seat", "1").read_text("utf-8")
    assert write(turnfold.loads(turnfold.dumps(match, seat=1))).read_text("utf-8") == page
    assert match.seed not in page


def test_the_page_of_an_unfinished_match_spoils_nothing(write):
    page = write(turnfold.new("kuhn-poker", 2)).read_text("utf-8")
    (log,) = json.loads(re.search(r'id="replay">(.*?)</script>', page)[1])["logs"]
    assert [event["card"] for event in log["steps"][0]["events"]] == [{"type": "hidden"}] * 2


def test_the_page_never_replaces_its_own_save(tmp_path, capsys):
    save = tmp_path / "match.turnfold"
    turnfold.save(turnfold.new("kuhn-poker", 2), save)
    assert main(["replay", str(save), "--html", f"{tmp_path}/./{save.name}", "--force"]) == 1
    assert "is the save itself" in capsys.readouterr().err
    assert turnfold.load(save).to_act == (0,)
