"""Cards as data: a shipped set by name, a TOML file, or the same data as a dict."""

import os
import re
import sys
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from typing import Any, Self

from turnfold.core.codec.decoding import Mode, decoder
from turnfold.core.codec.encoding import to_data
from turnfold.core.codec.plain import (
    MAX_DEPTH,
    MAX_ITEM_BYTES,
    DataError,
    StoredData,
    canonical,
    too_deep,
    too_large,
)
from turnfold.core.codec.shapes import (
    Choice,
    Many,
    OneOf,
    Record,
    Row,
    Scalar,
    Shape,
    TaggedUnion,
    plain_value,
    record_of,
)
from turnfold.core.codec.traversal import all_members, data_kinds
from turnfold.core.errors import SetupError, brief, suggestion
from turnfold.core.header import compact_json
from turnfold.core.memo import memo
from turnfold.core.options import CustomOption, as_data
from turnfold.textfiles import decode_text, is_stray, read_at_most

_SWITCHES = {"true": True, "yes": True, "false": False, "no": False}

_KEY = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_DEEP_KEY = rf"(?m)(?:^|[\[{{,])[ \t]*+(?:{_KEY}[ \t]*+\.[ \t]*+){{{MAX_DEPTH}}}"
"""A key such as a.b.c, on which tomllib spends the square of its length in time and memory."""


class CardSet(CustomOption):
    """The base of an option that holds cards as data. Subclass it as a frozen record.

    The shipped sets are the files `sets/NAME.toml` beside the subclass's module. A save names a
    shipped set, so one must never change once it is released. A save holds any other set whole.
    """

    __slots__ = ()

    def check(self) -> None:
        """Raise `SetupError`, naming the card and the fault, if this set cannot be played."""

    @classmethod
    def shipped(cls, name: str) -> Self:
        """The shipped set with this name. Without its version, the name means the latest."""
        found: Self = _shipped(cls, _versioned_name(cls, name))
        return found

    @classmethod
    def shipped_names(cls) -> list[str]:
        """The sorted names that `shipped` accepts, with and without their versions."""
        names = _shipped_names(cls)
        return sorted({*names, *(name.rpartition("-")[0] or name for name in names)})

    @classmethod
    def from_option(cls, value: object) -> Self:
        if isinstance(value, str):
            return cls.shipped(value)
        if isinstance(value, os.PathLike):
            source = f"card set {os.fspath(value)}"
            try:
                data = _read_toml(value)
            except (OSError, ValueError, DataError) as error:
                raise SetupError(f"{source}: {getattr(error, 'strerror', error)}") from None
        elif isinstance(value, (Mapping, cls)):
            source, data = "card set", as_data(value)
        else:
            raise SetupError(
                f"a card set is a shipped set's name, a dict or a pathlib.Path, not {brief(value)}"
            )
        built: Self = _build(cls, data, source)
        return built

    def to_option(self) -> Any:
        for name, cards in _playable_sets(type(self)).items():
            if cards is self or (cards == self and to_data(cards) == to_data(self)):
                return name
        return to_data(self)


def unchecked_set(cls: type[CardSet], saved: Any) -> Any:
    """The set that a save holds or names, whatever the game's checks say of it."""
    record = record_of(cls)
    if type(saved) is not str:
        return decoder(record, Mode.UNCHECKED)(saved)
    data = _respell(_shipped_data(cls, _versioned_name(cls, saved)), record)
    return decoder(record, Mode.INPUT | Mode.UNCHECKED)(data)


def _folder(cls: type) -> str:
    return os.path.join(os.path.dirname(sys.modules[cls.__module__].__file__ or ""), "sets")


@memo
def _shipped_names(cls: type) -> list[str]:
    files = os.listdir(_folder(cls)) if os.path.isdir(_folder(cls)) else []
    sets = (file for file in files if file.endswith(".toml") and not is_stray(file))
    return sorted(file.removesuffix(".toml") for file in sets)


def _versioned_name(cls: type, name: str) -> str:
    """A file manager's "standard-1 copy" is never taken for the latest version."""
    names = _shipped_names(cls)
    versions = [each for each in names if name in (each, re.sub(r"-[^-\s~]*$", "", each))]
    if not versions:
        hint = "a file is given as a pathlib.Path" if name.endswith(".toml") else ""
        raise SetupError(
            f"no card set called {brief(name)} is shipped; {hint or suggestion(name, names)}"
        )
    return max(versions, key=lambda each: (len(each), each))


@memo
def _shipped(cls: type[CardSet], name: str) -> Any:
    return _build(cls, _shipped_data(cls, name), f"card set {name}")


def _shipped_data(cls: type, name: str) -> Any:
    return _read_toml(os.path.join(_folder(cls), f"{name}.toml"))


