"""Writing the three files. None takes its place until all three are whole on disk."""

import json
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, Self

from turnfold.core.errors import SaveError
from turnfold.export.formats import FORMATS
from turnfold.export.rows import EVENT_COLUMNS, STEP_COLUMNS, MatchRows, match_columns
from turnfold.interrupts import uninterrupted
from turnfold.saves.files import replace_file


def table_paths(folder: str, format: str) -> list[str]:
    return [os.path.join(folder, f"{name}.{format}") for name in ("matches", "steps", "events")]


class Tables:
    """Takes one match at a time. Unless `finish` is called, the folder is left as it was.

    Any match may bring more seats, and so more columns, so the matches' rows wait on disk.
    """

    def __init__(self, folder: str, format: str, check_free: Callable[[str], None]) -> None:
        """`check_free` raises for a file that must not be replaced."""
        self.matches = self.steps = self.events = 0
        self._folder = folder
        self._format = FORMATS[format]
        self._paths = table_paths(folder, format)
        self._check_free = check_free
        self._seats = 0
        self._moves: list[tuple[str, str]] = []

    def __enter__(self) -> Self:
        with self._writing(), ExitStack() as stack:
            self._check()
            self._make_folder(stack)
            self._waiting = tempfile.TemporaryFile(dir=self._folder)
            stack.callback(_quietly, self._waiting.close)
            self._steps, self._events = (self._temporary(path, stack) for path in self._paths[1:])
            self._steps.write(self._format.heading(STEP_COLUMNS))
            self._events.write(self._format.heading(EVENT_COLUMNS))
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        with uninterrupted():
            self._cleanup.close()

    def add(self, rows: MatchRows) -> None:
        with self._writing():
            self._waiting.write(f"{json.dumps(rows.match)}\n".encode())
            self._steps.write(self._format.lines(STEP_COLUMNS, rows.steps))
            self._events.write(self._format.lines(EVENT_COLUMNS, rows.events))
        self._seats = max(self._seats, rows.match["seats"])
        self.matches += 1
        self.steps += len(rows.steps)
        self.events += len(rows.events)

    def finish(self) -> None:
        with self._writing():
            for file in self._steps, self._events:
                file.flush()
                os.fsync(file.fileno())
                file.close()
            self._waiting.seek(0)
            with uninterrupted():
                replace_file(self._paths[0], self._match_lines(), self._move_the_others)

    def _match_lines(self) -> Iterator[bytes]:
        columns = match_columns(self._seats)
        yield self._format.heading(columns)
        for line in self._waiting:
            yield self._format.lines(columns, [json.loads(line)])

    def _move_the_others(self) -> None:
        """It runs under the folder's lock, so two exports at once never mix their tables."""
        self._check()  # A file may have come since the start.
        for temporary, target in self._moves:
            os.replace(temporary, target)

    def _check(self) -> None:
        if os.path.lexists(self._folder) and not os.path.isdir(self._folder):
            raise SaveError(f"cannot write in {self._folder}: it is not a folder")
        for path in self._paths:
            if os.path.exists(path) and not os.path.isfile(path):
                raise SaveError(f"cannot write {path}: it is not an ordinary file")
            self._check_free(path)
            if os.path.exists(path) and not os.access(path, os.W_OK):
                raise SaveError(f"cannot write {path}: it is read-only")

    def _make_folder(self, stack: ExitStack) -> None:
        folder = Path(self._folder)
        for each in reversed([folder, *folder.parents]):
            if not each.exists():
                each.mkdir(exist_ok=True)
                stack.callback(_quietly, each.rmdir)  # It stays if it holds anything.

    def _temporary(self, path: str, stack: ExitStack) -> IO[bytes]:
        target = os.path.realpath(path)
        name = os.path.join(os.path.dirname(target), f".turnfold-{os.urandom(8).hex()}.tmp")
        stack.callback(_quietly, partial(os.remove, name))
        file = open(name, "xb")  # noqa: SIM115
        stack.callback(_quietly, file.close)  # On a full disk, closing fails too.
        if os.path.exists(target):
            shutil.copymode(target, name)
        self._moves.append((name, target))
        return file

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise SaveError(f"cannot write in {self._folder}: {error.strerror or error}") from None


def _quietly(undo: Callable[[], None]) -> None:
    with suppress(OSError):
        undo()
