"""The JSON save: the header's fields, then `steps`, `redo` and any `study`, one event a line.

A tool may have put the keys in any order, so the header is gathered in a pass of its own. In a
save as turnfold writes it, that pass ends before the first step.
"""

import json
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, BinaryIO

from turnfold.core.codec.plain import DataError, expected
from turnfold.core.errors import SaveError, brief
from turnfold.saves.headers import HEADER_FIELDS, unknown_field
from turnfold.saves.json_fast_decoder import JsonFastDecoder
from turnfold.saves.json_scanner import Scanner, given_twice
from turnfold.saves.limits import MAX_HEADER_BYTES, measure
from turnfold.saves.reading import Reader
from turnfold.saves.results import ReadResult, main_line, with_entries
from turnfold.saves.versions import STUDY_FORMAT, check_format
from turnfold.saves.writing import Contents

_LISTS = ("steps", "redo", "study")

_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


def write(contents: Contents) -> bytes:
    steps = map(_step, contents.steps)
    fields = [f"{_json(key)}: {_json(value)}" for key, value in contents.header.items()]
    fields.append(f'"steps": {_lines(islice(steps, contents.played), "  ")}')
    fields.append(f'"redo": {_lines(steps, "  ")}')
    if contents.entries is not None:
        fields.append(f'"study": {_lines(map(_step, contents.entries), "  ")}')
    return ("{\n  " + ",\n  ".join(fields) + "\n}\n").encode()


def _step(data: dict[str, Any]) -> str:
    if "events" not in data:  # Another of a study's entries.
        return _json(data)
    head = _json({key: value for key, value in data.items() if key != "events"})
    return f'{head[:-1]}, "events": {_lines(map(_json, data["events"]), "    ")}}}'


def _lines(items: Iterable[str], indent: str) -> str:
    body = ",\n".join(f"{indent}  {item}" for item in items)
    return f"[\n{body}\n{indent}]" if body else "[]"


def read(source: BinaryIO | str, game: object) -> ReadResult:
    header = _header(source)
    reader, is_study = Reader(header, game), header["format"] == STUDY_FORMAT
    played = 0
    redo_is_early = False
    fault = None
    try:
        for key, value in _members(source, JsonFastDecoder(reader.config)):
            if key == "steps":
                if type(value) is tuple:
                    reader.add([value])
                else:
                    reader.read(value)
                played += 1
            elif key == "redo" and played:
                reader.read(value)
            elif key == "redo":
                redo_is_early = True
            elif key not in HEADER_FIELDS and not (is_study and key == "study"):
                raise SaveError(f"header: {unknown_field(key)}")
        for key, value in _members(source) if redo_is_early and played else ():
            if key == "steps":
                break
            if key == "redo":
                reader.read(value)
    except SaveError as error:
        fault = error
    main = main_line(reader, played, fault)
    if not is_study:
        return ReadResult(main, fault)
    return with_entries(main, (value for key, value in _members(source) if key == "study"), fault)


def _header(source: BinaryIO | str) -> dict[str, Any]:
    header: dict[str, Any] = {}
    try:
        for key, value in _members(source):
            if key in _LISTS:
                continue
            if key == "format":
                check_format(value)  # At once, since a newer save may differ in anything.
            header[key] = value
            measure(header, MAX_HEADER_BYTES)
            if header.keys() >= set(HEADER_FIELDS) or len(header) > 2 * len(HEADER_FIELDS):
                break
    except DataError as error:
        raise SaveError(f"header: {error}") from None
    except SaveError:
        # Sorted keys leave only the viewer after the steps, and a seed tells that it is the host.
        # The second pass meets the fault again, with the steps before it read.
        if set(HEADER_FIELDS) - header.keys() != {"viewer"} or header["seed"] is None:
            raise
        header["viewer"] = "host"
    return header


def _members(
    source: BinaryIO | str, fast: JsonFastDecoder | None = None
) -> Iterator[tuple[str, Any]]:
    """Each key of the save with its value, or for a list of steps, with each step in turn.

    A step that the fast decoder takes is a tuple.
    """
    scanner, keys, place = Scanner(source), set(), "this is not a turnfold save"
    try:
        if (first := scanner.peek()) != "{":
            why = f"it begins with {brief(first)}, and not with '{{'" if first else "it is empty"
            raise SaveError(f"this is not a turnfold save: {why}")
        place = "header"
        for _ in scanner.items("{", "}"):
            key = scanner.key()
            if key in keys:
                raise given_twice(key)
            if key in _LISTS:
                place = key
                if scanner.peek() != "[":
                    raise expected("a list", scanner.value())
                for at, _ in enumerate(scanner.items("[", "]")):
                    place = f"step {at}" if key == "steps" else f"{key}[{at}]"
                    decoded = fast and key == "steps" and fast.step(scanner, at)
                    needed = "type" if key == "study" else "index"
                    yield key, decoded or _checked(scanner.value(), needed)
                    place = f"after {place}"
            else:
                place = f"header: {key}" if key in HEADER_FIELDS else "header"
                yield key, scanner.value()
            keys.add(key)
            place = "after the steps" if key in _LISTS else "header"
        if scanner.peek():
            raise SaveError("there is more data after the end of the save")
    except DataError as error:
        raise SaveError(f"{place}: {error}") from None


def _checked(data: Any, needed: str) -> Any:
    """Checked here too, so that the header's pass stops at once in a file of other data."""
    if type(data) is not dict:
        raise expected("an object", data)
    if needed not in data:
        raise DataError("missing", needed)
    return data
