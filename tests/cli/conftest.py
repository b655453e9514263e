import io
import shlex
from typing import NamedTuple

import pytest

from turnfold.cli import main


class Run(NamedTuple):
    status: int
    out: str
    err: str

    def fails(self, cause, status=1):
        """Whether it stopped with one line that names the cause."""
        return self.status == status and self.err.count("\n") == 1 and cause in self.err


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs a command in an empty folder, with the answers as its input."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)

    def run(command, *answers, stdin=None):
        monkeypatch.setattr("sys.stdin", stdin or io.StringIO("".join(f"{a}\n" for a in answers)))
        try:
            status = main(shlex.split(command))
        except SystemExit as stop:
            status = stop.code
        return Run(status, *capsys.readouterr())

    return run
