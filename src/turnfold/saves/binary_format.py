"""The binary save: a stream of msgpack values, with one checksummed frame a step.

Each distinct value is written once, into a table that grows from frame to frame, and is referred
to by its number from then on. That makes a save small, and lets a repeated event be decoded once.
"""

from typing import Any
from zlib import crc32

import msgpack

from turnfold.core.errors import SaveError
from turnfold.core.header import FORMAT
from turnfold.core.plain import MAX_DEPTH, MAX_ITEM_BYTES, DataError
from turnfold.core.records import Event
from turnfold.saves.reading import Move, Reader, check_format
from turnfold.saves.writing import Contents

MAGIC = b"\xa8turnfold"


def write(contents: Contents) -> bytes:
    table = _TableWriter()
    parts = [MAGIC + msgpack.packb(FORMAT)]
    checksum = crc32(parts[0])

    def frame(*values: Any) -> None:
        nonlocal checksum
        numbers = [table.number(value) for value in values]
        payload = msgpack.packb([table.take_new(), *numbers])
        checksum = crc32(payload, checksum)
        parts.append(msgpack.packb(payload + checksum.to_bytes(4)))

    frame(contents.header, contents.count, len(contents.steps))
    for step in contents.steps:
        move = contents.writer.step(step)
        del move["index"]
        events = move.pop("events")
        frame(move, *events)
    return b"".join(parts)


def read(raw: bytes, game: object) -> tuple[Reader, int]:
    """The reader with every step read, and how many of them have been played."""
    frames = _Frames(raw)
    try:
        header, count, total = (frames.values[number] for number in frames.next())
    except (DataError, ValueError) as error:
        raise SaveError(f"header: {error}") from None
    reader = Reader(header, game)
    if type(count) is not int or type(total) is not int:
        raise SaveError("header: the number of steps is missing")
    moves: dict[int, Move] = {}
    known: dict[tuple[int, int], list[Event]] = {}
    try:
        for _ in range(total):
            first, *numbers = frames.next()
            move = moves.get(first) or moves.setdefault(first, reader.move(frames.values[first]))
            events: list[Event] = []
            for at, number in enumerate(numbers):
                key = number, move.version
                if key not in known:
                    known[key] = reader.events(frames.values[number], at, move.version)
                events += known[key]
            reader.add(move, tuple(events))
    except DataError as error:
        raise reader.fault(error) from None
    if not frames.is_at_end():
        raise SaveError("there is more data after the last step")
    return reader, count


class _TableWriter:
    def __init__(self) -> None:
        self._numbers: dict[Any, int] = {}
        self._new: list[Any] = []

    def number(self, value: Any) -> int:
        entry = value
        if type(value) is list:
            entry = (None, *map(self.number, value))
        elif type(value) is dict:
            entry = (self.number(list(value)), *map(self.number, value.values()))
        key = type(entry), entry  # 1, 1.0 and True are equal in Python.
        number = self._numbers.get(key)
        if number is None:
            number = self._numbers[key] = len(self._numbers)
            self._new.append(entry)
        return number

    def take_new(self) -> list[Any]:
        new, self._new = self._new, []
        return new


class _Frames:
    def __init__(self, raw: bytes) -> None:
        self._size = len(raw)
        self._stream = msgpack.Unpacker(max_buffer_size=len(raw), max_array_len=0, max_map_len=0)
        self._stream.feed(raw)
        self.values: list[Any] = []
        self._sizes: list[int] = []
        self._depths: list[int] = []
        try:
            _, version = self._stream.unpack(), self._stream.unpack()
        except (msgpack.UnpackException, ValueError):
            raise SaveError("header: the save is cut short or damaged") from None
        check_format(version)
        self._checksum = crc32(raw[: self._stream.tell()])

    def is_at_end(self) -> bool:
        return bool(self._stream.tell() == self._size)

    def next(self) -> list[int]:
        """Read a frame into the table, and return the numbers that it lists."""
        try:
            frame = self._stream.unpack()
            payload = frame[:-4]
            self._checksum = crc32(payload, self._checksum)
            if self._checksum != int.from_bytes(frame[-4:]):
                raise DataError("the save is damaged here: the checksum is wrong")
            entries, *numbers = msgpack.unpackb(payload)
            for entry in entries:
                self._define(entry)
            if self._measure(numbers) > 4 * MAX_ITEM_BYTES:
                raise DataError("it is larger than the limit of 1 MiB")
        except msgpack.OutOfData:
            raise DataError("the save is cut short here") from None
        except (msgpack.UnpackException, ValueError, TypeError, LookupError):
            raise DataError("the save is damaged here") from None
        return list(numbers)

    def _define(self, entry: Any) -> None:
        value, size, depth = entry, len(entry) + 2 if type(entry) is str else 1, 0
        if type(entry) is list:
            keys, *numbers = entry
            value = [self.values[number] for number in numbers]
            size = self._measure(numbers if keys is None else entry) if numbers else 2
            depth = 1 + max((self._depths[number] for number in numbers), default=0)
            if keys is not None:
                value = dict(zip(self.values[keys], value, strict=True))
            if depth > MAX_DEPTH:
                raise DataError(f"nested more than {MAX_DEPTH} deep")
        self.values.append(value)
        self._sizes.append(size)
        self._depths.append(depth)

    def _measure(self, numbers: list[int]) -> int:
        """About how long these values are as JSON: a few bytes here can stand for gigabytes."""
        if min(numbers) < 0:
            raise LookupError
        return sum(map(self._sizes.__getitem__, numbers)) + len(numbers)
