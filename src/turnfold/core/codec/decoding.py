"""From plain data back to values, strictly: `"3"`, `3.0` and `true` are not `3`.

A decoder returns a value of exactly the declared type, or raises `DataError` with the path to the
fault. Markers are accepted only if asked for, and only where a view can hold them.
"""

import math
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from turnfold.core.codec.encoding import converter
from turnfold.core.codec.plain import MAX_INT, DataError, check_int, check_text, expected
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
from turnfold.core.errors import brief, suggestion
from turnfold.core.memo import memo
from turnfold.core.secrecy.hidden import Hidden

Decoder: TypeAlias = Callable[[Any], Any]


def decoder(shape: Shape, markers: bool = False) -> Decoder:
    match shape:
        case Scalar():
            return _scalar(shape)
        case Choice():
            return _choice(shape)
        case Many(kind, item):
            return _many(kind, decoder(item, markers))
        case Row(items):
            return _row([decoder(item, markers) for item in items])
        case Keyed(key, value):
            return _keyed(key, decoder(value, markers))
        case MaybeHidden(inner):
            return _maybe_hidden(decoder(inner, markers)) if markers else decoder(inner)
        case OneOf(members):
            return _one_of(members, markers)
        case TaggedUnion():
            return tagged(lambda: shape.members, markers)
    # Looked up late, since a record may hold its own kind.
    return lambda data: _record(shape, markers)(data)


def tagged(members: Callable[[], Iterable[Record]], markers: bool = False) -> Decoder:
    """A decoder for whichever of these records the data's `"type"` names."""
    by_tag: dict[str, Record] = {}

    def decode(data: Any) -> Any:
        if type(data) is not dict:
            raise expected('an object with a "type"', data)
        tag = data.get("type")
        if type(tag) is not str or tag not in by_tag:
            by_tag.update({str(record.tag): record for record in members()})
            if type(tag) is not str or tag not in by_tag:
                problem = "missing" if tag is None else f"{brief(tag)} is unknown"
                raise DataError(f"{problem}; {suggestion(tag, by_tag)}", "type")
        return _record(by_tag[tag], markers)(data)

    return decode


@memo
def _record(record: Record, markers: bool) -> Decoder:
    from cattrs import ClassValidationError
    from cattrs.gen import make_dict_structure_fn, override

    def hook(decode: Decoder) -> Any:
        return override(struct_hook=lambda data, _: decode(data))

    hooks = {field.name: hook(decoder(field.shape, markers)) for field in record.fields}
    structure: Any = make_dict_structure_fn(record.cls, converter(), **hooks)
    known = {*hooks, "type"} if record.tag else set(hooks)

    def decode(data: Any) -> Any:
        if type(data) is not dict:
            raise expected("an object", data)
        if not known.issuperset(data):
            key = next(key for key in data if key not in known)
            raise DataError(f"unknown field {brief(key)}; {suggestion(key, hooks)}")
        try:
            return structure(data, record.cls)
        except ClassValidationError as group:
            in_fields, others = group.group_exceptions()
            if not in_fields:
                raise DataError(str(others[0])) from None
            error, note = in_fields[0]
            if isinstance(error, DataError):
                raise error.under(note.name) from None
            raise DataError(str(error) if note.name in data else "missing", note.name) from None

    return decode


def _scalar(shape: Scalar) -> Decoder:
    cls: Any = shape.cls

    def text(data: Any) -> Any:
        if type(data) is not str:
            raise expected("text", data)
        return cls(check_text(data))

    def whole(data: Any) -> Any:
        if type(data) is not int or (shape.is_seat and data < 0):
            raise expected("a seat" if shape.is_seat else "a whole number", data)
        return data if cls is int and -MAX_INT <= data <= MAX_INT else cls(check_int(data))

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


def _choice(shape: Choice) -> Decoder:
    by_data = {(type(plain_value(value)), plain_value(value)): value for value in shape.values}

    def decode(data: Any) -> Any:
        try:
            return by_data[type(data), data]
        except (KeyError, TypeError):
            choices = suggestion(data, [str(plain) for _, plain in by_data])
            raise DataError(f"{brief(data)} is unknown; {choices}") from None

    return decode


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


def _keyed(key: Shape, value: Decoder) -> Decoder:
    plain_key = decoder(key)

    def decode_key(text: Any) -> Any:
        is_number = data_kinds(key) == {int} and str(text).removeprefix("-").isdecimal()
        return plain_key(int(text) if is_number else text)

    def decode(data: Any) -> Any:
        if type(data) is not dict:
            raise expected("an object", data)
        keys = _each(data, [decode_key] * len(data), data)
        return dict(zip(keys, _each(data, [value] * len(data), data.values()), strict=True))

    return decode


def _maybe_hidden(inner: Decoder) -> Decoder:
    def decode(data: Any) -> Any:
        if type(data) is not dict or data.get("type") != "hidden":
            return inner(data)
        if data.keys() - {"type", "back"} or type(data.get("back", "")) is not str:
            raise expected('a marker with a "type" and at most a "back"', data)
        return Hidden(check_text(data["back"]) if "back" in data else None)

    return decode


def _one_of(members: tuple[Shape, ...], markers: bool) -> Decoder:
    families = [member for member in members if isinstance(member, TaggedUnion)]
    others = [member for member in members if not isinstance(member, TaggedUnion)]
    # Fixed values are looked up first. They are narrower than any text, and a miss is costly.
    fixed = {
        (type(plain_value(value)), plain_value(value)): value
        for member in reversed(others)
        if isinstance(member, Choice)
        for value in member.values
    }
    others.sort(key=lambda member: (isinstance(member, Choice), float in data_kinds(member)))
    options = [(data_kinds(member), decoder(member, markers)) for member in others]
    if families:
        records = tagged(lambda: [each for family in families for each in family.members], markers)
        options.insert(0, ({dict}, records))
    is_optional = type(None) in data_kinds(OneOf(members))

    def decode(data: Any) -> Any:
        if data is None and is_optional:
            return None
        if type(data) in (str, int, bool) and (key := (type(data), data)) in fixed:
            return fixed[key]
        errors = []
        for kinds, option in options:
            try:
                return option(data)
            except DataError as error:
                errors.append((type(data) not in kinds, kinds == {type(None)}, error))
        raise min(errors, key=lambda error: error[:2])[2]

    return decode


def data_kinds(shape: Shape) -> set[type]:
    """The Python types of a shape's data form, markers aside."""
    match shape:
        case Scalar(cls):
            return {next((kind for kind in (bool, str, int) if issubclass(cls, kind)), cls)}
        case Choice(_, values):
            return {type(plain_value(value)) for value in values}
        case Many() | Row():
            return {list}
        case MaybeHidden(inner):
            return data_kinds(inner)
        case OneOf(members):
            return {kind for member in members for kind in data_kinds(member)}
    return {dict}
