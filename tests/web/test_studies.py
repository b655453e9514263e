"""Studying a match in a real browser."""

import base64

import pytest

import turnfold
from tests.studies.studying import copy_for, played, tree
from tests.web.driving import Person
from turnfold.examples.holdem import Holdem
from turnfold.examples.tic_tac_toe import TicTacToe
from turnfold.web import replay_page

pytestmark = pytest.mark.slow

MARKUP = '<img src=x onerror="console.error(1)"> & <b>'
DROP = """([text, name]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(atob(text), (it) => it.charCodeAt())], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def choose(person, content, name="match.turnfold"):
    data = content if isinstance(content, bytes) else turnfold.dumps(content)
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    person.page.locator("input[type=file]").set_input_files(file)


def at_step(person, step, last=""):
    person.sees(f"Step {step} of {last}", ".position")


def try_move(person, pick=lambda count: count - 1):
    person.page.locator(".trying:not([aria-busy]) .choice").first.wait_for()
    person.press(".trying .choice", pick)


def note_box(person):
    return person.page.get_by_label("Note on this step")


def downloaded(person, game=None):
    with person.page.expect_download() as saving:
        person.button("Download").click()
    return turnfold.load_study(saving.value.path(), game=game)


def study_a_thrown_game(person):
    """O answers the centre with an edge, and loses. The static site's test shares this."""
    match = turnfold.new(TicTacToe, ["Ann", "Bo"], seed=1)
    for at, cell in enumerate([4, 1, 0, 8, 6, 2, 3]):
        match.play(at % 2, {"type": "mark", "cell": cell})
    choose(person, match)
    person.button("Graph").click()
    person.sees("With perfect play", ".graph")
    assert person.page.locator(".graph circle").count() == 1
    person.button("Step 2: Ann from 50% to 100%").click()
    at_step(person, 2)
    person.button("Close").click()
    assert not person.page.locator(".graph").is_visible()
    person.button("Review this move").click()
    person.sees("A mistake", ".finding")
    note_box(person).fill(MARKUP)
    person.button("Previous step").click()
    person.button("Try another move").click()
    try_move(person)
    at_step(person, 2, 2)
    for name in "Ann", "Bo":
        person.page.get_by_role("checkbox", name=name).check()
    person.page.locator(".verdict").wait_for()
    study = downloaded(person, TicTacToe)
    assert study.main.notes == {2: MARKUP}
    assert (study.lines[1].start, study.lines[1].match.steps[2].action.cell) == (1, 8)
    assert study.lines[1].match.result
    person.sees(MARKUP, ".lines")
    return match, study


def test_a_file_is_studied_and_its_address_leads_a_friend_to_the_same_place(site, visit):
    ann = visit(site.url)
    match, study = study_a_thrown_game(ann)
    last = len(study.lines[1].match.steps) - 1
    ann.page.wait_for_url(f"**step={last}*")
    address, story = ann.page.url, ann.story()
    ann.button("Previous step").click()
    ann.button("Try another move").click()
    ann.sees("which move", ".trying h3")  # Though the bots had been given both seats.
    ann.page.goto(address)
    ann.page.reload()
    at_step(ann, last, last)
    ann.button("The match").click()
    ann.page.locator(".position", has_text="of 7").wait_for()
    ann.page.locator(".to-line[aria-current]", has_text="The match").wait_for()
    ann.page.go_back()
    ann.page.locator(".to-line[aria-current]", has_text="2. Bo").wait_for()

    bo = visit(address, phone=True)
    bo.sees("does not have yet")
    data = base64.b64encode(turnfold.dumps(match, "json")).decode()
    bo.page.evaluate(DROP, [data, "match.json"])
    at_step(bo, last, last)
    assert bo.story() == story
    assert bo.fits_the_screen()
    bo.page.once("dialog", lambda dialog: dialog.accept())
    bo.button("Remove this line").click()
    at_step(bo, 1, 7)
    assert len(downloaded(bo, TicTacToe).lines) == 1


