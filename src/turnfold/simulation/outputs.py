"""The files that a run leaves. None takes the place of another file unless that is asked for."""

import json
import os
import tempfile
from collections.abc import Iterator
from itertools import chain
from typing import Any, Self

from turnfold.core.errors import SaveError, brief
from turnfold.csv_rows import csv_lines
from turnfold.interrupts import uninterrupted
from turnfold.saves.files import FilePath, replace_file
from turnfold.simulation.plan import Plan
from turnfold.simulation.playing import Failed, Finished
from turnfold.simulation.results import Failure


def path_text(path: FilePath) -> str:
    if not isinstance(path, (str, os.PathLike)) or not os.fspath(path):
        raise SaveError(f"a path is text or a pathlib.Path, not {brief(path)}")
    return os.fspath(path)


def check_target(path: FilePath, overwrite: bool) -> None:
    """Refuse before a long run what could not be written after it."""
    name = path_text(path)
    folder = os.path.dirname(name) or os.curdir
    if os.path.isdir(name):
        raise SaveError(f"cannot write {name}: it is a folder")
    if os.path.exists(name) and not os.path.isfile(name):
        raise SaveError(f"cannot write {name}: it is not an ordinary file")
    if os.path.lexists(name) and not overwrite:
        raise SaveError(f"{name} is already there: pass overwrite=True to replace it")
    if not os.path.isdir(folder):
        raise SaveError(f"cannot write {name}: there is no folder {folder}")
    if not all(os.access(each, os.W_OK) for each in (folder, name) if os.path.exists(each)):
        raise SaveError(f"cannot write {name}: permission denied")


def save_failure(failed: Failed, plan: Plan, index: int, folder: str | None) -> Failure:
    """Save a match that failed. If even that fails, the run still goes on."""
    path, error = None, failed.error
    if failed.save is not None and folder is not None:
        path = os.path.join(folder, plan.file_name(index))
        try:
            os.makedirs(folder, exist_ok=True)
            replace_file(path, failed.save)
        except (OSError, ValueError, SaveError) as fault:
            path, error = None, f"{error}; it was not saved: {fault}"
    seed, bots = plan.seed_of(index), plan.lineup(index)
    return Failure(index, seed, bots, failed.kind, failed.steps, error, path)


class CsvFile:
    """A CSV file with a row a match.

    Any match may bring a new group, and so a new column. The rows wait on disk until the end.
    """

    def __init__(self, path: FilePath, overwrite: bool, plan: Plan) -> None:
        check_target(path, overwrite)
        self._path = path_text(path)
        self._overwrite = overwrite
        self._plan = plan
        seats = range(len(plan.bots))
        by_seat = [f"{what}_{seat}" for what in ("bot", "score", "won") for seat in seats]
        self._columns = dict.fromkeys(["match", "seed", "status", "steps", *by_seat])

    def __enter__(self) -> Self:
        self._rows = tempfile.TemporaryFile("w+")
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        with self._rows, uninterrupted():
            if self._rows.tell() or error_type is None:
                self._write()

    def add(self, index: int, ending: Finished | Failure) -> None:
        row: dict[str, Any] = {"match": index, "seed": self._plan.seed_of(index)}
        row |= {f"bot_{seat}": name for seat, name in enumerate(self._plan.lineup(index))}
        if isinstance(ending, Failure):
            row |= {"status": ending.kind, "error": ending.error, "save": ending.path}
        else:
            row["status"] = "finished"
            for seat, score in enumerate(ending.scores):
                row[f"score_{seat}"] = score
                row[f"won_{seat}"] = int(seat in ending.winners)
            for title, names in ending.groups.items():
                cells = {f"group_{title}_{seat}": name for seat, name in enumerate(names)}
                self._columns |= dict.fromkeys(cells)
                row |= cells
        print(json.dumps({**row, "steps": ending.steps}), file=self._rows)

    def _write(self) -> None:
        check_target(self._path, self._overwrite)  # A file may have come during the run.
        self._rows.seek(0)
        replace_file(self._path, self._lines())

    def _lines(self) -> Iterator[bytes]:
        columns = [*self._columns, "error", "save"]
        rows = ([row.get(column) for column in columns] for row in map(json.loads, self._rows))
        return (csv_lines([cells]) for cells in chain([columns], rows))
