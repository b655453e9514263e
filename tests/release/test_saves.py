"""Saves that a release wrote hold what they held, and can be played on."""

import io
import shutil

import pytest

import turnfold
from tests.release.commands import run
from tests.release.reading import changes_from, load_save, read_match
from tests.release.releases import (
    RELEASES,
    differences,
    each_release,
    each_release_slowly,
    recorded,
)
from turnfold.testing import play_out

SUFFIX = ".expected.json"
RECORDS = [path for release in RELEASES for path in sorted(release.glob(f"saves/*{SUFFIX}"))]
SAVES = [
    pytest.param(
        record.with_name(record.name.replace(SUFFIX, suffix)),
        record,
        id=f"{record.parents[1].name}-{record.name.replace(SUFFIX, suffix)}",
        marks=[] if record.parents[1] == RELEASES[0] else [pytest.mark.slow],
    )
    for record in RECORDS
    for suffix in (".turnfold", ".json")
]


@pytest.mark.parametrize(("save", "record"), SAVES)
def test_a_save_reads_as_it_did_and_play_goes_on(save, record):
    release, expected = save.parents[1], recorded(record)
    assert changes_from(expected, read_match(load_save(release, save))) == []

    match = load_save(release, save)
    if match.header.viewer != "host":
        with pytest.raises(turnfold.IllegalAction):
            match.undo()
        return
    if match.header.rules_version == match.game.version:
        turnfold.verify(match)
    for _ in range(5):
        if match.to_act:
            match.play(match.to_act[0], match.legal(match.to_act[0])[0])
    again = turnfold.loads(turnfold.dumps(match), game=type(match.game))
    assert (again.state, again.result) == (match.state, match.result)


@each_release
def test_stacked_outcomes_that_were_left_still_come(release):
    match = load_save(release, release / "saves" / "pig.stacked.turnfold")
    assert [match.play(0, {"type": "roll"}).events[0].pips for _ in range(3)] == [2, 3, 2]
    assert play_out(match).result


@each_release
def test_what_an_app_stored_is_restored(release):
    rows = recorded(release / "saves" / "app-rows.json")
    match = turnfold.restore(rows["header"], rows["steps"], revision=rows["revision"])
    assert changes_from(rows["expected"], read_match(match)) == []
    assert play_out(match).result


@each_release_slowly
@pytest.mark.parametrize("suffix", [".turnfold", ".json"])
def test_a_match_from_the_terminal_is_resumed_with_its_bots(release, suffix, tmp_path):
    """Seat 1 is the person, and the others are `random` bots, neither of which is the default."""
    original = release / "saves" / f"crispy-critters.terminal{suffix}"
    path = shutil.copyfile(original, tmp_path / original.name)
    before = turnfold.load(path)
    assert run(["play", "--resume", str(path)])[0] == 0
    assert turnfold.load(path).steps == before.steps

    assert run(["play", "--resume", str(path)], io.StringIO("1\n" * 1000))[0] == 0
    after = turnfold.load(path)
    assert after.result and after.steps[: len(before.steps)] == before.steps
    assert differences(before.header.metadata, after.header.metadata) == []
    assert path.read_bytes()[:1] == original.read_bytes()[:1]
