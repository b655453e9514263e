"""JSON data in few bytes: scalars and the keys of objects are written once, in a table.

A packed value is the number of a scalar in the table, a long text, or a tuple. A tuple is a list
if it begins with None, and else an object that begins with the number of its layout. A layout is
the object's type, or None, and then its other keys, all packed.

Only short text is shared, so a small save cannot stand for an enormous one.
"""

from typing import Any

from turnfold.core.codec.plain import MAX_DEPTH, DataError, too_deep, too_large

MAX_SHARED_TEXT = 64
"""In characters."""

_OTHER_SCALARS = frozenset({int, float, bool, type(None)})
_NAMES = frozenset({int, str})


def malformed() -> DataError:
    return DataError("the save is damaged here")


class Packer:
    def __init__(self) -> None:
        self._numbers: dict[Any, int] = {}
        self._new: list[Any] = []

    def pack(self, value: Any) -> Any:
        kind = type(value)
        if kind is list:
            return None, *map(self.pack, value)
        if kind is dict:
            tag = value["type"] if type(value.get("type")) is str else None
            keys = [key for key in value if key != "type" or tag is None]
            layout = self._number(tuple(map(self.pack, [tag, *keys])))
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
        self._room = self._limit = 0

    def extend(self, entries: tuple[Any, ...]) -> None:
        scalars, layouts = self.scalars, self.layouts
        for number, entry in enumerate(entries, len(scalars) + len(layouts)):
            kind = type(entry)
            if kind in _OTHER_SCALARS or (kind is str and len(entry) <= MAX_SHARED_TEXT):
                scalars[number] = entry
            elif kind is tuple and _NAMES.issuperset(map(type, entry)):
                layouts[number] = tuple(map(scalars.get, entry, entry))  # Long text is itself.
            else:
                raise malformed()

    def unpack(self, packed: Any, limit: int, depth: int = MAX_DEPTH) -> Any:
        """The data. It is given up as soon as it is sure to take more than `limit` bytes."""
        self._room = self._limit = limit
        try:
            return self._unpack(packed, depth)
        except (LookupError, TypeError, ValueError):
            raise malformed() from None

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
                value = self._object(self.layouts[packed[0]], value)
        if self._room < 0:
            raise too_large(self._limit)
        return value

    def _object(self, layout: tuple[Any, ...], values: list[Any]) -> dict[str, Any]:
        tag, *keys = layout
        if tag is not None:
            keys, values = ["type", *keys], [tag, *values]
        self._room -= sum(map(str.__len__, keys)) + str.__len__("" if tag is None else tag)
        fields = dict(zip(keys, values, strict=True))
        if len(fields) < len(keys):
            raise malformed()
        return fields
