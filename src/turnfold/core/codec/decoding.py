"""From plain data back to values, strictly: `3.0` is `3`, but `"3"` and `true` are not.

A decoder returns a value of exactly the declared type, or raises `DataError` with the path to the
fault. Markers are accepted only if asked for, and only where a view can hold them.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from enum import Flag, auto
from functools import reduce
from operator import or_
from typing import Any, TypeAlias

from turnfold.core.codec.construction import construction_of, reason
from turnfold.core.codec.encoding import to_data
from turnfold.core.codec.plain import (
    MAX_INT,
    DataError,
    StoredData,
    as_json_int,
    check_int,
    check_text,
    expected,
)
from turnfold.core.codec.shapes import (
    Choice,
    Keyed,
    Many,
    MaybeHidden,
    OneOf,
    Record,
    Row,
    Scalar,
    Shape,
    TaggedUnion,
    plain_value,
)
from turnfold.core.codec.tagged_unions import TaggedUnions
from turnfold.core.codec.traversal import data_kinds, walk
from turnfold.core.errors import SetupError, brief, suggestion
from turnfold.core.memo import LazyDict, lazy_property, memo
from turnfold.core.records import Action, Event
from turnfold.core.secrecy.hidden import Hidden

Decoder: TypeAlias = Callable[[Any], Any]


class Mode(Flag):
    """What kind of data is decoded."""

    STORED = 0
    """Its records have been made once already, so they are rebuilt as they were."""
    INPUT = auto()
    """A caller gave it. Converters run, except within a `StoredData`."""
    MARKERS = auto()
    """It is from a view or a log, so it may hold markers."""
    UNCHECKED = auto()
    """It must have the declared types, but need not pass the validators and hooks of a class."""


@memo
def decoder(record: Record, mode: Mode = Mode.STORED) -> Decoder:
    """For a value apart from any game, such as a card set. A game's spec has its own decoders."""
    return Decoders(TaggedUnions([record.cls], state=record), mode).of(record)


