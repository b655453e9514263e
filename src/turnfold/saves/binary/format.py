"""The binary save: a frame for the header, and one a step.

A frame holds the entries that it adds to the table, and then packed values. docs/save-format.md
is the specification.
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
from turnfold.saves.reading import Decoded, Reader, ReadResult
from turnfold.saves.writing import Contents

_BATCH = 256
"""Steps that are decoded before they are folded. Taking turns at each one is a sixth slower."""


def write(contents: Contents) -> bytes:
    return framed(_arrays(contents))


def _arrays(contents: Contents) -> Iterator[list[Any]]:
    packer = Packer()

    def array(*values: Any) -> list[Any]:
        packed = [*map(packer.pack, values)]
        return [packer.take_new(), *packed]

    yield array(contents.header, contents.played, contents.total)
    for head in contents.steps:
        del head["index"]
        action, events = head.pop("action"), head.pop("events")
        yield array(head if len(head) > 1 else head["seat"], action, *events)


def read(file: BinaryIO, game: object) -> ReadResult:
    table, frames = Table(), Frames(file)
    arrays = iter(frames)
    try:
        header, played, total = _first(table, next(arrays)[0])
    except DataError as error:
        raise SaveError(f"header: {error}") from None
    reader = Reader(header, game)
    try:
        _read_steps(islice(arrays, min(total, MAX_SAVE_BYTES)), table, reader)
        frames.check_end()
    except DataError as error:
        return ReadResult(reader, played, reader.fault(error))
    except SaveError as fault:
        return ReadResult(reader, played, fault)
    return ReadResult(reader, played, None)


def _first(table: Table, array: tuple[Any, ...]) -> tuple[Any, int, int]:
    table.extend(array[0])
    match table.unpack((None, *array[1:]), MAX_HEADER_BYTES, MAX_DEPTH + 1):
        case [header, played, total] if type(played) is type(total) is int and 0 < played <= total:
            return header, played, total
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
