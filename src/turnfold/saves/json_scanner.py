"""JSON text, taken one value at a time.

So a save's size is no burden on memory, an oversized value is refused before it is parsed, and
all that comes before a fault has been handed over by the time that the fault is met.
"""

import codecs
import json
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, BinaryIO

from turnfold.core.codec.plain import MAX_INT, MAX_ITEM_BYTES, DataError, too_deep, too_large
from turnfold.core.errors import brief
from turnfold.textfiles import encoding_of

_PIECE = 1 << 16
_MAX_TEXT = 8 * MAX_ITEM_BYTES
"""The most characters that a value may take, with all its indentation and escapes."""

_NOT_BLANK = re.compile(r"[^ \t\r\n]")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        for key, _ in pairs:
            if data.pop(key, pairs) is pairs:
                raise given_twice(key)
    return data


def given_twice(key: str) -> DataError:
    return DataError(f"the key {brief(key)} is given twice")


def _number(digits: str) -> int | float:
    """JavaScript writes a float such as 1e16 in full, and it must come back as that float."""
    number = int(digits)
    if MAX_INT < abs(number) < 1e21 and Decimal(repr(float(number))) == number:
        return float(number)
    return number


_parse = json.JSONDecoder(object_pairs_hook=_object, parse_int=_number).raw_decode


def parse_whole(text: str) -> Any:
    """Text that is one value and no more."""
    value, end = _parse(text)
    if end != len(text):
        raise DataError("there is more after the value")
    return value


class Scanner:
    def __init__(self, source: BinaryIO | str) -> None:
        self._pieces = _pieces(source)
        self._text = ""
        self._at = 0
        self._lines_gone = 0
        self._has_ended = False
        self._undecodable = False
        self._text = self._next_piece().removeprefix("\ufeff")

    def peek(self) -> str:
        """The next character that is not blank, or "" at the end."""
        while not (found := _NOT_BLANK.search(self._text, self._at)):
            self._at = len(self._text)
            if self._has_ended:
                if self._undecodable:
                    raise self._early_end()
                return ""
            self._extend(self._next_piece())
        self._at = found.start()
        return found.group()

    def take(self, choices: str) -> str:
        """The next character, which must be one of these."""
        found = self._text[self._at : self._at + 1].strip(" \t\r\n") or self.peek()
        if not found:
            raise self._early_end()
        if found not in choices:
            raise self._invalid(f"expected {' or '.join(choices)}", self._at)
        self._at += 1
        return found

    def items(self, opening: str, closing: str) -> Iterator[None]:
        """Stops before each item of a list or an object, for the caller to read it."""
        self.take(opening)
        if self.peek() == closing:
            self.take(closing)
            return
        yield
        while self.take("," + closing) == ",":
            yield

    def key(self) -> str:
        if (found := self.peek()) != '"':
            problem = self._invalid("expected a key in double quotes", self._at)
            raise problem if found else self._early_end()
        key: str = self.value()
        self.take(":")
        return key

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Within so few characters that what it finds is sure to be within the limits."""
        if len(self._text) - self._at < _PIECE // 2 and not self._has_ended:
            self._extend(self._next_piece())
        return pattern.match(self._text, self._at, self._at + _PIECE // 2)

    def skip(self, found: re.Match[str]) -> None:
        self._at = found.end()

    def value(self) -> Any:
        self.peek()
        if len(self._text) - self._at < _PIECE // 2 and not self._has_ended:
            self._extend(self._next_piece())
        try:
            return self._parse()
        except json.JSONDecodeError:
            self._extend_to_the_limit()
        try:
            return self._parse()
        except json.JSONDecodeError as error:
            rest = self._text[error.pos :]
            # The text may run out within a number, a word or an escape.
            if not error.msg.startswith("Unterminated") and not re.fullmatch(r"\S{0,11}", rest):
                raise self._invalid(error.msg.removesuffix(" at").lower(), error.pos) from None
        raise self._early_end() if self._has_ended else too_large(MAX_ITEM_BYTES)

    def _parse(self) -> Any:
        try:
            value, self._at = _parse(self._text, self._at)
        except RecursionError:
            raise too_deep() from None
        except json.JSONDecodeError:
            raise
        except ValueError:
            raise DataError("it holds a huge number") from None
        return value

    def _extend_to_the_limit(self) -> None:
        """Take in as much as a value can be. Punctuation is what costs memory once parsed."""
        pieces = [self._text[self._at :]]
        length = marks = 0
        while not self._has_ended:
            length += len(pieces[-1])
            marks += sum(map(pieces[-1].count, ",:[]{}"))
            if length > _MAX_TEXT or marks > MAX_ITEM_BYTES:
                break
            pieces.append(self._next_piece())
        self._extend("".join(pieces[1:]))

    def _extend(self, more: str) -> None:
        self._lines_gone += self._text.count("\n", 0, self._at)
        self._text, self._at = self._text[self._at :] + more, 0

    def _next_piece(self) -> str:
        try:
            return next(self._pieces)
        except StopIteration:
            self._has_ended = True
        except UnicodeError:
            self._has_ended = self._undecodable = True
        return ""

    def _invalid(self, problem: str, at: int) -> DataError:
        return DataError(f"line {self._line(at)} is not valid JSON: {problem}")

    def _early_end(self) -> DataError:
        if self._undecodable:
            line = self._line(len(self._text))
            return DataError(f"line {line} is not valid text; save the file as UTF-8")
        return DataError("the save is cut short here")

    def _line(self, at: int) -> int:
        return self._lines_gone + self._text.count("\n", 0, at) + 1


def _pieces(source: BinaryIO | str) -> Iterator[str]:
    """The text from its start, up to the first byte that is not text."""
    if isinstance(source, str):
        yield from (source[at : at + _PIECE] for at in range(0, len(source), _PIECE))
        return
    source.seek(0)
    chunk = source.read(_PIECE)
    decoder = codecs.getincrementaldecoder(encoding_of(chunk))()
    try:
        while chunk:
            yield decoder.decode(chunk)
            chunk = source.read(_PIECE)
        yield decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        yield error.object[: error.start].decode(error.encoding)
        raise
