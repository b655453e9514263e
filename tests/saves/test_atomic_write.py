"""Durable and conditional writes, with stand-ins for macOS and Windows."""

import errno
import os
import stat
import subprocess
import sys
from types import SimpleNamespace

import pytest

from turnfold import SaveError
from turnfold.saves import atomic_write
from turnfold.saves.files import replace_file


def on_macos(monkeypatch, refusal=None):
    calls = []

    def note(call, handle):
        calls.append((call, "folder" if stat.S_ISDIR(os.fstat(handle).st_mode) else "file"))

    def fcntl(handle, command):
        if refusal:
            raise OSError(refusal, os.strerror(refusal))
        note(command, handle)

    stand_in = SimpleNamespace(fcntl=fcntl, F_FULLFSYNC="full")
    monkeypatch.setattr(atomic_write, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(atomic_write, "fcntl", stand_in, raising=False)
    monkeypatch.setattr(os, "fsync", lambda handle: note("fsync", handle))
    return calls


@pytest.mark.parametrize("refusal", [None, errno.ENOTSUP, errno.EINVAL, errno.ENOTTY])
def test_macos_flushes_the_drive_where_the_file_system_can(tmp_path, monkeypatch, refusal):
    calls, call = on_macos(monkeypatch, refusal), "fsync" if refusal else "full"
    replace_file(tmp_path / "m", b"new")
    assert calls == [(call, "file"), (call, "folder")]


def test_a_drive_that_fails_to_flush_fails_the_write(tmp_path, monkeypatch):
    on_macos(monkeypatch, errno.EIO)
    with pytest.raises(SaveError, match="cannot write"):
        replace_file(tmp_path / "m", b"new")
    assert os.listdir(tmp_path) == []


def on_windows(monkeypatch, folder):
    def close(handle, close=os.close):
        close(handle)
        (folder / ".turnfold.lock").unlink(missing_ok=True)

    monkeypatch.setattr(atomic_write, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(atomic_write, "fcntl", None)
    monkeypatch.setattr(os, "O_TEMPORARY", 0, raising=False)
    monkeypatch.setattr(os, "close", close)


@pytest.mark.parametrize("system", ["this", "windows"])
def test_no_writer_comes_between_anothers_check_and_its_write(tmp_path, monkeypatch, system):
    def second_writer():
        with pytest.raises(SaveError, match="has locked its folder"):
            replace_file(tmp_path / "m", b"second", lambda: None)

    monkeypatch.setattr(atomic_write, "LOCK_SECONDS", 0)
    if system == "windows":
        on_windows(monkeypatch, tmp_path)
    for data in b"new", b"replaced":
        replace_file(tmp_path / "m", data, second_writer)
        assert os.listdir(tmp_path) == ["m"] and (tmp_path / "m").read_bytes() == data


def test_a_writer_waits_for_the_lock_and_gets_it_when_its_holder_is_killed(tmp_path, monkeypatch):
    program = (
        "import sys; from turnfold.saves.files import replace_file\n"
        "replace_file(sys.argv[1], b'killed', lambda: input('locked\\n'))"
    )
    command = [sys.executable, "-c", program, tmp_path / "m"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        clock = SimpleNamespace(monotonic=lambda: 0, sleep=lambda _: (holder.kill(), holder.wait()))
        monkeypatch.setattr(atomic_write, "time", clock)
        replace_file(tmp_path / "m", b"new", lambda: None)
        assert holder.returncode is not None
    assert (tmp_path / "m").read_bytes() == b"new"


def test_a_file_system_without_locks_can_still_be_written_to(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(atomic_write.fcntl, "flock", refuse)
    replace_file(tmp_path / "m", b"new", lambda: None)
    assert (tmp_path / "m").read_bytes() == b"new"