@memo
def _playable_sets(cls: type[CardSet]) -> dict[str, Any]:
    """A set that fails the game's checks is still shipped, for the saves that name it."""
    sets = {}
    for name in _shipped_names(cls):
        with suppress(SetupError):
            sets[name] = _shipped(cls, name)
    return sets


def _read_toml(path: str | os.PathLike[str]) -> Any:
    import tomllib

    text = decode_text(read_at_most(path, MAX_ITEM_BYTES))
    # Nobody can see how an accent is composed, or that a space does not break.
    text = unicodedata.normalize("NFC", text).replace("\xa0", " ")
    lines = re.split(r"\r\n?|\n", text)
    text = "\n".join(lines)
    if re.search(_DEEP_KEY, text):
        raise too_deep()
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        # Quoting the line shows up what an editor hides, such as a zero-width space.
        place = re.search(r"at line (\d+), column \d+\)$", str(error))
        quoted = f": {brief(lines[int(place[1]) - 1])}" if place else ""
        raise DataError(f"it is not valid TOML: {error}{quoted}") from None
    except RecursionError:
        raise too_deep() from None
    except ValueError:
        raise DataError("it holds a huge number") from None


def _build(cls: type[CardSet], data: Any, source: str) -> Any:
    try:
        _check_size(canonical(data), "it")
        data = _respell(data, record_of(cls))
        cards = decoder(record_of(cls), Mode.INPUT)(data)
        _check_size({"cards": to_data(cards)}, "with its defaults filled in, as it is saved, it")
        cards.check()
    except DataError as error:
        raise SetupError(f"{source}: {_card_at(data, error.path)}{error}") from None
    except SetupError as error:
        raise SetupError(f"{source}: {error}") from None
    return cards


def _check_size(data: Any, subject: str) -> None:
    if len(compact_json(data).encode()) > MAX_ITEM_BYTES:
        raise too_large(MAX_ITEM_BYTES, subject)


def _card_at(data: Any, path: Iterable[Any]) -> str:
    """Name the card that a fault is in, since nobody counts the entries of a file."""
    name = None
    for key in path:
        if not isinstance(data, (list, dict)) or (isinstance(data, dict) and key not in data):
            break
        data = data[key]
        if isinstance(data, dict):
            name = data.get("name") or data.get("id") or name
    return f"in {brief(name)}, at " if name else ""


def _respell(data: Any, shape: Shape) -> Any:
    """Take "Set Location", "set-location" and "set_location" alike, and 3, 3.0 and "3"."""
    match shape, data:
        case _, StoredData():
            pass
        case Scalar(cls), str() if cls is bool:
            return _SWITCHES.get(_letters(data), data)
        case Scalar(cls), str() | float() if cls is int:
            return _whole_number(data)
        case Choice(_, values), str():
            return _spelling(data, [plain_value(value) for value in values])
        case Many(_, item), list():
            return [_respell(each, item) for each in data]
        case Row(items), list() if len(items) == len(data):
            return [_respell(*pair) for pair in zip(data, items, strict=True)]
        case OneOf(members), _:
            is_as_typed = type(data) in data_kinds(shape)
            for member in members:
                if not (is_as_typed and isinstance(member, Scalar)):
                    data = _respell(data, member)
        case TaggedUnion(), dict():
            data = _rekey(data, ["type"])
            by_tag = {member.tag: member for member in all_members(shape)}
            if (
                isinstance(tag := data.get("type"), str)
                and (tag := _spelling(tag, by_tag)) in by_tag
            ):
                return _respell({**data, "type": tag}, by_tag[tag])
        case Record(), dict():
            shapes = {field.name: field.shape for field in shape.fields}
            return {
                key: _respell(value, shapes[key]) if key in shapes else value
                for key, value in _rekey(data, shapes).items()
            }
    return data


def _rekey(data: dict[str, Any], keys: Collection[str]) -> dict[str, Any]:
    respelt: dict[str, Any] = {}
    for key, value in data.items():
        if (proper := _spelling(key, keys)) in respelt:
            raise DataError(f"{proper!r} is given twice, in different spellings")
        respelt[proper] = value
    return respelt


def _spelling(word: str, choices: Collection[Any]) -> Any:
    """The choice that this is a spelling of, singular or plural, or else the word itself."""
    if word in choices:
        return word
    by_letters = {_letters(choice): choice for choice in choices if isinstance(choice, str)}
    letters = _letters(word)
    forms = (letters, letters + "s", letters.removesuffix("s"))
    return next((by_letters[form] for form in forms if form in by_letters), word)


def _letters(word: str) -> str:
    return re.sub(r"[\s_-]+|\.$", "", unicodedata.normalize("NFKC", word)).casefold()


def _whole_number(typed: str | float) -> Any:
    """Not "1.000", which may be a thousand."""
    text = str(typed).strip().replace("\N{MINUS SIGN}", "-").removesuffix(".0")
    return int(text) if re.fullmatch(r"[+-]?\d{1,15}", text) else typed
