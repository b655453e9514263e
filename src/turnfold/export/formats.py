"""From rows to the bytes of CSV or JSON Lines."""

import codecs
import json
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from turnfold.core.header import compact_json
from turnfold.csv_rows import csv_lines
from turnfold.export.rows import Row

_json_line = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode


class Format(NamedTuple):
    heading: Callable[[Sequence[str]], bytes]
    lines: Callable[[Sequence[str], Iterable[Row]], bytes]


def _csv_heading(columns: Sequence[str]) -> bytes:
    return codecs.BOM_UTF8 + csv_lines([columns])  # Without the mark, Excel garbles names.


def _csv_lines(columns: Sequence[str], rows: Iterable[Row]) -> bytes:
    return csv_lines([_csv_cell(row.get(column)) for column in columns] for row in rows)


def _csv_cell(value: object) -> object:
    return compact_json(value) if isinstance(value, (dict, list)) else value


def _json_lines(columns: Sequence[str], rows: Iterable[Row]) -> bytes:
    whole = ({column: row.get(column) for column in columns} for row in rows)
    return "".join(f"{_json_line(row)}\n" for row in whole).encode()


FORMATS = {"csv": Format(_csv_heading, _csv_lines), "jsonl": Format(lambda _: b"", _json_lines)}
"""By the ending of their files."""
