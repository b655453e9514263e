"""The binary save: a stream of msgpack values, with one checksummed frame a step.

A frame is checked before it is parsed, and each checksum carries on from the one before, so a
frame can be neither changed nor moved. docs/save-format.md is the specification.
"""

from typing import Any, BinaryIO, NoReturn
from zlib import crc32

import msgpack

from turnfold.core.errors import SaveError
from turnfold.core.header import FORMAT
from turnfold.core.plain import MAX_DEPTH, MAX_ITEM_BYTES, DataError
from turnfold.saves.limits import MAX_HEADER_BYTES, too_deep, too_large
from turnfold.saves.packing import MAX_SHARED_PART, Packer, Table, malformed
from turnfold.saves.reading import Reader, Reading
from turnfold.saves.shortcut import Shortcut
from turnfold.saves.versions import check_format
from turnfold.saves.writing import Contents

MAGIC = b"\xa8turnfold"

_MAX_FRAME = 4 << 20
_SMALL_FRAME = 2048
"""Even if each byte of it names the longest shared text, such a frame is within the limits."""


def write(contents: Contents) -> bytes:
    packer = Packer()
    parts = [MAGIC + msgpack.packb(FORMAT)]
    checksum = crc32(parts[0])

    def frame(*packed: Any) -> None:
        nonlocal checksum
        payload = msgpack.packb([packer.take_new(), *packed])
        if len(payload) + 4 > _MAX_FRAME:
            raise SaveError("the header or a step is too large for a binary save; use JSON")
        checksum = crc32(payload, checksum)
        parts.append(msgpack.packb(payload + checksum.to_bytes(4)))

    frame(*map(packer.pack, (contents.header, contents.played, contents.total)))
    for step in contents.steps:
        del step["index"]
        events = step.pop("events")
        frame(*map(packer.pack_part, (step, *events)))
    return b"".join(parts)


def read(file: BinaryIO, game: object) -> Reading:
    try:
        frames = _Frames(file)
        header, played, total = _read_first(frames)
    except DataError as error:
        raise SaveError(f"header: {error}") from None
    reader = Reader(header, game)
    try:
        _read_steps(frames, reader, total)
    except DataError as error:
        return Reading(reader, played, reader.fault(error))
    except SaveError as fault:
        return Reading(reader, played, fault)
    return Reading(reader, played, None)


def _read_first(frames: "_Frames") -> tuple[Any, int, int]:
    packed, _ = frames.next(MAX_HEADER_BYTES)
    match frames.table.unpack((None, *packed), MAX_HEADER_BYTES, MAX_DEPTH + 1):
        case [header, played, total] if type(played) is type(total) is int and played <= total:
            return header, played, total
    raise malformed()


def _read_steps(frames: "_Frames", reader: Reader, total: int) -> None:
    shortcut = Shortcut(reader.terms, frames.table)
    for index in range(total):
        packed, size = frames.next(MAX_ITEM_BYTES)
        parts = frames.table.parts(packed)
        is_small = size + MAX_SHARED_PART * len(parts) <= _SMALL_FRAME
        if is_small and (decoded := shortcut.step(parts)):
            reader.add(*decoded)
            continue
        match frames.table.unpack((None, *parts), MAX_ITEM_BYTES):
            case [dict(move), *events] if move.keys().isdisjoint(("index", "events")):
                reader.read({"index": index, **move, "events": events})
            case _:
                raise malformed()
    if not frames.is_at_end():
        raise SaveError("there is more data after the last step")


class _Frames:
    def __init__(self, file: BinaryIO) -> None:
        self.table = Table()
        self._stream = msgpack.Unpacker(
            file, max_buffer_size=_MAX_FRAME + 8, read_size=1 << 14, max_array_len=0, max_map_len=0
        )
        _, version = self._value(), self._value()
        check_format(version)
        self._checksum = crc32(MAGIC + msgpack.packb(version))

    def is_at_end(self) -> bool:
        try:
            return not self._stream.read_bytes(1)
        except msgpack.OutOfData:  # Only msgpack's pure-Python fallback may do this.
            return True

    def next(self, limit: int) -> tuple[tuple[Any, ...], int]:
        """Add the next frame's new entries to the table, and give its other items and its size."""
        frame = self._value()
        if type(frame) is not bytes:
            raise malformed()
        payload = frame[:-4]
        self._checksum = crc32(payload, self._checksum)
        if self._checksum != int.from_bytes(frame[-4:]):
            raise DataError("the save is damaged here: the checksum is wrong")
        try:
            if len(frame) <= _SMALL_FRAME:
                packed = msgpack.unpackb(payload, use_list=False)
            else:
                packed = _parse_warily(payload, limit)
        except (msgpack.StackError, RecursionError):
            raise too_deep() from None
        except (msgpack.UnpackException, ValueError, TypeError, OverflowError):
            raise malformed() from None
        if type(packed) is not tuple or not packed:
            raise malformed()
        if packed[0] != ():
            self.table.extend(packed[0])
        return packed[1:], len(frame)

    def _value(self) -> Any:
        try:
            return self._stream.unpack()
        except msgpack.OutOfData:
            raise DataError("the save is cut short here") from None
        except msgpack.BufferFull:
            raise DataError("the save is damaged here, or larger than the limits") from None
        except (msgpack.UnpackException, ValueError, OverflowError):
            raise malformed() from None


def _parse_warily(payload: bytes, limit: int) -> Any:
    """msgpack makes room for all that an array claims to hold, and a byte can become 64."""
    dry_run = msgpack.Unpacker(max_buffer_size=_MAX_FRAME)
    dry_run.feed(payload)
    dry_run.skip()
    room = limit

    def count(items: tuple[Any, ...]) -> tuple[Any, ...]:
        nonlocal room
        room -= max(len(items), 2)  # Its brackets and commas, as JSON.
        if room < 0:
            raise too_large(limit)
        return items

    def refuse(*_: object) -> NoReturn:
        raise malformed()

    return msgpack.unpackb(
        payload, use_list=False, list_hook=count, object_hook=refuse, ext_hook=refuse
    )
