"""`replay`, `verify` and `convert`."""

import json
from pathlib import Path

import pytest

import turnfold
from tests.cli.toys import BIDS, Bids
from turnfold import HOST, SPECTATOR, SaveError
from turnfold.cli.savefiles import naming_edits
from turnfold.testing import play_out


@pytest.fixture
def match(cli):
    """A finished match in the file "done", and its first steps in "going"."""
    match = play_out(turnfold.new("crispy-critters", ["Ann", "Bo"], seed="the-seed"))
    turnfold.save(match, "done")
    turnfold.save(match.at(9), "going")
    return match


@pytest.mark.parametrize(
    ("flags", "viewer", "last"),
    [
        ("done", HOST, None),
        ("done --seat 0", 0, None),
        ("done --seat spectator --at 0", SPECTATOR, 0),
        ("done --at 4", HOST, 4),
        ("going", SPECTATOR, 9),
        ("going --seat 1", 1, 9),
        ("going --seat all", HOST, 9),
    ],
)
def test_a_replay_shows_what_its_viewer_saw(cli, match, flags, viewer, last):
    shown = match if last is None else match.at(last)
    told = [shown.narrate(step, viewer) for step in shown.steps]
    story, table = cli(f"replay {flags}").out.split("\n\n")
    assert [line[6:] for line in story.splitlines()[2:]] == [s for each in told for s in each]
    assert table.splitlines() == list(match.game.draw(shown.view(viewer), viewer, match.players))
    data = json.loads(cli(f"replay {flags} --json").out)
    assert [step.pop("narration") for step in data["log"]] == told
    assert data["log"] == turnfold.to_data(list(shown.log(viewer)))
    assert data["view"] == turnfold.to_data(shown.view(viewer))
    assert data["seed"] == ("the-seed" if flags == "done" else None)


@pytest.mark.parametrize(
    ("command", "cause", "status"),
    [
        ("replay gone", "no such file", 1),
        ("replay .", "directory", 1),
        ("replay going --at 10", "steps are 0 to 9", 1),
        ("replay going --seat 2", "no seat 2", 1),
        ("replay going --seat -1", "no seat -1", 1),
        ("replay going --seat Ann", "a seat's number", 2),
        (f"replay going --game {BIDS}", "not of bids", 1),
        ("convert going out --seat 2", "no seat 2", 1),
        ("convert going out --format xml", "invalid choice", 2),
        ("convert going done", "--force", 1),
        ("replay going --html done", "--force", 1),
        ("verify done --commitment abc", "64 hexadecimal", 2),
    ],
)
def test_bad_input_gets_one_line_and_touches_no_file(cli, match, command, cause, status):
    assert cli(command).fails(cause, status)
    assert Path("done").read_bytes() == turnfold.dumps(match) and not Path("out").exists()


def test_control_characters_in_a_name_never_reach_the_terminal(cli):
    names = "'A\x1b[2J\x07,B\x9b\u202e\r\nb'"
    runs = [cli(f"play crispy-critters --players {names} --bots none --save m", "", 1)]
    runs += [cli(command) for command in ("replay m", "replay m --json", "convert m o --seat 0")]
    for run in runs:
        assert run.status == 0 and "[2J" in run.out
        assert run.out.replace("\n", "").isprintable()


@pytest.mark.parametrize("field", ["game", "options", "key", "type", "reason"])
def test_control_characters_in_an_edited_save_never_reach_the_terminal(cli, match, field):
    match = match.at(9)
    match.end("the-reason")
    text, nasty = turnfold.dumps(match, "json").decode(), json.dumps("\x1b[2J\x9b\u202e\n")
    old, new = {
        "game": ('"crispy-critters"', nasty),
        "options": ('"standard-1"', nasty),
        "key": ('"events"', f'{nasty}: 0, "events"'),
        "type": ('"card_drawn"', nasty),
        "reason": ('"the-reason"', nasty),
    }[field]
    Path("m\x07").write_text(text.replace(old, new))
    runs = [cli(f"{line} 'm\x07'") for line in ("replay", "verify", "verify --json")]
    runs.append(cli("convert 'm\x07' out --salvage"))
    printed = "".join(run.out + run.err for run in runs)
    assert printed.replace("\n", "").isprintable() and "[2J" in printed


