import json
import os
import pty
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from turnfold import to_data
from turnfold.cli import main
from turnfold.simulation import simulate

KUHN = ["simulate", "kuhn-poker", "--games", "20", "--seed", "1", "--workers", "1"]


def test_the_table_has_every_part_and_no_bar_off_a_terminal(capsys):
    assert main([*KUHN, "--bots", "ismcts@20, random"]) == 0
    out, err = capsys.readouterr()
    starts = {line.split()[0] for line in out.splitlines() if line}
    assert starts >= {"seat", "bot", "ismcts@20", "steps", "score", "action", "event", "shown"}
    assert err == ""


def test_the_json_is_the_report_that_python_gets(capsys):
    assert main([*KUHN, "--json"]) == 0
    report = simulate("kuhn-poker", 20, seed=1, workers=1)
    assert json.loads(capsys.readouterr().out) == to_data(report)


def test_options_reach_the_game(capsys):
    def length(goal):
        main(["simulate", "turnfold.examples.pig:Pig", *KUHN[2:], "--json", "--option", goal])
        return json.loads(capsys.readouterr().out)["length"]["mean"]

    assert length("goal=5") < length("goal=30")


def test_failed_matches_make_the_exit_status_1(capsys):
    assert main([*KUHN, "--max-steps", "2", "--failures", "stuck"]) == 1
    path = re.search(r"saved as (stuck.*)", capsys.readouterr().out)[1]
    assert main(["verify", path]) == 0


@pytest.mark.parametrize(
    ("flag", "name", "start"), [("--csv", "a.csv", b'"match"'), ("--plot", "a.png", b"\x89PNG")]
)
def test_a_file_is_replaced_only_with_force(flag, name, start, capsys):
    Path(name).write_text("mine")
    assert main([*KUHN, flag, name]) == 1
    out, err = capsys.readouterr()
    assert (out, Path(name).read_text()) == ("", "mine")
    assert "--force" in err
    assert main([*KUHN, flag, name, "--force"]) == 0
    assert Path(name).read_bytes().startswith(start)


def test_a_plot_that_cannot_be_written_is_refused_before_the_run(capsys):
    assert main([*KUHN, "--plot", "a.txt"]) == 1
    assert capsys.readouterr().out == ""
    with pytest.raises(SystemExit):
        main([*KUHN, "--plot", "a.svg", "--csv", "./a.svg"])


@pytest.mark.parametrize(
    ("flags", "package", "ours", "extra"),
    [
        (["--plot", "a.png"], "matplotlib", "plot", "sim"),
        (["--dask", ""], "distributed", "cluster", "dask"),
    ],
)
def test_a_missing_extra_is_named(flags, package, ours, extra, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, package, None)
    monkeypatch.delitem(sys.modules, f"turnfold.simulation.{ours}", raising=False)
    assert main(["simulate", "kuhn-poker", *flags]) == 1
    assert f"turnfold[{extra}]" in capsys.readouterr().err


@pytest.mark.parametrize("workers", ["1", "2"])
def test_a_terminal_shows_progress_and_ctrl_c_reports_what_is_done(workers):
    screen, terminal = pty.openpty()
    flags = ["--games", "1000000000", "--seed", "1", "--workers", workers, "--json", "--csv", "a"]
    with subprocess.Popen(
        [sys.executable, "-m", "turnfold", "simulate", "kuhn-poker", *flags],
        stdout=subprocess.PIPE,
        stderr=terminal,
        start_new_session=True,
        # A test run in the background would hand down an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        try:
            shown = b""
            while b" left" not in shown:
                shown += os.read(screen, 1000)
            os.killpg(process.pid, signal.SIGINT)
            data = json.loads(process.communicate(timeout=60)[0])
        finally:
            process.kill()
            os.close(screen)
    assert re.search(rb"\] [\d,]+ of 1,000,000,000", shown)
    assert (process.returncode, data["interrupted"]) == (130, True)
    shorter = to_data(simulate("kuhn-poker", data["finished"], seed=1, workers=1))
    assert {**data, "games": data["finished"], "interrupted": False} == shorter
    assert len(Path("a").read_text().splitlines()) == 1 + data["finished"]
