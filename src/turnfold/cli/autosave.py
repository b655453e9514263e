"""The file that a match in the terminal is kept in."""

import os
import shlex
from typing import Any

from turnfold.cli.savefiles import check_free
from turnfold.core.match import Match
from turnfold.saves.files import Format, save


class Autosave:
    """With no `path`, nothing is written. `flags` are what `--resume` will need besides it."""

    def __init__(self, match: Match[Any], flags: list[str]) -> None:
        self.path: str | None = None
        self._match = match
        self._flags = flags
        self._format: Format | None = None
        self._written = match.revision

    def adopt(self, path: str, format: Format) -> None:
        """Go on in the file that the match was loaded from."""
        self.path, self._format = path, format

    def start(self, path: str, force: bool, advice: str) -> None:
        """Write to another file from now on. If that fails, the old one stays in use."""
        if self.path and os.path.realpath(path) == os.path.realpath(self.path):
            return
        check_free(path, force, advice)
        save(self._match, path)
        self.path, self._format, self._written = path, None, self._match.revision

    def write(self) -> None:
        if self.path and self._written != self._match.revision:
            save(self._match, self.path, self._format)
            self._written = self._match.revision

    def farewell(self) -> str:
        if self.path is None:
            return "The match was not saved."
        return "Saved. To go on: " + shlex.join(
            ["turnfold", "play", "--resume", self.path, *self._flags]
        )
