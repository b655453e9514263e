"""What only a real process shows: signals, pipes and a terminal."""

import os
import select
import signal
import subprocess
import sys
from contextlib import contextmanager
from subprocess import PIPE

import pytest

import turnfold

pty = pytest.importorskip("pty", reason="these tests need a POSIX terminal")

PLAY = "play crispy-critters --bot random --seed 3"


@contextmanager
def started(command, folder, env=(), stdin=PIPE, stdout=PIPE):
    with subprocess.Popen(
        [sys.executable, "-m", "turnfold", *command.split()],
        cwd=folder,
        env={**os.environ, "TERM": "xterm", "NO_COLOR": "", **dict(env)},
        stdin=stdin,
        stdout=stdout,
        stderr=PIPE,
        # A test run in the background would pass on that it ignores Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def read_until(descriptor, text):
    seen = b""
    while text not in seen:
        assert select.select([descriptor], [], [], 120)[0], seen
        chunk = os.read(descriptor, 4096)
        assert chunk, seen
        seen += chunk
    return seen


@pytest.mark.parametrize(("stop", "status"), [("SIGINT", 130), ("SIGKILL", -9), (None, 0)])
def test_ctrl_c_a_kill_or_the_end_of_input_loses_nothing(tmp_path, stop, status):
    with started(f"{PLAY} --save m", tmp_path) as process:
        read_until(process.stdout.fileno(), b"Seat 0> ")
        os.write(process.stdin.fileno(), b"1\n")
        read_until(process.stdout.fileno(), b"Seat 0> ")
        if stop:
            process.send_signal(getattr(signal, stop))
            process.wait(120)
        out, err = process.communicate(timeout=120)
    assert (process.returncode, err) == (status, b"")
    assert (b"--resume m" in out) == (stop != "SIGKILL")
    assert len(turnfold.load(tmp_path / "m").steps) == 2
    assert os.listdir(tmp_path) == ["m"]


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_is_wiped_between_people_and_colour_follows_no_color(tmp_path, no_color):
    ours, theirs = pty.openpty()
    try:
        with started(f"{PLAY} --bots none", tmp_path, {"NO_COLOR": no_color}, theirs, theirs):
            os.write(ours, b"\n1\nstop\n\n")
            seen = read_until(ours, b"Pass the keyboard to Seat 1")
    finally:
        os.close(ours)
        os.close(theirs)
    before, after = seen.split(b"\x1b[H\x1b[2J\x1b[3J")
    assert b"Your hand" in before and b"Your hand" not in after
    assert (b"\x1b[" in before) == (not no_color)


def test_a_reader_that_goes_away_causes_no_traceback(tmp_path):
    with started(f"{PLAY} --bots all", tmp_path) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_the_hash_seed_and_the_terminals_encoding_change_no_save(tmp_path):
    for name, encoding in ("1", "utf-8"), ("2", "ascii"):
        env = {"PYTHONHASHSEED": name, "PYTHONIOENCODING": encoding}
        with started(f"{PLAY} --players Zoë,李 --bots all --save {name}", tmp_path, env) as process:
            process.communicate(timeout=120)
        assert process.returncode == 0
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()