def test_narration_is_wrapped_between_words_on_a_terminal(cli, match, monkeypatch):
    plain = cli("replay done").out.partition("\n\n")[0]
    for name, value in ("COLUMNS", "50"), ("NO_COLOR", "1"):
        monkeypatch.setenv(name, value)
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    narrow = cli("replay done").out.partition("\n\n")[0]
    assert narrow.split() == plain.split()
    assert max(map(len, narrow.splitlines()[1:])) <= 50 < max(map(len, plain.splitlines()[1:]))


def test_verify_goes_on_after_a_bad_file(cli, match):
    Path("edited").write_bytes(turnfold.dumps(match, "json").replace(b"the-seed", b"another"))
    Path("foreign").write_text("hello")
    run = cli("verify edited gone foreign done going")
    assert run.status == 1 and "2 of 5" in run.out and "going: ok" in run.out
    edited, gone, foreign = run.err.splitlines()
    assert "edited: step 0" in edited and "no such" in gone and "not a turnfold save" in foreign
    verdicts = json.loads(cli("verify gone done --json").out)
    assert [(each["file"], each["ok"]) for each in verdicts] == [("gone", False), ("done", True)]
    assert cli("verify done going").status == 0


@pytest.mark.parametrize("is_expanded", [True, False], ids=["by the shell", "as on Windows"])
def test_verify_of_a_whole_folder_passes_over_stray_files(cli, match, is_expanded):
    Path("saves").mkdir()
    for name in "._a[1]", ".DS_Store", "Thumbs.db", "Desktop.ini", "b~", "#b#", ".b.swp":
        Path("saves", name).write_bytes(b"\0\5\26\7")
    for name in "a[1]", "b":
        turnfold.save(match, Path("saves", name))
    files = " ".join(map(str, Path("saves").iterdir())) if is_expanded else "saves/*"
    run = cli(f"verify {files}")
    assert run.status == 0 and "2 of 2" in run.out
    assert cli("verify saves/Thumbs.db").fails("not a turnfold save")
    assert cli("verify saves/*.json").fails("no such file")


def test_players_with_one_name_are_told_apart_on_the_screen_but_not_in_data(cli):
    runs = [cli("play crispy-critters --players Ann,Ann --bot random --seed 3 --save m", 1, "log")]
    runs += [cli(line) for line in ("replay m --seat 1", "convert m o --seat 1")]
    runs.append(cli("demo kuhn-poker --players Ann,Ann"))
    for run in runs:
        assert run.out.count("Ann") == run.out.count("Ann (seat ") > 0
    assert json.loads(cli("replay m --json").out)["players"] == ["Ann", "Ann"]


def test_a_save_is_replayed_and_converted_whatever_the_rules_now_do(cli):
    turnfold.save(turnfold.new(Bids, 2), "m")
    for command in "replay m", "replay m --json", "replay m --html page", "convert m m.json":
        assert cli(f"{command} --game tests.cli.toys:Ruleless").err == ""


def test_verify_says_that_a_match_could_not_start_today(cli):
    turnfold.save(play_out(turnfold.new(Bids, 3)), "m")
    run = cli("verify m --game tests.cli.toys:Duel")
    assert run.status == 0 and "cannot be started today: bids is for 2 players" in run.out


def test_an_edit_that_cannot_be_shown_or_played_on_is_named(cli):
    match = turnfold.new("kuhn-poker", 2, seed=1)
    for seat in 0, 1:
        match.play(seat, {"type": "bet"})
    data = json.loads(turnfold.dumps(match, "json"))
    events = data["steps"][2]["events"]
    events.pop()
    Path("m").write_text(json.dumps(data))
    assert cli("play --resume m").fails("nobody is to act: step 2: events[2] is missing")
    events[1]["cards"] = []
    Path("m").write_text(json.dumps(data))
    assert cli("replay m").fails("m: step 2: events[1] (shown) differs in cards")


