"""The Python that a site carries, as one zip: turnfold, its dependencies and the game."""

import io
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from turnfold.core.errors import SetupError
from turnfold.site.writing import ENTRIES

_DEPENDENCIES = ("attr", "attrs", "cattrs", "msgpack", "typing_extensions")
_OLDEST = {"attrs": (25, 4), "cattrs": (25, 3), "msgpack": (1, 0), "typing_extensions": (4, 14)}
"""By distribution: the first version that runs on Pyodide's Python, 3.14."""
_UNUSED = tuple(f"turnfold/{name}/" for name in ("cli", "server", "web/site", "web/static"))
_COMPILED = (".pyc", *EXTENSION_SUFFIXES)


def python_archive(game: str, out: Path) -> bytes:
    """`game` is `module:object`. An earlier site is left out, as `out` may be in its package."""
    files = dict(_licences())
    for name in ("turnfold", *_DEPENDENCIES):
        spec = find_spec(name)
        assert spec and spec.origin
        files |= _files_of(name, spec.origin, spec.submodule_search_locations or [])
    files |= _game_files(game)
    archive = io.BytesIO()
    with ZipFile(archive, "w") as zipped:
        for name, path in sorted(files.items()):
            is_earlier = any(path.resolve().is_relative_to(out / entry) for entry in ENTRIES)
            if not name.startswith(_UNUSED) and not is_earlier:
                zipped.writestr(ZipInfo(name), path.read_bytes(), ZIP_DEFLATED)
    return archive.getvalue()


def _licences() -> Iterator[tuple[str, Path]]:
    for name, oldest in _OLDEST.items():
        found = distribution(name)
        if tuple(map(int, re.findall(r"\d+", found.version)[:2])) < oldest:
            needed = ".".join(map(str, oldest))
            raise SetupError(f"a site needs {name} {needed} or later, and this is {found.version}")
        for file in found.files or ():
            if file.name.startswith(("LICENSE", "COPYING")):
                yield f"licenses/{name}/{file.name}", Path(str(file.locate()))


def _files_of(name: str, file: str | None, folders: list[str]) -> dict[str, Path]:
    """A top-level module, or all of a package but what is hidden or compiled."""
    files = {Path(file).name: Path(file)} if file and not folders else {}
    for folder in folders:
        for path in Path(folder).rglob("*"):
            inner = path.relative_to(folder)
            if path.is_file() and not _is_hidden(inner) and not path.name.endswith(_COMPILED):
                files[f"{name}/{inner.as_posix()}"] = path
    return files


def _is_hidden(path: Path) -> bool:
    return any(part.startswith(".") or part == "__pycache__" for part in path.parts)


def _game_files(game: str) -> dict[str, Path]:
    """What the game imports, and for a module in no package, the files beside it that it reads."""
    used = _probe(game)
    files: dict[str, Path] = {}
    for name, module in used["modules"].items():
        top, file = name.partition(".")[0], module["file"]
        if top in {*sys.stdlib_module_names, "turnfold", *_DEPENDENCIES} or top.startswith("_sys"):
            continue
        if file and file.endswith(tuple(EXTENSION_SUFFIXES)):
            raise SetupError(f"the game imports {name}, which is compiled: a site runs only Python")
        if name == top:
            files |= _files_of(name, file, module["folders"])
        if name == top and file and not module["folders"]:
            files |= _read_beside(Path(file).parent, used["opened"])
    return files


def _read_beside(folder: Path, opened: list[str]) -> Iterator[tuple[str, Path]]:
    for path in map(Path, opened):
        is_data = path.is_file() and not path.name.endswith((".py", *_COMPILED))
        if is_data and path.is_relative_to(folder) and not _is_hidden(path.relative_to(folder)):
            yield path.relative_to(folder).as_posix(), path


def _probe(game: str) -> Any:
    """This interpreter has imported much else, so a new one is asked."""
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    with TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        command = [sys.executable, "-P", "-m", "turnfold.site.probe", game, str(report)]
        done = subprocess.run(command, env=environment, capture_output=True, errors="replace")
        if done.returncode:
            cause = done.stderr.strip().rpartition("\n")[2]
            raise SetupError(f"{game} cannot be set up in a new interpreter: {cause}")
        return json.loads(report.read_text("utf-8"))
