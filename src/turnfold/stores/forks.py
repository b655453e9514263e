"""Keeps SQLite's connections out of a forked process.

SQLite records in memory which locks its process holds on a file. A child inherits that record but
not the locks, so even its new connections take none, and another process may delete the log that
it writes to. So before a fork, the calls under way finish and the files are closed. Each is opened
again by its next call. `subprocess` runs none of this, unless it is given a `preexec_fn`.
"""

import os
import weakref
from functools import partial
from importlib import import_module

from turnfold.stores.pool import Pool

under_way: list[None] = []
"""An item for each thread that is forking."""

_files: dict[weakref.ref[Pool], str | None] = {}


def register(pool: Pool, path: str | None) -> None:
    """A database in memory has no path, and stays open."""
    _files[weakref.ref(pool, _files.pop)] = path and os.path.realpath(path)


def is_inherited(path: str) -> bool:
    """Whether the file was open at a fork all the same: one made in C, or interrupted."""
    path = os.path.realpath(path)
    return any(file == path and pool.is_inherited and pool.is_connected for pool, file in _pools())


def _pools() -> list[tuple[Pool, str | None]]:
    return [(pool, file) for reference, file in _files.copy().items() if (pool := reference())]


def _close_files() -> None:
    for pool, file in _pools():
        if not pool.is_inherited:
            # Even in memory, a call under way may hold one of SQLite's global mutexes.
            pool.drain(disconnect=file is not None)


if hasattr(os, "register_at_fork"):
    # The core imports these on first use. A child would wait for ever on an import left half done.
    for _module in ("difflib", "logging", "reprlib", "unicodedata"):
        import_module(_module)
    os.register_at_fork(before=_close_files)
    # The later hook runs first. These are written in C, so no interrupt can skip one.
    os.register_at_fork(
        before=partial(under_way.append, None),
        after_in_parent=under_way.pop,
        after_in_child=under_way.clear,
    )