class Decoders:
    """Makes the decoders of one mode, for one game's tagged unions."""

    def __init__(self, unions: TaggedUnions, mode: Mode) -> None:
        self._unions, self._mode = unions, mode
        self._is_input = Mode.INPUT in mode
        self._stored = Decoders(unions, mode & ~Mode.INPUT) if self._is_input else None
        self._records = LazyDict(self._record)

    @lazy_property
    def action(self) -> Decoder:
        return self.tagged(self._unions.own(TaggedUnion(Action)))

    @lazy_property
    def event(self) -> Decoder:
        return self.tagged(self._unions.own(TaggedUnion(Event)))

    def of(self, shape: Shape) -> Decoder:
        match shape:
            case Scalar():
                return _scalar(shape, self._is_input)
            case Choice():
                return _choice(shape, self._is_input)
            case Many(kind, item):
                return _many(kind, self.of(item))
            case Row(items):
                return _row([self.of(item) for item in items])
            case Keyed(key, value):
                return _keyed(data_kinds(key) == {int}, self.of(key), self.of(value))
            case MaybeHidden(inner) if Mode.MARKERS in self._mode:
                return _maybe_hidden(inner, self.of(inner))
            case MaybeHidden(inner):
                return self.of(inner)
            case OneOf(members):
                unions = [member for member in members if isinstance(member, TaggedUnion)]
                others = [(it, self.of(it)) for it in members if not isinstance(it, TaggedUnion)]
                return _one_of(others, self._tagged_union(unions) if unions else None)
            case TaggedUnion():
                return self._tagged_union([shape])
        records = self._records  # Looked up late, since a record may hold its own kind.
        return lambda data: records[shape](data)

    def tagged(self, members: Iterable[Record], unions: Sequence[TaggedUnion] = ()) -> Decoder:
        """A decoder for whichever of these records, or of these unions, the `"type"` names."""
        by_tag, records = {str(record.tag): record for record in members}, self._records
        choices = list(by_tag)

        def non_member(tag: object) -> Record:
            for union in unions if type(tag) is str else ():
                try:
                    if found := self._unions.non_member(union, str(tag)):
                        return by_tag.setdefault(str(tag), found)
                except SetupError as error:
                    raise DataError(str(error), "type") from None
            problem = "missing" if tag is None else f"{brief(tag)} is unknown"
            raise DataError(f"{problem}; {suggestion(tag, choices)}", "type")

        def decode(data: Any) -> Any:
            if not isinstance(data, dict):
                raise expected('an object with a "type"', data)
            tag = data.get("type")
            record = by_tag[tag] if type(tag) is str and tag in by_tag else non_member(tag)
            return records[record](data)

        return decode

    def _tagged_union(self, unions: list[TaggedUnion]) -> Decoder:
        # Of two with one tag, the later counts.
        own = [record for union in unions for record in self._unions.own(union)]
        members = [record for union in unions for record in self._unions.members(union)]
        return self.tagged([*members, *own], unions)

    def _record(self, record: Record) -> Decoder:
        fields = [(field.name, self.of(field.shape), field.required) for field in record.fields]
        names = [field.name for field in record.fields]
        known = {*names, "type"} if record.tag else {*names}
        construction = construction_of(record.cls, Mode.UNCHECKED not in self._mode)
        stored = self._stored and self._stored.of(record)
        from_some = construction.make if stored else construction.rebuild
        from_all = construction.make if stored else construction.rebuild_whole

        def decode(data: Any) -> Any:
            if type(data) is not dict:
                if type(data) is not StoredData:
                    raise expected("an object", data)
                if stored:
                    return stored(data)
            if not known.issuperset(data):
                key = next(key for key in data if key not in known)
                raise DataError(f"unknown field {brief(key)}; {suggestion(key, names)}")
            values, build = {}, from_all
            try:
                for name, read, required in fields:
                    if name in data:
                        values[name] = read(data[name])
                    elif required:
                        raise DataError("missing")
                    else:
                        build = from_some
            except DataError as error:
                raise error.under(name) from None
            except RecursionError:
                raise DataError("nested too deeply") from None
            try:
                return build(values)
            except Exception as error:  # From the author's validators, converters and hooks.
                raise DataError(reason(error)) from None

        return decode


def _scalar(shape: Scalar, is_input: bool) -> Decoder:
    cls: Any = shape.cls

    def text(data: Any) -> Any:
        if type(data) is not str:
            raise expected("text", data)
        return check_text(data) if cls is str else subclass(check_text(data))

    def whole(data: Any) -> Any:
        number = data if type(data) is int else as_json_int(data)
        if type(number) is not int or (shape.is_seat and number < 0):
            raise expected("a seat" if shape.is_seat else "a whole number", data)
        if cls is int and -MAX_INT <= number <= MAX_INT:
            return number
        return subclass(check_int(number))

    def subclass(data: Any) -> Any:
        """Its constructor may check the value and set attributes, but may not change one stored."""
        try:
            value = cls(data)
        except Exception as error:
            if is_input or not isinstance(error, TypeError):
                raise DataError(reason(error)) from None
            value = None  # It takes other arguments.
        return value if is_input or to_data(value) == data else type(data).__new__(cls, data)

    def number(data: Any) -> float:
        if type(data) is int:  # JavaScript writes 2.0 as 2.
            return float(check_int(data))
        if type(data) is not float or not math.isfinite(data):
            raise expected("a number", data)
        return data

    def exact(data: Any) -> Any:
        if type(data) is not cls:
            raise expected("true or false" if cls is bool else "null", data)
        return data

    if cls in (bool, type(None)):
        return exact
    return number if cls is float else text if issubclass(cls, str) else whole


