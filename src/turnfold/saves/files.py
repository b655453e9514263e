"""Saves as bytes and as files."""

import contextlib
import io
import os
from collections.abc import Callable, Iterable, Iterator
from typing import Any, BinaryIO, Literal

from turnfold.core.codec.plain import DataError
from turnfold.core.errors import MissingSave, SaveError, brief
from turnfold.core.match import Match
from turnfold.core.seats import HOST, Viewer
from turnfold.saves import json_format
from turnfold.saves.atomic_write import replace
from turnfold.saves.binary import format as binary_format
from turnfold.saves.binary.frames import MAGIC
from turnfold.saves.limits import MAX_SAVE_BYTES
from turnfold.saves.reading import ReadResult
from turnfold.saves.writing import Contents, contents_of
from turnfold.textfiles import read_at_most

Format = Literal["binary", "json"]
FilePath = str | os.PathLike[str]


def dumps(
    match: Match[Any], format: Format = "binary", *, seat: Viewer = HOST, metadata: bool = True
) -> bytes:
    """A match as bytes. With `seat`, they hold only what that viewer saw, and no metadata."""
    if format not in ("binary", "json"):
        raise SaveError(f"unknown format {brief(format)} (choices: binary, json)")
    contents = contents_of(match, seat)
    if not metadata:
        contents.header["metadata"] = {}
    return encode(contents, format)


def encode(contents: Contents, format: Format) -> bytes:
    data = json_format.write(contents) if format == "json" else binary_format.write(contents)
    if len(data) > MAX_SAVE_BYTES:
        raise SaveError("the save would be larger than the limit of 256 MiB")
    return data


def loads(data: bytes | str, *, game: object = None) -> Match[Any]:
    """A match from a save of either format. `game` is for a game that is not installed."""
    return _whole(_read_save(_source_of(data), game))


def save(
    match: Match[Any], path: FilePath, format: Format | None = None, *, seat: Viewer = HOST
) -> None:
    """Write a save, as JSON if the name ends in `.json`. A file is replaced atomically."""
    data = dumps(match, format or format_for(path), seat=seat)
    replace_file(path, data)


def load(path: FilePath, *, game: object = None) -> Match[Any]:
    """A match from a file of either format, whatever its name."""
    with naming_file(path), _open(path) as file:
        return _whole(_read_save(file, game))


def salvage(data: bytes, *, game: object = None) -> tuple[Match[Any], str | None]:
    """The match of every whole step before the damage, and the fault, or None if there is none.

    Raises `SaveError` if the header or the setup is lost.
    """
    reader, played, fault = _read_save(_source_of(data), game)
    if fault and not reader.steps:
        raise fault
    return reader.match(min(played, len(reader.steps))), str(fault) if fault else None


def _source_of(data: bytes | str) -> BinaryIO | str:
    if not isinstance(data, (bytes, bytearray, memoryview, str)):
        raise SaveError(f"a save is bytes or text, not {brief(data)}")
    if len(data) > MAX_SAVE_BYTES:
        raise SaveError("the save is larger than the limit of 256 MiB")
    return data if isinstance(data, str) else io.BytesIO(bytes(data))


def _read_save(source: BinaryIO | str, game: object) -> ReadResult:
    """Read a save of either format as far as it is sound."""
    if not isinstance(source, str) and source.read(len(MAGIC)) == MAGIC:
        source.seek(0)
        return binary_format.read(source, game)
    return json_format.read(source, game)


def _whole(result: ReadResult) -> Match[Any]:
    if result.fault:
        raise result.fault
    return result.reader.match(result.played)


def format_for(path: FilePath) -> Format:
    return "json" if _name(path).lower().endswith(".json") else "binary"


def read_file(path: FilePath) -> bytes:
    with naming_file(path):
        return read_at_most(path, MAX_SAVE_BYTES)


def _open(path: FilePath) -> BinaryIO:
    if os.path.isfile(path) and 0 < os.path.getsize(path) <= MAX_SAVE_BYTES:
        return open(path, "rb")
    return io.BytesIO(read_at_most(path, MAX_SAVE_BYTES))  # A pipe cannot be read twice.


@contextlib.contextmanager
def naming_file(path: FilePath) -> Iterator[None]:
    """Whatever goes wrong with this file becomes an error that names it."""
    name = _name(path)
    try:
        yield
    except FileNotFoundError:
        raise MissingSave(f"{name}: there is no such file") from None
    except (SaveError, OSError, ValueError, DataError) as error:
        raise SaveError(f"{name}: {getattr(error, 'strerror', error)}") from error.__cause__


def replace_file(
    path: FilePath, data: bytes | Iterable[bytes], check: Callable[[], None] | None = None
) -> None:
    """Once this returns the data is on disk. Until then, the old file is.

    `check` may raise to keep the old file. No other writer with a check comes between it and the
    replacement.
    """
    name = _name(path)
    try:
        replace(os.path.realpath(name), [data] if isinstance(data, bytes) else data, check)
    except (OSError, ValueError) as error:
        raise SaveError(f"cannot write {name}: {getattr(error, 'strerror', error)}") from None


def _name(path: FilePath) -> str:
    if not isinstance(path, (str, os.PathLike)):
        raise SaveError(f"a path is text or a pathlib.Path, not {brief(path)}")
    return os.fspath(path)
