"""The binary save: a frame for the header, one a step, and in a study, one an entry.

A frame holds the entries that it adds to the table, and then packed values.
docs/reference/save-format.md is the specification.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any, BinaryIO

from turnfold.core.codec.plain import MAX_DEPTH, MAX_ITEM_BYTES, DataError, too_large
from turnfold.core.errors import SaveError
from turnfold.core.seats import HOST
from turnfold.saves.binary.fast_decoder import FastDecoder
from turnfold.saves.binary.frames import Frames, framed
from turnfold.saves.binary.packing import Packer, Table, malformed
from turnfold.saves.limits import MAX_HEADER_BYTES, MAX_SAVE_BYTES
from turnfold.saves.reading import Decoded, Reader
from turnfold.saves.results import ReadResult, main_line, with_entries
from turnfold.saves.versions import STUDY_FORMAT
from turnfold.saves.writing import Contents

_ROOM_FOR_TYPE = 16
_BATCH = 256
"""Steps that are decoded before they are folded. Taking turns at each one is a sixth slower."""


def write(contents: Contents) -> bytes:
    return framed(_arrays(contents), contents.header["format"])


def _arrays(contents: Contents) -> Iterator[list[Any]]:
    packer = Packer()

    def array(*values: Any) -> list[Any]:
        packed = [*map(packer.pack, values)]
        return [packer.take_new(), *packed]

    entries = contents.entries
    counts = contents.played, contents.total, *([] if entries is None else [len(entries)])
    yield array(contents.header, *counts)
    for head in contents.steps:
        del head["index"]
        action, events = head.pop("action"), head.pop("events")
        yield array(head if len(head) > 1 else head["seat"], action, *events)
    for entry in entries or ():
        yield array(entry.pop("type"), entry)


def read(file: BinaryIO, game: object) -> ReadResult:
    table, frames = Table(), Frames(file)
    arrays = iter(frames)
    try:
        header, played, total, entries = _first(table, next(arrays)[0], frames.format)
    except DataError as error:
        raise SaveError(f"header: {error}") from None
    reader, fault = Reader(header, game), None
    if header["format"] != frames.format:
        raise SaveError(f"header: {malformed()}")
    try:
        _read_steps(islice(arrays, min(total, MAX_SAVE_BYTES)), table, reader)
        if entries is None:
            frames.check_end()
    except DataError as error:
        fault = reader.fault(error)
    except SaveError as error:
        fault = error
    main = main_line(reader, played, fault)
    if entries is None:
        return ReadResult(main, fault)

    def read_entries() -> Iterator[Any]:
        for array, _ in islice(arrays, min(entries, MAX_SAVE_BYTES)):
            yield _entry_data(table, array)
        frames.check_end()

    return with_entries(main, () if fault else read_entries(), fault)


def _first(table: Table, array: tuple[Any, ...], format: int) -> tuple[Any, int, int, int | None]:
    """The header, the counts of steps, and in a study, that of its entries."""
    table.extend(array[0])
    header, *counts = table.unpack((None, *array[1:]), MAX_HEADER_BYTES, MAX_DEPTH + 1)
    is_study = format == STUDY_FORMAT
    if len(counts) != 2 + is_study or any(type(it) is not int or it < 0 for it in counts):
        raise malformed()
    if not 0 < counts[0] <= counts[1]:
        raise malformed()
    return header, counts[0], counts[1], counts[2] if is_study else None


def _entry_data(table: Table, array: tuple[Any, ...]) -> dict[str, Any]:
    table.extend(array[0])
    match table.unpack((None, *array[1:]), MAX_ITEM_BYTES + _ROOM_FOR_TYPE, MAX_DEPTH + 1):
        case [kind, dict(fields)] if "type" not in fields:
            return {"type": kind, **fields}
    raise malformed()


def _read_steps(
    arrays: Iterator[tuple[tuple[Any, ...], bool]], table: Table, reader: Reader
) -> None:
    fast_decoder, is_whole = FastDecoder(reader.config, table), reader.config.viewer is HOST
    waiting: list[Decoded] = []

    def fold() -> None:
        steps, waiting[:] = waiting[:], ()
        reader.add(steps)

    try:
        for array, is_small in arrays:
            if array[0]:
                table.extend(array[0])
            if is_small and is_whole and (decoded := fast_decoder.step(array)):
                waiting.append(decoded)
                if len(waiting) == _BATCH:
                    fold()
            else:
                fold()
                reader.read(_step_data(table, len(reader.steps), array))
    finally:
        fast_decoder.close()
        fold()  # Even after a fault, since these steps came before it.


def _step_data(table: Table, index: int, array: tuple[Any, ...]) -> dict[str, Any]:
    if len(array) > MAX_ITEM_BYTES // len('{"type":"a"}'):
        raise too_large(MAX_ITEM_BYTES)
    head, action, *events = table.unpack((None, *array[1:]), MAX_ITEM_BYTES)
    if type(head) is not dict:
        head = {"seat": head}
    if not head.keys().isdisjoint(("index", "action", "events")):
        raise malformed()
    return {"index": index, **head, "action": action, "events": events}
