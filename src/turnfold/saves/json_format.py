"""The JSON save: the header's fields, then `steps` and `redo`, with one event a line."""

import json
from collections.abc import Iterable
from typing import Any

from turnfold.core.errors import SaveError
from turnfold.core.plain import DataError
from turnfold.saves.reading import Reader
from turnfold.saves.writing import Contents
from turnfold.textfiles import decode_text


def write(contents: Contents) -> bytes:
    steps = [_step(contents.writer.step(step)) for step in contents.steps]
    fields = [f"{_json(key)}: {_json(value)}" for key, value in contents.header.items()]
    fields.append(f'"steps": {_lines(steps[: contents.count], "  ")}')
    fields.append(f'"redo": {_lines(steps[contents.count :], "  ")}')
    return ("{\n  " + ",\n  ".join(fields) + "\n}\n").encode()


def read(raw: bytes | str, game: object) -> tuple[Reader, int]:
    """The reader with every step read, and how many of them have been played."""
    try:
        text = raw.removeprefix("\ufeff") if isinstance(raw, str) else decode_text(raw)
        if not text.lstrip().startswith("{"):
            raise SaveError("this is not a turnfold save")
        data = json.loads(text)
    except DataError:
        raise SaveError("this is not a turnfold save") from None
    except (ValueError, RecursionError) as error:
        raise SaveError(f"this is not valid JSON: {error}") from None
    steps, redo = data.pop("steps", None), data.pop("redo", [])
    reader = Reader(data, game)
    if type(steps) is not list or type(redo) is not list:
        raise SaveError("steps and redo must be lists")
    for step in steps + redo:
        reader.read(step)
    return reader, len(steps)


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False)


def _step(data: dict[str, Any]) -> str:
    head = _json({key: value for key, value in data.items() if key != "events"})
    return f'{head[:-1]}, "events": {_lines(map(_json, data["events"]), "    ")}}}'


def _lines(items: Iterable[str], indent: str) -> str:
    body = ",\n".join(f"{indent}  {item}" for item in items)
    return f"[\n{body}\n{indent}]" if body else "[]"
