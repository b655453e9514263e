"""JSON data in few bytes: scalars and the keys of objects are written once, in a table.

A packed value is the number of a scalar in the table, a long text, or a tuple. A tuple is a list
if it begins with None, and else an object that begins with the number of its layout. A layout is
the object's type, or None, and then its other keys, all packed.

The parts of steps (a move, then events) are numbered too, and one that comes again is written as
its number. Only short things are shared, so a small save cannot stand for an enormous one.
"""

from typing import Any

from turnfold.core.plain import MAX_DEPTH, DataError
from turnfold.saves.limits import too_deep, too_large

MAX_SHARED_TEXT = 64
"""In characters."""
MAX_SHARED_PART = 12
"""In items, those of inner tuples included."""

_SCALARS = frozenset({str, int, float, bool, type(None)})


def malformed() -> DataError:
    return DataError("the save is damaged here")


class Packer:
    def __init__(self) -> None:
        self._numbers: dict[Any, int] = {}
        self._new: list[Any] = []
        self._parts: dict[tuple[Any, ...], int] = {}
        self._part_count = 0

    def pack_part(self, value: dict[str, Any]) -> Any:
        packed = self.pack(value)
        if packed in self._parts:
            return self._parts[packed]
        if _is_short(packed):
            self._parts[packed] = self._part_count
        self._part_count += 1
        return packed

    def pack(self, value: Any) -> Any:
        kind = type(value)
        if kind is list:
            return None, *map(self.pack, value)
        if kind is dict:
            tag = value.get("type")
            is_tagged = type(tag) is str
            keys = [key for key in value if key != "type" or not is_tagged]
            layout = self._number(tuple(map(self.pack, [tag if is_tagged else None, *keys])))
            return layout, *[self.pack(value[key]) for key in keys]
        return value if kind is str and len(value) > MAX_SHARED_TEXT else self._number(value)

    def take_new(self) -> list[Any]:
        """The entries that have joined the table since the last call."""
        new, self._new = self._new, []
        return new

    def _number(self, entry: Any) -> int:
        # In Python, 1 == 1.0 == True and 0.0 == -0.0.
        key = type(entry), entry.hex() if type(entry) is float else entry
        number = self._numbers.get(key)
        if number is None:
            number = self._numbers[key] = len(self._numbers)
            self._new.append(entry)
        return number


class Table:
    """The reader's copy of the table."""

    def __init__(self) -> None:
        self.scalars: dict[int, Any] = {}
        self.layouts: dict[int, tuple[Any, ...]] = {}
        self._parts: list[tuple[Any, ...]] = []
        self._shared: dict[int, tuple[Any, ...]] = {}
        self._room = 0
        self._limit = 0

    def extend(self, entries: Any) -> None:
        if type(entries) is not tuple:
            raise malformed()
        for number, entry in enumerate(entries, len(self.scalars) + len(self.layouts)):
            kind = type(entry)
            if kind is tuple:
                self.layouts[number] = self._layout(entry)
            elif kind in _SCALARS and (kind is not str or len(entry) <= MAX_SHARED_TEXT):
                self.scalars[number] = entry
            else:
                raise malformed()

    def parts(self, items: tuple[Any, ...]) -> list[tuple[Any, ...]]:
        """The parts of the next step, with each number replaced by the part that it stands for."""
        shared, parts = self._shared, []
        for item in items:
            if type(item) is tuple:
                self._parts.append(item)
                parts.append(item)
            elif type(item) is int:
                parts.append(shared.get(item) or self._share(item))
            else:
                raise malformed()
        return parts

    def unpack(self, packed: Any, limit: int, depth: int = MAX_DEPTH) -> Any:
        """The data. It is given up as soon as it is sure to take more than `limit` bytes."""
        self._room = self._limit = limit
        try:
            return self._unpack(packed, depth)
        except (LookupError, TypeError, ValueError):
            raise malformed() from None

    def _share(self, number: int) -> tuple[Any, ...]:
        if not 0 <= number < len(self._parts) or not _is_short(self._parts[number]):
            raise malformed()
        part = self._shared[number] = self._parts[number]
        return part

    def _layout(self, entry: tuple[Any, ...]) -> tuple[Any, ...]:
        scalars = self.scalars
        layout = tuple([scalars.get(item, 0) if type(item) is int else item for item in entry])
        if not layout:
            raise malformed()
        tag, *keys = layout
        texts, names = (keys, keys) if tag is None else (layout, ["type", *keys])
        if set(map(type, texts)) - {str} or len(set(names)) < len(names):
            raise malformed()
        return layout

    def _unpack(self, packed: Any, depth: int) -> Any:
        if type(packed) is not tuple:
            value = packed if type(packed) is str else self.scalars[packed]
            self._room -= len(value) + 2 if type(value) is str else 1
        elif not depth:
            raise too_deep()
        else:
            self._room -= len(packed)
            value = [self._unpack(item, depth - 1) for item in packed[1:]]
            if packed[0] is not None:
                tag, *keys = self.layouts[packed[0]]
                self._room -= sum(map(len, keys)) + len(tag or "")
                fields = dict(zip(keys, value, strict=True))
                value = fields if tag is None else {"type": tag, **fields}
        if self._room < 0:
            raise too_large(self._limit)
        return value


def _is_short(part: tuple[Any, ...]) -> bool:
    """Whether a part may be shared. One with a long text may not."""
    items = [*part]
    for item in items:  # It grows as it is walked.
        if type(item) is tuple:
            items += item
        elif type(item) is str:
            return False
        if len(items) > MAX_SHARED_PART:
            return False
    return True
