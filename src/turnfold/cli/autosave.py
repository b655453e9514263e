"""The file that a match in the terminal is kept in.

A change is written before it is committed, and only over the bytes that this terminal last read or
wrote. No lock is held between writes, so a terminal that is forgotten or killed blocks nobody.
"""

import os
from itertools import count
from typing import Any

from turnfold.cli.bot_seats import METADATA_KEY
from turnfold.cli.savefiles import is_same_file, write_file
from turnfold.core.errors import Conflict, SaveError
from turnfold.core.match import Match
from turnfold.core.records import Action, Step
from turnfold.core.seats import HOST, Seat
from turnfold.interrupts import uninterrupted
from turnfold.saves.binary.frames import MAGIC
from turnfold.saves.files import Format, encode, format_for, load, read_file, replace_file
from turnfold.saves.writing import contents_of


class Autosave:
    """`data` is what the file at `path` held when it was loaded. With no path, none is written."""

    def __init__(self, match: Match[Any], path: str | None = None, data: bytes = b"") -> None:
        self.path = path
        self._match = match
        self._data = data
        self._revision = match.revision

    def start(self, path: str, force: bool, advice: str) -> None:
        """Write to another file from now on. If that fails, the old one stays in use."""
        if self.path and is_same_file(path, self.path):
            self.finish()
            return
        data = _encode(self._match, format_for(path))
        with uninterrupted():
            write_file(path, data, force, advice)
            self.path, self._data, self._revision = path, data, self._match.revision

    def play(self, seat: Seat, action: Action) -> Step:
        step = self._match.propose(seat, action)
        after = self._match.copy()
        if self.path:
            after.play(seat, action)
        with uninterrupted():
            self._write(after)
            self._match.commit(step)
        return step

    def undo(self, to: int) -> None:
        after = self._match.copy()
        after.undo(to=to)
        with uninterrupted():
            self._write(after)
            self._match.undo(to=to)

    def finish(self) -> None:
        """See that the file holds the match as it is now."""
        with uninterrupted():
            if self.path is None:
                return
            if self._revision != self._match.revision or not os.path.exists(self.path):
                self._write(self._match)
            elif self._has_changed(self.path):
                raise self._conflict(self.path)

    def _write(self, match: Match[Any]) -> None:
        if (path := self.path) is None:
            return

        def check() -> None:
            if self._has_changed(path):
                raise _Changed

        data = _encode(match, self._format())
        try:
            replace_file(path, data, check)
        except _Changed:
            raise self._conflict(path) from None
        self._data, self._revision = data, match.revision

    def _format(self) -> Format:
        return "binary" if self._data.startswith(MAGIC) else "json"

    def _has_changed(self, path: str) -> bool:
        """A file that is gone holds nothing to overwrite."""
        if not os.path.isfile(path):
            return False
        return os.path.getsize(path) != len(self._data) or read_file(path) != self._data

    def _conflict(self, path: str) -> Conflict:
        """Leave the file alone from now on. Keep this match in another, if that one lacks it."""
        self.path = None
        stopped = f"{path} was changed by another terminal or program, so this one has stopped"
        if _holds(path, self._match):
            return Conflict(f"{stopped}. It holds every move that was shown here: resume it")
        stem, extension = os.path.splitext(path)
        names = (f"{stem}-conflict-{number}{extension}" for number in count(1))
        other = next(name for name in names if not os.path.lexists(name))
        try:
            write_file(other, _encode(self._match, self._format()), False, "it was just made")
        except SaveError as error:
            return Conflict(f"{stopped}. The match as it was here could not be kept: {error}")
        return Conflict(f"{stopped}. The match as it was here is kept in {other}")


class _Changed(Exception):
    pass


def _holds(path: str, match: Match[Any]) -> bool:
    """Whether the file is of this match, at its latest step or a later one."""
    try:
        saved = load(path, game=match.game)
    except SaveError:
        return False
    ours, theirs = ((each.seed, each.players, each.header.options) for each in (match, saved))
    return ours == theirs and saved.steps[: len(match.steps)] == match.steps


def _encode(match: Match[Any], format: Format) -> bytes:
    contents = contents_of(match, HOST)
    metadata = contents.header["metadata"]
    # The terminal's saves have these two keys in this order, which is not the sorted one.
    metadata[METADATA_KEY] = {key: metadata[METADATA_KEY][key] for key in ("bots", "bot")}
    return encode(contents, format)
