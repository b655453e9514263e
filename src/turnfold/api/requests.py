"""What a client may send. Any other field is refused, so none can carry a seed or a path."""

import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from turnfold.api.problems import BadRequest, TooLarge
from turnfold.core.codec.plain import MAX_ITEM_BYTES, DataError, as_json_int, canonical
from turnfold.core.errors import brief, suggestion
from turnfold.core.seats import HOST, SPECTATOR, Viewer
from turnfold.saves.files import Format
from turnfold.web.wire import Views

LARGE_BYTES = 16 << 10
"""A body that is larger takes long to read."""

_SUSPECT = re.compile(rb"\d{16}|\d[eE]|\\u|NaN|Infinity|[^ -~\s]")
"""Without these, or deep nesting, JSON holds nothing that would not survive a save."""

_IN_PIECES: dict[str, Any] = {"object_hook": lambda it: it, "parse_int": lambda it: int(it)}

_ONLOOKERS = {"all": HOST, "spectator": SPECTATOR}

_WORDS = {
    str: "text",
    int: "a whole number",
    float: "a fraction",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


class Form(NamedTuple):
    """The kinds that each field may be. An optional field may also be null."""

    required: Mapping[str, tuple[type, ...]]
    optional: Mapping[str, tuple[type, ...]]

    def read(self, raw: bytes) -> dict[str, Any]:
        """Every field, with None for one that is left out."""
        data = _parse(raw or b"{}")
        fields = {**self.required, **self.optional}
        for name in data:
            if name not in fields:
                raise BadRequest(f"unknown field {brief(name)}; {suggestion(name, fields)}")
        for name, kinds in fields.items():
            value = data[name] = as_json_int(data.get(name))
            if type(value) not in kinds and (value is not None or name in self.required):
                raise BadRequest(f"{name} must be {' or '.join(_WORDS[kind] for kind in kinds)}")
        return data


NEW_MATCH = Form(
    {"game": (str,), "players": (int, list)},
    {
        "options": (dict,),
        "bots": (list, dict),
        "invites": (bool,),
        "turn_seconds": (int, float),
        "undo": (bool,),
    },
)
JOIN = Form({"invite": (str,)}, {})
MOVE = Form({"action": (dict,)}, {"revision": (int,), "key": (str,)})
AT_REVISION = Form({}, {"revision": (int,)})
UNDO = Form({}, {"revision": (int,), "agree": (bool,), "to": (int,)})
NOTHING = Form({}, {})
FIRST_FRAME = Form(
    {},
    {
        "token": (str,),
        "revision": (int,),
        "views": (bool, int, str),
        "table": (bool,),
        "drawing": (bool,),
    },
)
MOVE_FRAME = Form({"action": (dict,), "key": (str,)}, {"revision": (int,)})


def number_in(name: str, text: str | None) -> int | None:
    if text is not None and not (text.isascii() and text.isdecimal() and len(text) < 17):
        raise BadRequest(f"{name} must be a whole number, not {brief(text)}")
    return None if text is None else int(text)


def switch_in(name: str, text: str | None) -> bool:
    if text not in (None, "0", "1", "false", "true"):
        raise BadRequest(f"{name} must be 0 or 1, not {brief(text)}")
    return text in ("1", "true")


def views_in(given: str | int | None) -> Views:
    if not isinstance(given, str):
        return bool(given)
    if given not in ("0", "1", "false", "true", "patch"):
        raise BadRequest(f"views must be 0, 1 or patch, not {brief(given)}")
    return "patch" if given == "patch" else switch_in("views", given)


def action_in(text: str | None) -> dict[str, Any]:
    if not text:
        raise BadRequest("action must be an action, as JSON")
    return _parse(text.encode())


class LogQuery(NamedTuple):
    since: int | None
    views: Views
    drawing: bool
    viewer: Viewer | None
    captions: bool


def log_query(query: Mapping[str, str]) -> LogQuery:
    named = query.get("seat")
    return LogQuery(
        number_in("since", query.get("since")) or None,
        views_in(query.get("views")),
        switch_in("drawing", query.get("drawing")),
        None if named is None else viewer_named(named),
        switch_in("captions", query.get("captions")),
    )


def viewer_named(text: str) -> Viewer:
    return _ONLOOKERS.get(text) or number_in("seat", text) or 0


def format_in(text: str | None) -> Format:
    if text not in (None, "binary", "json"):
        raise BadRequest(f"format must be binary or json, not {brief(text)}")
    return "json" if text == "json" else "binary"


def check_size(raw: bytes | bytearray) -> None:
    if len(raw) > MAX_ITEM_BYTES:
        raise TooLarge("a request may take 1 MiB at most")


def _parse(raw: bytes) -> dict[str, Any]:
    check_size(raw)
    try:
        is_large = len(raw) > LARGE_BYTES
        # No other thread runs during one call of C code, so a large body is parsed with calls back.
        data = json.loads(raw, **_IN_PIECES) if is_large else json.loads(raw)
        if is_large or _SUSPECT.search(raw) or raw.count(b"[") + raw.count(b"{") > 32:
            canonical(data)  # For its checks alone: a field may hold a float such as 3.0.
    except RecursionError:
        raise BadRequest("this JSON is nested too deeply") from None
    except (ValueError, DataError) as error:
        raise BadRequest(f"this is not valid JSON: {error}") from None
    if type(data) is not dict:
        raise BadRequest("this must be a JSON object")
    return data