def test_a_damaged_or_foreign_file_gets_a_clear_message(site, visit):
    ann, data = visit(site.url), turnfold.dumps(played())
    other = turnfold.dumps(played(), "json").replace(b"crispy-critters", b"os:system")
    for content, words in [
        (b"%PDF-1.7", "a.pdf: this is not a turnfold save"),
        (data[:-9], "the save is cut short here"),
        (other, "a save of 'os:system'"),
        (b" " * 800_000, "larger than 700 KiB"),
    ]:
        choose(ann, content, "a.pdf")
        ann.sees(words, ".studies .alert")
    assert all("422" in error for error in ann.errors)
    ann.errors.clear()


def test_a_live_match_is_studied_from_a_sample_of_ones_own_copy(site, visit):
    table = site.start("crispy-critters", ["Ann", "Bo"])
    seat = table.status(0)["to_act"][0]
    ann = visit(f"{table.links[seat]}&screen=replay")
    ann.button("Try another move").click()
    try_move(ann)
    ann.sees("only a guess", ".study")
    study = downloaded(ann)
    assert (study.main.match.viewer, study.lines[1].sampled) == (seat, True)
    assert table.status(0)["revision"] == 0

    site.call("POST", f"/matches/{table.id}/resign", table.links[seat].rpartition("=")[2])
    ann.page.reload()
    ann.sees("The match is shown, since that line was played with other cards", ".timeline")
    ann.page.locator(".earlier a").click()
    ann.sees("sampled", ".lines")
    assert all("404" in error for error in ann.errors)
    ann.errors.clear()


def test_a_form_is_filled_in_and_notes_outlast_a_cut_network(site, visit):
    ann = visit(site.url)
    choose(ann, played(Holdem))
    ann.button("Try another move").click()
    ann.page.locator(".trying input[type=number]").fill("333")
    ann.page.locator(".trying form .primary").click()
    ann.sees("333", ".lines")
    ann.page.context.set_offline(True)
    note_box(ann).fill("Odd.")
    ann.button("Previous step").click()
    note_box(ann).fill("A fair hand.")
    note_box(ann).blur()
    ann.sees("cannot be reached", ".study .alert")
    ann.page.context.set_offline(False)
    assert [line.notes for line in downloaded(ann, Holdem).lines] == [
        {0: "A fair hand."},
        {1: "Odd."},
    ]
    ann.errors.clear()

    ann.button("The match").click()
    ann.sees("The match", ".to-line[aria-current]")
    ann.button("Play").click()
    note_box(ann).focus()
    assert ann.button("Play").is_visible()  # Or the note would be spread over several steps.


def test_a_line_keeps_its_notes_when_another_tab_removes_the_one_before(site, visit):
    study = turnfold.Study(turnfold.new(TicTacToe, ["Cy", "Di"], seed=1))
    for cell in range(3):
        study.main.branch(0).match.play(0, {"type": "mark", "cell": cell})
    ann = visit(site.url)
    choose(ann, study)
    ann.page.locator(".to-line").nth(2).click()
    at_step(ann, 1, 1)
    other = Person(ann.page.context)
    with other.page:
        other.page.goto(ann.page.url.replace("line=0.1", "line=0.0"))
        other.page.once("dialog", lambda dialog: dialog.accept())
        other.button("Remove this line").click()
        at_step(other, 0, 0)
    note_box(ann).fill("An edge.")
    lines = downloaded(ann, TicTacToe).lines[1:]
    assert [(it.match.steps[1].action.cell, it.notes) for it in lines] == [
        (1, {1: "An edge."}),
        (2, {}),
    ]


@pytest.mark.parametrize("is_copy", [False, True])
def test_the_offline_page_has_the_lines_and_notes_and_keeps_its_place(visit, tmp_path, is_copy):
    match = played(moves=14)
    study = tree(copy_for(match, 0) if is_copy else match)
    (page := tmp_path / "study.html").write_text(replay_page(study, turnfold.HOST), "utf-8")
    ann = visit(page.as_uri(), offline=True)
    ann.page.locator(".to-note", has_text="Why?").click()
    ann.sees('<b>"Why?"</b>', ".note")
    ann.page.locator(".to-line", has_text="7. ").click()
    ann.page.reload()
    at_step(ann, 7, 9)
    line, viewer = study.lines[2].match, study.main.match.viewer
    assert ann.story() == [it for step in range(8) for it in line.narrate(step, viewer)]
