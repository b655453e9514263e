"""Each planted fault is caught for its own reason, or is known to escape. The guide counts them."""

import re
from pathlib import Path

import pytest

from tests.checking.planted import FAULTS, LISTED, OPENED, Fault, Gallery, Heist, Skirmish, plant
from tests.checking.test_catching import run_pasted
from tests.sizes import FULL_SIZE, size
from turnfold.testing import check

QUICK = {
    *("skipped_reaction_leaves_another_state", "asked_if_looks_for_a_card", "opened_by_seat"),
    *("secret_text_from_the_action", "task_is_not_yielded", "form_is_bounded_by_a_secret"),
}


@pytest.fixture(autouse=True)
def _briefly(monkeypatch):
    """At full size, the check has its own defaults."""
    if not FULL_SIZE:
        monkeypatch.setattr("turnfold.testing.shrinking._EFFORT", 5)
        monkeypatch.setattr("turnfold.testing.suite._STEPS", 150)


def listed(report):
    return [(row.event, row.field) for row in report.audiences if row.tells_whose]


@pytest.mark.parametrize(
    "name", [pytest.param(it, marks=[pytest.mark.slow] * (it not in QUICK)) for it in FAULTS]
)
def test_a_planted_fault(name, tmp_path, monkeypatch):
    game, line = plant(fault := FAULTS[name], name, tmp_path, monkeypatch)
    settings = {"hash_seeds": 2 * ("one process" in (fault.report or ""))}
    if "processor time" in (fault.report or ""):
        settings["rule_seconds"] = 0.2
    if fault.report in (None, LISTED):
        report = check(game, **settings)
        assert (("Opened", "pictures") in listed(report)) == (fault.report == LISTED)
        assert report.notes == ()
        return
    words = fault.report.replace("{line}", re.escape(line) + r"\b")
    with pytest.raises(AssertionError) as caught:
        check(game, **settings)
    explanation, _, reproduction = str(caught.value).partition("paste this into a test file:")
    assert re.search(words, explanation), explanation
    with pytest.raises(AssertionError, match=words):
        run_pasted(reproduction)


def test_the_guide_says_how_many_are_caught_and_names_the_rest():
    guide = (Path(__file__).parents[2] / "docs/guides/checking.md").read_text("utf-8")
    missed = [name for name, fault in FAULTS.items() if fault.report is None]
    marked = sum(fault.report == LISTED for fault in FAULTS.values())
    failed = len(FAULTS) - len(missed) - marked
    claim = (
        f"Of {len(FAULTS)} faults, {failed} fail the check and {marked} are marked in its table."
    )
    assert f"{claim} These {len(missed)} escape:" in " ".join(guide.split())
    assert (
        re.findall(r"(?m)^\| `(\w+)` \|", guide.partition(" escape:")[2])[: len(missed)] == missed
    )


def test_no_fault_changes_more_than_two_places():
    assert {len(fault.changes) for fault in FAULTS.values()} == {1, 2}


@pytest.mark.slow
@pytest.mark.parametrize("game", [Gallery, Heist, Skirmish])
@pytest.mark.parametrize("seed", range(size(1, full=2)))
def test_the_games_are_sound_as_they_are(game, seed):
    report = check(game, seed=seed, hash_seeds=0)
    assert report.notes == report.actions_never_played == ()
    assert listed(report) == []
    tasks = [(row.event, row.field) for row in report.audiences if "task" in row.event]
    assert (("guard (a task)", "seat") in tasks) == (game is Heist)


@pytest.mark.slow
@pytest.mark.parametrize(
    "order", ["sorted(wall.sealed)", "sorted(wall.sealed, key=lambda n: n * 4 % 9)"]
)
def test_cards_that_are_opened_by_face_are_not_listed(order, tmp_path, monkeypatch):
    change = Fault(Gallery, {OPENED: f"yield Opened(tuple({order}))"}, None)
    assert listed(check(plant(change, "by_face", tmp_path, monkeypatch)[0], hash_seeds=0)) == []
