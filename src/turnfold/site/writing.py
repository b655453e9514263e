"""Putting a site in its folder, whole or not at all."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from turnfold.core.errors import SetupError, brief

ENTRIES = ("api", "pyodide", "site", "static", "index.html")
"""All that a site puts in its folder. Anything else there is left alone."""


def check_free(out: Path, force: bool) -> None:
    if out.exists() and not out.is_dir():
        raise SetupError(f"{brief(str(out), 300)} is not a folder")
    if not (taken := [out / name for name in ENTRIES if (out / name).exists()]):
        return
    name = brief(str(taken[-1]), 300)
    if not (out / "site" / "python.zip").exists():
        raise SetupError(f"{name} exists, and is not from turnfold site: give another folder")
    if not force:
        raise SetupError(f"{name} exists: pass --force to replace the site")


def write_site(out: Path, files: Mapping[str, bytes]) -> None:
    """The files are written aside, and then renamed into place."""
    out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".turnfold-", dir=out) as aside:
        new, old = Path(aside, "new"), Path(aside, "old")
        old.mkdir()
        for name, data in files.items():
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            (new / name).write_bytes(data)
        moves = [(out / name, old / name) for name in ENTRIES if (out / name).exists()]
        moves += [(new / name, out / name) for name in ENTRIES if (new / name).exists()]
        done = []
        try:
            for source, target in moves:
                source.rename(target)
                done.append((source, target))
        except BaseException:
            for source, target in reversed(done):
                target.rename(source)
            raise
