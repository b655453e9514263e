import csv
import errno
import gc
import json
import statistics
import tracemalloc
from pathlib import Path

import attrs
import numpy as np
import pytest

import turnfold
from tests.bots.toys import Picking
from tests.simulation.toys import OddNames, Teams
from turnfold.simulation import simulate
from turnfold.simulation.tally import wilson

HIGHEST = "tests.simulation.toys:Highest"


def rows(path="out.csv"):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_the_figures_are_those_of_the_rows():
    report = simulate(Teams, 300, players=2, seed=1, workers=1, csv="out.csv")
    table = rows()
    assert [row["match"] for row in table] == [str(index) for index in range(300)]
    for seat, standing in enumerate(report.seats):
        scores = [int(row[f"score_{seat}"]) for row in table]
        assert standing.wins == sum(row[f"won_{seat}"] == "1" for row in table)
        assert standing.shared == sum(row["won_0"] == row["won_1"] for row in table) > 0
        assert standing.interval == wilson(standing.wins / 300, 300)
        assert standing.scores.mean == pytest.approx(statistics.mean(scores))
        assert standing.scores.deviation == pytest.approx(statistics.stdev(scores))
        assert (standing.scores.lowest, standing.scores.highest) == (0, 4)
    gaps = [abs(int(row["score_0"]) - int(row["score_1"])) for row in table]
    assert report.score_gap.mean == pytest.approx(statistics.mean(gaps))
    odd = [row[f"won_{s}"] for row in table for s in (0, 1) if row[f"group_parity_{s}"] == "odd"]
    standing = report.groups["parity"]["odd"]
    assert (standing.played, standing.wins) == (len(odd), odd.count("1"))
    assert (report.lengths, report.actions, report.events) == (
        ((2, 300),),
        {"pick": 600},
        {"picked": 600},
    )


def test_wilson_intervals_have_their_known_values():
    assert wilson(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert wilson(1, 10) == pytest.approx((0.7225, 1), abs=1e-4)


def test_bots_take_every_seat_in_turn_unless_told_not_to():
    report = simulate(Picking, 40, bots=[HIGHEST, "random"], workers=1, csv="out.csv")
    assert [row["bot_0"] for row in rows()[:3]] == [HIGHEST, "random", HIGHEST]
    assert report.bots[HIGHEST].wins == 40 > report.bots["random"].wins
    fixed = simulate(Picking, 40, bots=[HIGHEST, "random"], workers=1, rotate=False)
    assert fixed.seats[0] == fixed.bots[HIGHEST]


def test_the_last_bot_fills_the_table_and_its_seats_are_not_counted_as_independent():
    report = simulate("crispy-critters", 3, players=3, bots=[HIGHEST, "random"], workers=1)
    others = report.bots["random"]
    assert (others.played, others.interval) == (6, wilson(others.wins / 6, 3))


def test_what_never_happened_is_listed():
    assert simulate("kuhn-poker", 5, bots=HIGHEST, workers=1).actions == {"bet": 10, "pass": 0}


def test_the_random_bot_plays_as_it_does_when_it_is_given_an_observation(monkeypatch):
    quick = simulate("crispy-critters", 3, seed=1, workers=1)
    monkeypatch.setattr("turnfold.simulation.playing.RandomBot", None)
    assert simulate("crispy-critters", 3, seed=1, workers=1) == quick


def test_a_drawn_seed_is_reported_and_repeats_the_run():
    report = simulate("kuhn-poker", 50, workers=1)
    assert simulate("kuhn-poker", 50, seed=report.seed, workers=1) == report
    assert simulate("kuhn-poker", 1, workers=1).seed != report.seed


def test_numpys_whole_numbers_count_and_the_report_holds_plain_ones():
    plain = {"games": 9, "players": 2, "workers": 2, "max_steps": 2, "seed": 1}
    report = simulate("kuhn-poker", **{name: np.int8(value) for name, value in plain.items()})
    assert report.failures and report == simulate("kuhn-poker", **plain)
    assert json.dumps(attrs.asdict(report))


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.slow
def test_memory_stays_flat_as_the_matches_grow_tenfold(workers, monkeypatch):
    monkeypatch.setattr("turnfold.simulation.schedule._LARGEST_BATCH", 5)

    def peak(games):
        # Python keeps up to 2,000 freed tuples of each length, until a full collection. Those
        # would pass for growth, so it is given them beforehand.
        gc.collect()
        spare = [(None,) * length for length in range(1, 21) for _ in range(2000)]
        del spare
        tracemalloc.start()
        try:
            simulate(Teams, games, players=2, workers=workers, csv="out.csv", overwrite=True)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(10)
    assert peak(2000) < peak(200) + 150_000  # Keeping each match's ending would take 700 kB.


def test_cells_stay_text_in_a_spreadsheet_and_numbers_stay_numbers():
    simulate(OddNames, 20, players=2, seed="=cmd", workers=1, csv="out.csv")
    first = rows()[0]
    assert first["seed"] == "'=cmd#0"
    assert (first["group_\x1b[2J_0"], first["group_\x1b[2J_1"]) == ("'=1+1", "' @a;\"\n$\\nope$")
    assert min(int(row["score_0"]) for row in rows()) < 0


def test_a_csv_file_that_cannot_be_finished_leaves_the_old_one(monkeypatch):
    def fill_the_disk(cell):
        raise OSError(errno.ENOSPC, "No space left on device")

    Path("out.csv").write_text("mine")
    monkeypatch.setattr("turnfold.csv_rows._escape_formula", fill_the_disk)
    with pytest.raises(turnfold.SaveError, match="No space left"):
        simulate("kuhn-poker", 5, workers=1, csv="out.csv", overwrite=True)
    assert [path.read_text() for path in Path().iterdir()] == ["mine"]


def test_a_file_that_comes_during_the_run_is_not_replaced():
    class Scribbling(Picking):
        def groups(self, picks):
            Path("out.csv").write_text("mine")
            return {}

    with pytest.raises(turnfold.SaveError, match="already there"):
        simulate(Scribbling, 1, players=2, workers=1, csv="out.csv")
    assert Path("out.csv").read_text() == "mine"


def test_names_stay_text_in_the_table_and_the_plot():
    report = simulate(OddNames, 5, players=2, workers=1)
    assert all(line.isprintable() for line in str(report).split("\n"))
    assert "\\x1b[2J" in str(report)
    report.plot("out.svg")
    assert "$\\nope$" in Path("out.svg").read_text()
    with pytest.raises(turnfold.SaveError, match="already there"):
        report.plot("out.svg")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"games": 0}, "games must be"),
        ({"games": True}, "games must be"),
        ({"workers": 0}, "workers must be"),
        ({"workers": 2.0}, "workers must be"),
        ({"max_steps": -1}, "max_steps must be"),
        ({"players": 9}, "is for 2 players"),
        ({"bots": ["random"] * 3}, "3 bots for 2 seats"),
        ({"bots": []}, "a list of names"),
        ({"bots": "nobody"}, "unknown bot"),
        ({"options": {"x": 1}}, "no option"),
        ({"seed": "s" * 1000}, "at most 900"),
        ({"dask": object(), "workers": 2}, "not both"),
        ({"csv": "nowhere/out.csv"}, "no folder"),
        ({"csv": ".", "overwrite": True}, "is a folder"),
    ],
)
def test_bad_settings_are_refused_before_anything_is_written(settings, message):
    with pytest.raises(turnfold.TurnfoldError, match=message):
        simulate("kuhn-poker", **{"games": 5, "csv": "out.csv", **settings})
    assert list(Path().iterdir()) == []