def _choice(shape: Choice, is_input: bool) -> Decoder:
    by_data = _by_data(shape)
    cls: Any = shape.cls
    bits = reduce(or_, map(plain_value, cls.__members__.values()), 0) if shape.is_flag else 0

    def decode(data: Any) -> Any:
        try:
            return by_data[type(data), data]
        except (KeyError, TypeError):
            pass
        if type(number := as_json_int(data)) is int:
            if (int, number) in by_data:
                return by_data[int, number]
            # An enum keeps each combination for ever, so input may not make up new bits.
            if shape.is_flag and not (is_input and number & ~bits):
                with suppress(ValueError):
                    if type(flag := cls(check_int(number))) is cls and flag.value == number:
                        return flag
        choices = suggestion(data, [str(plain) for _, plain in by_data])
        raise DataError(f"{brief(data)} is unknown; {choices}")

    return decode


def _by_data(*choices: Choice) -> dict[tuple[type, Any], Any]:
    """Of two values with the same data, the first counts."""
    values = [value for choice in reversed(choices) for value in choice.values]
    return {(type(plain_value(value)), plain_value(value)): value for value in values}


def _each(keys: Iterable[Any], decoders: Iterable[Decoder], items: Iterable[Any]) -> list[Any]:
    values = []
    for key, decode, item in zip(keys, decoders, items, strict=False):
        try:
            values.append(decode(item))
        except DataError as error:
            raise error.under(key) from None
    return values


def _many(kind: type, item: Decoder) -> Decoder:
    def decode(data: Any) -> Any:
        if type(data) not in (list, tuple):
            raise expected("a list", data)
        return kind(_each(range(len(data)), [item] * len(data), data))

    return decode


def _row(items: list[Decoder]) -> Decoder:
    def decode(data: Any) -> Any:
        if type(data) not in (list, tuple) or len(data) != len(items):
            raise expected(f"a list of {len(items)}", data)
        return tuple(_each(range(len(data)), items, data))

    return decode


def _keyed(by_number: bool, key: Decoder, value: Decoder) -> Decoder:
    def decode_key(text: Any) -> Any:
        is_number = by_number and str(text).removeprefix("-").isdecimal() and len(str(text)) < 20
        return key(int(text) if is_number else text)

    def decode(data: Any) -> Any:
        if type(data) is not dict:
            raise expected("an object", data)
        keys = _each(data, [decode_key] * len(data), data)
        return dict(zip(keys, _each(data, [value] * len(data), data.values()), strict=True))

    return decode


def _maybe_hidden(shape: Shape, inner: Decoder) -> Decoder:
    records = [part for part in walk(shape, lambda union: ()) if isinstance(part, Record)]
    has_type = any(field.name == "type" for record in records for field in record.fields)

    def decode(data: Any) -> Any:
        if type(data) is not dict or data.get("type") != "hidden":
            return inner(data)
        if data.keys() - {"type", "back"} or type(data.get("back", "")) is not str:
            if has_type:
                return inner(data)
            raise expected('a marker with a "type" and at most a "back"', data)
        return Hidden(check_text(data["back"]) if "back" in data else None)

    return decode


def _one_of(sides: Sequence[tuple[Shape, Decoder]], tagged: Decoder | None) -> Decoder:
    # Fixed values are looked up first. They are narrower than any text, and a miss is costly.
    fixed = _by_data(*(shape for shape, _ in sides if isinstance(shape, Choice)))
    sides = sorted(
        sides, key=lambda side: (float in data_kinds(side[0]), isinstance(side[0], Choice))
    )
    options = [(data_kinds(shape), option) for shape, option in sides]
    if tagged:
        options.insert(0, ({dict}, tagged))
    is_optional = any(type(None) in kinds for kinds, _ in options)
    for_floats = [(kinds, option) for kinds, option in options if float in kinds]

    def decode(data: Any) -> Any:
        if data is None and is_optional:
            return None
        if type(data) is float and not for_floats:
            data = as_json_int(data)
        if type(data) in (str, int, bool) and (key := (type(data), data)) in fixed:
            return fixed[key]
        errors = []
        for kinds, option in for_floats if for_floats and type(data) is float else options:
            try:
                return option(data)
            except DataError as error:
                is_other_kind = (dict if type(data) is StoredData else type(data)) not in kinds
                errors.append((is_other_kind, kinds == {type(None)}, error))
        raise min(errors, key=lambda error: error[:2])[2]

    return decode
