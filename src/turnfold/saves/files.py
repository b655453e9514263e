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
from turnfold.saves.results import ReadResult
from turnfold.saves.study_entries import entries_of
from turnfold.saves.versions import STUDY_FORMAT
from turnfold.saves.writing import Contents, contents_of
from turnfold.studies import Study
from turnfold.textfiles import read_at_most

Format = Literal["binary", "json"]
FilePath = str | os.PathLike[str]
Saveable = Match[Any] | Study[Any]


def dumps(
    match: Saveable, format: Format = "binary", *, seat: Viewer = HOST, metadata: bool = True
) -> bytes:
    """A match or a study as bytes, in the format "binary" or "json".

    With `seat`, they hold only what that viewer saw: no metadata, no notes, and no line that was
    played with the true cards. `metadata=False` leaves out the app's own data.
    """
    if format not in ("binary", "json"):
        raise SaveError(f"unknown format {brief(format)} (choices: binary, json)")
    contents = contents_of(main_of(match), seat)
    if isinstance(match, Study):
        contents = contents._replace(entries=[*entries_of(match, seat)])
        contents.header["format"] = STUDY_FORMAT
    if not metadata:
        contents.header["metadata"] = {}
    return encode(contents, format)


def encode(contents: Contents, format: Format) -> bytes:
    data = json_format.write(contents) if format == "json" else binary_format.write(contents)
    if len(data) > MAX_SAVE_BYTES:
        raise SaveError("the save would be larger than the limit of 256 MiB")
    return data


def loads(data: bytes | str, *, game: object = None) -> Match[Any]:
    """A match from the bytes of a save, as `load` reads one from a file."""
    return main_of(read_whole(data, game))


def loads_study(data: bytes | str, *, game: object = None) -> Study[Any]:
    """A `Study` from the bytes of a study or of any other save."""
    return as_study(read_whole(data, game))


def save(
    match: Saveable, path: FilePath, format: Format | None = None, *, seat: Viewer = HOST
) -> None:
    """Write a match or a study atomically, by default as JSON if the name ends in `.json`.

    With `seat`, the file holds only what that viewer saw, and loads as a read-only replay.
    """
    data = dumps(match, format or format_for(path), seat=seat)
    replace_file(path, data)


def load(path: FilePath, *, game: object = None) -> Match[Any]:
    """A match from a file of either format, whatever its name. A study gives its main line.

    `game` is a game that is not installed, or a list of the only games that are allowed.
    """
    return main_of(load_whole(path, game))


def load_study(path: FilePath, *, game: object = None) -> Study[Any]:
    """A `Study` from the file of a study or of any other save."""
    return as_study(load_whole(path, game))


def read_whole(data: bytes | str, game: object = None) -> Saveable:
    """A match or a study, whichever was saved."""
    return _whole(_read_save(_source_of(data), game))


def load_whole(path: FilePath, game: object = None) -> Saveable:
    with naming_file(path), _open(path) as file:
        return _whole(_read_save(file, game))


def salvage(data: bytes, *, game: object = None) -> tuple[Saveable, str | None]:
    """Every whole step, line and note before the damage, and the fault, or None if there is none.

    Raises `SaveError` if the header or the setup is lost.
    """
    content, fault = _read_save(_source_of(data), game)
    return content, str(fault) if fault else None


def main_of(content: Saveable) -> Match[Any]:
    return content.main.match if isinstance(content, Study) else content


def as_study(content: Saveable) -> Study[Any]:
    return content if isinstance(content, Study) else Study(content)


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


def _whole(result: ReadResult) -> Saveable:
    if result.fault:
        raise result.fault
    return result.content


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
        kind = type(error) if isinstance(error, SaveError) else SaveError
        raise kind(f"{name}: {getattr(error, 'strerror', error)}") from error.__cause__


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
