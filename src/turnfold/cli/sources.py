"""The matches that `export` reads, one at a time, from files or from a store."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from typing import Any, TypeAlias

from turnfold.cli.savefiles import expand_patterns
from turnfold.core.errors import SaveError
from turnfold.core.game import Game
from turnfold.core.match import Match
from turnfold.export.rows import Source
from turnfold.saves.files import load
from turnfold.saves.headers import OtherGame
from turnfold.textfiles import is_stray

Found: TypeAlias = tuple[Source, Match[Any] | Exception]
"""A match, or why it cannot be read."""


def from_files(
    arguments: list[str], games: Sequence[Game[Any]], leave_out: Iterable[str]
) -> Iterator[Found]:
    """A file that is named twice is read once."""
    seen = set(map(os.path.realpath, leave_out))
    for argument in expand_patterns(arguments):
        errors: list[OSError] = []
        for path in _within(argument, errors.append) if os.path.isdir(argument) else [argument]:
            if (real := os.path.realpath(path)) not in seen:
                seen.add(real)
                try:
                    yield Source(path), _load(path, games)
                except Exception as error:
                    yield Source(path), error
        yield from ((Source(each.filename), SaveError(each.strerror)) for each in errors)


def from_store(url: str, games: Sequence[Game[Any]]) -> Iterator[Found]:
    from turnfold.stores.read_only import ReadOnlyStore  # Slow to import.

    with closing(ReadOnlyStore(url, games)) as store:
        for id in store.ids():
            try:
                match, created_at, updated_at = store.read(id)
            except Exception as error:
                # It may have been deleted since. If the database itself has failed, this raises.
                if store.has(id):
                    yield Source(id), error
            else:
                yield Source(id, created_at, updated_at), match


def _within(folder: str, on_error: Callable[[OSError], None]) -> Iterator[str]:
    """A save may have any name, so this is every file that is neither hidden nor stray."""
    for parent, folders, names in os.walk(folder, onerror=on_error):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            path = os.path.join(parent, name)
            is_special = os.path.exists(path) and not os.path.isfile(path)  # A pipe would wait.
            if not (name.startswith(".") or is_stray(name) or is_special):
                yield path


def _load(path: str, games: Sequence[Game[Any]]) -> Match[Any]:
    """With whichever of the games the save names, or else with an installed one."""
    if games:
        with suppress(OtherGame):
            return load(path, game=games)
    return load(path)
