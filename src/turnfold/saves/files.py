"""Saves as bytes and as files."""

import contextlib
import os
import stat
from typing import Any, Literal

from turnfold.core.errors import MissingSave, SaveError, brief
from turnfold.core.match import Match
from turnfold.core.plain import MAX_SAVE_BYTES, DataError
from turnfold.core.seats import HOST, Viewer
from turnfold.saves import binary_format, json_format
from turnfold.saves.writing import contents_of
from turnfold.textfiles import read_at_most

Format = Literal["binary", "json"]
FilePath = str | os.PathLike[str]


def dumps(match: Match[Any], format: Format = "binary", *, seat: Viewer = HOST) -> bytes:
    """A match as bytes. With `seat`, they hold only what that viewer saw."""
    if format not in ("binary", "json"):
        raise SaveError(f"unknown format {brief(format)} (choices: binary, json)")
    write = json_format.write if format == "json" else binary_format.write
    data = write(contents_of(match, seat))
    if len(data) > MAX_SAVE_BYTES:
        raise SaveError("the save would be larger than the limit of 256 MiB")
    return data


def loads(data: bytes | str, *, game: object = None) -> Match[Any]:
    """A match from a save of either format. `game` is for a game that is not installed."""
    if not isinstance(data, (bytes, bytearray, memoryview, str)):
        raise SaveError(f"a save is bytes or text, not {brief(data)}")
    if len(data) > MAX_SAVE_BYTES:
        raise SaveError("the save is larger than the limit of 256 MiB")
    raw = data if isinstance(data, str) else bytes(data)
    if isinstance(raw, bytes) and raw.startswith(binary_format.MAGIC):
        reader, count = binary_format.read(raw, game)
    else:
        reader, count = json_format.read(raw, game)
    return reader.match(count)


def save(
    match: Match[Any], path: FilePath, format: Format | None = None, *, seat: Viewer = HOST
) -> None:
    """Write a save, as JSON if the name ends in `.json`. A file is replaced atomically."""
    data = dumps(match, format or format_for(path), seat=seat)
    replace_file(path, data)


def load(path: FilePath, *, game: object = None) -> Match[Any]:
    """A match from a file of either format, whatever its name."""
    data = read_file(path)
    try:
        return loads(data, game=game)
    except SaveError as error:
        raise SaveError(f"{_name(path)}: {error}") from error.__cause__


def format_for(path: FilePath) -> Format:
    return "json" if _name(path).lower().endswith(".json") else "binary"


def read_file(path: FilePath) -> bytes:
    name = _name(path)
    try:
        return read_at_most(path, MAX_SAVE_BYTES)
    except FileNotFoundError:
        raise MissingSave(f"{name}: there is no such file") from None
    except (OSError, ValueError, DataError) as error:
        raise SaveError(f"{name}: {getattr(error, 'strerror', error)}") from None


def replace_file(path: FilePath, data: bytes) -> None:
    """Once this returns the data is on disk. Until then, the old file is."""
    name = _name(path)
    try:
        _replace(os.path.realpath(name), data)
    except (OSError, ValueError) as error:
        raise SaveError(f"cannot write {name}: {getattr(error, 'strerror', error)}") from None


def _replace(target: str, data: bytes) -> None:
    mode = os.stat(target).st_mode if os.path.exists(target) else None
    if mode is not None and not stat.S_ISREG(mode):
        raise ValueError("it is not an ordinary file")
    folder = os.path.dirname(target)
    draft = os.path.join(folder, f".turnfold-{os.urandom(8).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            if mode is not None:
                os.chmod(draft, stat.S_IMODE(mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except BaseException:
        with contextlib.suppress(OSError):
            os.remove(draft)
        raise
    with contextlib.suppress(OSError):  # Windows cannot open a folder, and need not.
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _name(path: FilePath) -> str:
    if not isinstance(path, (str, os.PathLike)):
        raise SaveError(f"a path is text or a pathlib.Path, not {brief(path)}")
    return os.fspath(path)
