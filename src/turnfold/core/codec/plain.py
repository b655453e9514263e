"""Plain data: its limits, and the error that says where in it something is wrong."""

import math
import operator
from collections.abc import Mapping
from typing import Any, Self

from turnfold.core.errors import brief
from turnfold.core.secrecy.hidden import Hidden

MAX_DEPTH = 64
MAX_ITEM_BYTES = 1 << 20
"""The most that a step, a header, a card set or a request may take."""
MAX_INT = 2**53 - 1
"""JavaScript rounds anything larger."""

_BY_NUMPY_KIND = {"b": bool, "i": int, "u": int, "f": float}


class StoredData(dict[str, Any]):
    """The data of a record that has been made already, so its converters have had their turn."""


class DataError(Exception):
    """Data does not fit. Whoever knows where it came from turns this into a `TurnfoldError`."""

    def __init__(self, problem: str, *path: str | int) -> None:
        super().__init__(problem, *path)
        self.problem = problem
        self.path = path

    def under(self, *keys: str | int) -> Self:
        return type(self)(self.problem, *keys, *self.path)

    def __str__(self) -> str:
        place = "".join(
            f".{key}" if isinstance(key, str) and key.isidentifier() else f"[{brief(key)}]"
            for key in self.path
        )
        return f"{place.lstrip('.')}: {self.problem}" if place else self.problem


def expected(what: str, value: object) -> DataError:
    return DataError(f"expected {what}, not {brief(value)}")


def too_large(limit: int, subject: str = "it") -> DataError:
    return DataError(f"{subject} is larger than the limit of {limit >> 20} MiB")


def too_deep() -> DataError:
    return DataError(f"it is nested more than {MAX_DEPTH} deep")


def as_int(value: Any) -> Any:
    """A whole number of another type, such as NumPy's, as an int. Anything else as it is."""
    if type(value) is int or type(value) is bool:
        return value
    try:
        return operator.index(value)
    except TypeError:
        return value


def as_scalar(value: Any) -> Any:
    """A number or a bool of another type, such as NumPy's, as the plain one that it equals."""
    if isinstance(value, Hidden):
        return value
    if isinstance(value, float):
        return float(value)
    if hasattr(type(value), "dtype") and getattr(value, "shape", None) == ():
        plain = _BY_NUMPY_KIND.get(getattr(value.dtype, "kind", ""))
        return plain(value) if plain else value
    return as_int(value)


def as_json_int(value: Any) -> Any:
    """As `as_int`, for a number that has been through JSON, where 3.0 is 3."""
    if type(value) is int:
        return value
    value = as_scalar(value)
    is_whole = type(value) is float and value.is_integer() and abs(value) <= MAX_INT
    return int(value) if is_whole else value


def check_text(text: str) -> str:
    if not text.isascii():
        try:
            text.encode()
        except UnicodeEncodeError:
            raise DataError(f"{brief(text)} is not valid Unicode") from None
    return text


def check_int(number: int) -> int:
    if not -MAX_INT <= number <= MAX_INT:
        raise DataError(f"{brief(number)} is too large to survive JSON; keep it as text")
    return number


def canonical(value: Any, depth: int = MAX_DEPTH - 2) -> Any:
    """A checked copy of JSON data, in the form that no JSON tool can change.

    Keys are sorted and 1.0 is 1, so the same data always saves as the same bytes.
    """
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return check_text(str.__str__(value))
    if isinstance(value, int):
        return check_int(int(value))
    if isinstance(value, float) and math.isfinite(value):
        return as_json_int(value)
    if not isinstance(value, (list, tuple, Mapping)):
        if (plain := as_scalar(value)) is not value:
            return canonical(plain)
        raise expected("JSON data", value)
    if depth <= 0:
        raise DataError(f"nested more than {MAX_DEPTH} deep")
    if not isinstance(value, Mapping):
        return [_canonical_item(at, item, depth) for at, item in enumerate(value)]
    for key in value:
        if not isinstance(key, str):
            raise expected("text as a key", key)
    return {canonical(key): _canonical_item(key, value[key], depth) for key in sorted(value)}


def _canonical_item(key: str | int, value: Any, depth: int) -> Any:
    try:
        return canonical(value, depth - 1)
    except DataError as error:
        raise (error if len(error.path) > 5 else error.under(key)) from None
