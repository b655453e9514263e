"""The frames of a binary save: each is one msgpack array, with a checksum.

A frame is checked before it is parsed, and each checksum carries on from the one before, so a
frame can be neither changed nor moved.
"""

from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO, NoReturn
from zlib import crc32

import msgpack

from turnfold.core.codec.plain import MAX_ITEM_BYTES, DataError, too_deep, too_large
from turnfold.core.errors import SaveError
from turnfold.saves.binary.packing import malformed
from turnfold.saves.limits import MAX_HEADER_BYTES
from turnfold.saves.versions import check_format

MAGIC = b"\xa8turnfold"

_MAX_FRAME = 4 << 20
_SMALL_FRAME = 2048
"""Even if each byte of it names the longest shared text, such a frame is within the limits."""


def framed(arrays: Iterable[list[Any]], format: int = 1) -> bytes:
    parts = [MAGIC + msgpack.packb(format)]
    checksum, pack = crc32(parts[0]), msgpack.Packer().pack
    for array in arrays:
        payload = pack(array)
        if len(payload) + 4 > _MAX_FRAME:
            raise SaveError("the header or a step is too large for a binary save; use JSON")
        checksum = crc32(payload, checksum)
        parts.append(pack(payload + checksum.to_bytes(4)))
    return b"".join(parts)


class Frames:
    def __init__(self, file: BinaryIO) -> None:
        self.format = 0
        """It is known once the first frame has been read."""
        self._stream = msgpack.Unpacker(
            file,
            max_buffer_size=_MAX_FRAME + 8,
            read_size=1 << 14,
            max_array_len=0,
            max_map_len=0,
        )

    def __iter__(self) -> Iterator[tuple[tuple[Any, ...], bool]]:
        """Each frame's array, and whether it is small. To ask for one too many is an error."""
        stream, limit, parse = self._stream, MAX_HEADER_BYTES, msgpack.unpackb
        try:
            _, version = stream.unpack(), stream.unpack()
            check_format(version)
            self.format = version
            checksum = crc32(MAGIC + msgpack.packb(version))
            for frame in stream:
                payload = frame[:-4]
                checksum = crc32(payload, checksum)
                if checksum.to_bytes(4) != frame[-4:]:
                    raise DataError("the save is damaged here: the checksum is wrong")
                is_small = len(frame) <= _SMALL_FRAME
                array = parse(payload, use_list=False) if is_small else _parse_large(payload, limit)
                if type(array) is not tuple or len(array) < 3 or type(array[0]) is not tuple:
                    raise malformed()
                yield array, is_small
                limit = MAX_ITEM_BYTES
        except msgpack.OutOfData:
            pass
        except msgpack.BufferFull:
            raise DataError("the save is damaged here, or larger than the limits") from None
        except (msgpack.StackError, RecursionError):
            raise too_deep() from None
        except (msgpack.UnpackException, ValueError, TypeError, LookupError, OverflowError):
            raise malformed() from None
        raise DataError("the save is cut short here")

    def check_end(self) -> None:
        try:
            more = self._stream.read_bytes(1)
        except msgpack.OutOfData:
            return
        if more:
            raise SaveError("there is more data after the last step")


def _parse_large(payload: bytes, limit: int) -> Any:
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
