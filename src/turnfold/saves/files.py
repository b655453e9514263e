"""Saves as bytes and as files."""

import contextlib
import io
import os
import stat
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO, Literal

from turnfold.core.codec.plain import MAX_SAVE_BYTES, DataError
from turnfold.core.errors import MissingSave, SaveError, brief
from turnfold.core.match import Match
from turnfold.core.seats import HOST, Viewer
from turnfold.core.timeline import timeline_of
from turnfold.saves import json_format
from turnfold.saves.binary import format as binary_format
from turnfold.saves.binary.format import MAGIC
from turnfold.saves.reading import Reading
from turnfold.saves.rehearsal import rehearse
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
    return _whole(read_save(source_of(data), game))


def save(
    match: Match[Any], path: FilePath, format: Format | None = None, *, seat: Viewer = HOST
) -> None:
    """Write a save, as JSON if the name ends in `.json`. A file is replaced atomically."""
    data = dumps(match, format or format_for(path), seat=seat)
    replace_file(path, data)


def load(path: FilePath, *, game: object = None) -> Match[Any]:
    """A match from a file of either format, whatever its name."""
    with _reading(path), _open(path) as file:
        return _whole(read_save(file, game))


def source_of(data: bytes | str) -> BinaryIO | str:
    if not isinstance(data, (bytes, bytearray, memoryview, str)):
        raise SaveError(f"a save is bytes or text, not {brief(data)}")
    if len(data) > MAX_SAVE_BYTES:
        raise SaveError("the save is larger than the limit of 256 MiB")
    return data if isinstance(data, str) else io.BytesIO(bytes(data))


def read_save(source: BinaryIO | str, game: object) -> Reading:
    """Read a save of either format as far as it is sound."""
    if not isinstance(source, str) and source.read(len(MAGIC)) == MAGIC:
        source.seek(0)
        return _with_sound_end(binary_format.read(source, game))
    reader, played, fault = _with_sound_end(json_format.read(source, game))
    count = min(played, len(reader.steps))
    if count and (mismatch := rehearse(Match(reader.config, timeline_of(reader.steps, count)))):
        reader.cut(mismatch.step)
        fault = SaveError(str(mismatch))
    return Reading(reader, played, fault)


def _with_sound_end(reading: Reading) -> Reading:
    try:
        reading.reader.check_last_step()
    except SaveError as fault:
        return reading._replace(fault=fault)
    return reading


def _whole(reading: Reading) -> Match[Any]:
    if reading.fault:
        raise reading.fault
    return reading.reader.match(reading.played)


def format_for(path: FilePath) -> Format:
    return "json" if _name(path).lower().endswith(".json") else "binary"


def read_file(path: FilePath) -> bytes:
    with _reading(path):
        return read_at_most(path, MAX_SAVE_BYTES)


def _open(path: FilePath) -> BinaryIO:
    if os.path.isfile(path) and 0 < os.path.getsize(path) <= MAX_SAVE_BYTES:
        return open(path, "rb")
    return io.BytesIO(read_at_most(path, MAX_SAVE_BYTES))  # A pipe cannot be read twice.


@contextlib.contextmanager
def _reading(path: FilePath) -> Iterator[None]:
    """Whatever goes wrong with this file becomes an error that names it."""
    name = _name(path)
    try:
        yield
    except FileNotFoundError:
        raise MissingSave(f"{name}: there is no such file") from None
    except (SaveError, OSError, ValueError, DataError) as error:
        raise SaveError(f"{name}: {getattr(error, 'strerror', error)}") from error.__cause__


def replace_file(path: FilePath, data: bytes | Iterable[bytes]) -> None:
    """Once this returns the data is on disk. Until then, the old file is."""
    name = _name(path)
    try:
        _replace(os.path.realpath(name), [data] if isinstance(data, bytes) else data)
    except (OSError, ValueError) as error:
        raise SaveError(f"cannot write {name}: {getattr(error, 'strerror', error)}") from None


def _replace(target: str, pieces: Iterable[bytes]) -> None:
    mode = os.stat(target).st_mode if os.path.exists(target) else None
    if mode is not None and not stat.S_ISREG(mode):
        raise ValueError("it is not an ordinary file")
    if mode is not None and not os.access(target, os.W_OK):
        raise ValueError("it is read-only")
    folder = os.path.dirname(target)
    draft = os.path.join(folder, f".turnfold-{os.urandom(8).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            if mode is not None:
                os.chmod(draft, stat.S_IMODE(mode))
            file.writelines(pieces)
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