def test_verify_mentions_other_rules_and_outlives_a_crash_in_them(cli):
    turnfold.save(play_out(turnfold.new(Bids, 2)), "m")
    assert cli("verify m").fails("unknown game 'bids'")
    assert "differs" not in cli(f"verify m --game {BIDS}").out
    run = cli("verify m --game tests.cli.toys:Revised")
    assert run.status == 0 and "rules version differs" in run.out
    assert cli("verify m m --game tests.cli.toys:Crashing").err.count("oops") == 2


def test_verify_checks_a_commitment(cli, match):
    drawn = play_out(turnfold.new("crispy-critters", 2))
    turnfold.save(drawn, "m")
    run = cli(f"verify m --commitment {drawn.commitment.upper()}")
    assert run.status == 0 and "commitment matches" in run.out
    assert cli(f"verify m --commitment {'0' * 64}").fails("does not match")
    assert cli(f"verify done --commitment {drawn.commitment}").fails("no commitment")


@pytest.mark.parametrize("change", ["seed", "players", "options", "shuffle"])
def test_a_host_who_changed_the_deal_after_publishing_is_caught(cli, change):
    published = turnfold.new("crispy-critters", ["Ann", "Bo"])
    cards = turnfold.to_data(published.game.options.cards)
    cards["critters"][0]["count"] += 1
    terms = {"players": ["Ann", "Bo"], "seed": published.seed} | {
        "seed": {"seed": None},
        "players": {"players": ["Bo", "Ann"]},
        "options": {"options": {"cards": cards}},
        "shuffle": {},
    }[change]
    data = json.loads(turnfold.dumps(play_out(turnfold.new("crispy-critters", **terms)), "json"))
    if change == "shuffle":
        data["steps"][0]["events"][0]["cards"].reverse()
    Path("m").write_text(json.dumps(data))
    cause = "step 0" if change == "shuffle" else "commitment does not match"
    assert cli(f"verify m --commitment {published.commitment}").fails(cause)


def test_a_crash_on_an_edited_save_is_put_down_to_the_edit(match):
    text = turnfold.dumps(match, "json")
    with pytest.raises(IndexError), naming_edits("m", turnfold.loads(text)):
        raise IndexError
    edited = turnfold.loads(text.replace(b"the-seed", b"another"))
    with pytest.raises(SaveError, match=r"m: step 0: events\[0\]"), naming_edits("m", edited):
        raise IndexError


def test_convert_changes_the_format_and_loses_nothing(cli, match):
    cli("convert done a.json")
    cli("convert a.json b.json --format binary")
    assert Path("a.json").read_bytes() == turnfold.dumps(match, "json")
    assert Path("b.json").read_bytes() == Path("done").read_bytes()
    assert cli("convert going done --force").status == 0
    assert len(turnfold.load("done").steps) == 10


@pytest.mark.parametrize(("seat", "viewer"), [("0", 0), ("spectator", SPECTATOR)])
def test_convert_exports_one_viewer(cli, match, seat, viewer):
    cli(f"convert going out --seat {seat}")
    assert Path("out").read_bytes() == turnfold.dumps(match.at(9), seat=viewer)
    assert cli("replay out").out == cli(f"replay going --seat {seat}").out
    assert cli("replay out --seat 1").fails("holds only")


def test_convert_salvages_the_steps_before_the_damage(cli, match):
    Path("cut").write_bytes(Path("done").read_bytes()[:-10])
    assert cli("convert cut out").fails("cut short")
    assert "cut short" in json.loads(cli("convert cut out --salvage --json").out)["fault"]
    assert turnfold.load("out").steps == match.steps[:-1]
    assert "no damage" in cli("convert done whole --salvage").out
