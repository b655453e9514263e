"""The API as OpenAPI 3.1. `turnfold schema` gives a game's own actions, events and view."""

from typing import Any, TypeAlias

from turnfold.api.requests import Form
from turnfold.api.studies import OPERATIONS
from turnfold.server.descriptions import FIELDS, QUERIES, STUDY_FIELDS
from turnfold.server.lobby import MAX_PAGE
from turnfold.stores.stored_match import MAX_KEY

Data: TypeAlias = dict[str, Any]

_TEXT = {"type": "string"}
_COUNT = {"type": "integer", "minimum": 0}
_FLAG = {"type": "boolean"}
_OBJECT = {"type": "object"}


def _list(items: Data) -> Data:
    return {"type": "array", "items": items}


def _either(*schemas: Data) -> Data:
    return {"anyOf": list(schemas)}


def _or_null(schema: Data) -> Data:
    return _either(schema, {"type": "null"})


def _named(name: str) -> Data:
    return {"$ref": f"#/components/schemas/{name}"}


def _record(optional: Data | None = None, /, **required: Data) -> Data:
    return {
        "type": "object",
        "properties": required | (optional or {}),
        "required": list(required),
        "additionalProperties": False,
    }


def _described(record: Data, words: dict[str, str]) -> Data:
    properties = {
        name: {**schema, "description": words[name]} if name in words else schema
        for name, schema in record["properties"].items()
    }
    return {**record, "properties": properties}


def _form(form: Form) -> Data:
    kinds: dict[type, Data] = {
        str: _TEXT,
        int: _COUNT,
        bool: _FLAG,
        dict: _named("Tagged"),
        list: _list(_COUNT),
    }
    required, optional = (
        {name: _either(*(kinds[kind] for kind in fields[name])) for name in fields}
        for fields in form
    )
    return _described(_record(optional, **required), STUDY_FIELDS)


_BOTS_BY_SEAT = {"type": "object", "additionalProperties": _TEXT}
_TIME = _or_null({**_TEXT, "format": "date-time"})
_STATUS = {"enum": ["active", "finished"]}
_SECONDS = {"type": "number", "exclusiveMinimum": 0}
_NUMBER = {"type": "integer"}
_SWITCH = {"enum": [0, 1]}
_DRAWING = {"drawing": _or_null(_list(_TEXT))}
_SCHEMAS = {
    "Game": _record(
        name=_TEXT,
        title=_TEXT,
        summary=_TEXT,
        players=_list(_COUNT),
        options=_OBJECT,
        choices={**_OBJECT, "additionalProperties": _record(values=_list({}), many=_FLAG)},
        how_to_play=_named("Rules"),
        renderer=_FLAG,
        shape=_OBJECT,
    ),
    "Rules": _list(_record(heading=_TEXT, paragraphs=_list(_TEXT))),
    "NewMatch": _record(
        {
            "options": _OBJECT,
            "bots": _either(_list(_COUNT), _BOTS_BY_SEAT),
            "invites": _FLAG,
            "turn_seconds": _SECONDS,
            "undo": _FLAG,
        },
        game=_TEXT,
        players=_either(_COUNT, _list(_TEXT)),
    ),
    "Created": _record(dict.fromkeys(["tokens", "invites"], _list(_or_null(_TEXT))), id=_TEXT),
    "Join": _record(invite=_TEXT),
    "Joined": _record(seat=_COUNT, token=_TEXT),
    "Rematch": _record(id=_TEXT, seat=_COUNT, token=_TEXT),
    "Summary": _record(
        id=_TEXT,
        game=_TEXT,
        players=_list(_TEXT),
        status=_STATUS,
        revision=_COUNT,
        to_act=_list(_COUNT),
        seat=_or_null(_COUNT),
        result=_or_null(_named("Result")),
        forfeited=_list(_COUNT),
        created_at=_TIME,
        updated_at=_TIME,
    ),
    "Page": _record(matches=_list(_named("Summary")), next=_or_null(_TEXT)),
    "Seat": _record(
        kind={"enum": ["person", "bot"]},
        joined=_FLAG,
        connected=_FLAG,
        forfeited=_FLAG,
        timeouts=_COUNT,
        deadline=_TIME,
    ),
    "Tagged": {"type": "object", "properties": {"type": _TEXT}, "required": ["type"]},
    "Result": _record(
        scores=_list({"type": "number"}), winners=_list(_COUNT), reason=_or_null(_TEXT)
    ),
    "Choice": _record(action=_named("Tagged"), label=_TEXT),
    "Blank": {
        "oneOf": [
            _record(type={"const": "between"}, least=_NUMBER, most=_NUMBER),
            _record(type={"const": "text"}, least=_NUMBER, most=_COUNT),
            _record(type={"const": "some_of"}, items=_list({}), least=_COUNT, most=_COUNT),
            _record(type={"const": "order_of"}, items=_list({})),
        ]
    },
    "Form": _record(
        form={**_named("Tagged"), "additionalProperties": _either(_named("Blank"), {})},
        label=_TEXT,
        blanks=_list(_record(field=_TEXT, labels=_list(_TEXT))),
        examples=_list(_COUNT),
    ),
    "Match": _record(
        _DRAWING,
        game=_TEXT,
        players=_list(_TEXT),
        names=_list(_TEXT),
        seat=_or_null(_COUNT),
        revision=_COUNT,
        to_act=_list(_COUNT),
        view=_OBJECT,
        question=_or_null(_TEXT),
        legal=_list(_named("Choice")),
        forms=_list(_named("Form")),
        optional=_list(_named("Choice")),
        optional_forms=_list(_named("Form")),
        can_take_back=_FLAG,
        why_not_take_back=_or_null(_TEXT),
        why_not_undo=_or_null(_TEXT),
        undo=_or_null(_record(seat=_COUNT, to=_COUNT, waiting_for=_list(_COUNT))),
        seats=_list(_named("Seat")),
        turn_seconds=_or_null(_SECONDS),
        deadline=_TIME,
        rematch=_or_null(_TEXT),
        result=_or_null(_named("Result")),
        progress=_or_null(_TEXT),
        verdict=_or_null(_list(_TEXT)),
        commitment=_or_null(_TEXT),
    ),
    "Step": _record(
        {
            "views": _list(_either(_OBJECT, _list(_OBJECT))),
            "captions": _list(_record(_DRAWING, told=_COUNT, progress=_or_null(_TEXT))),
            "to_act": _list(_COUNT),
            "version": _COUNT,
            "stacked": _list(_TEXT),
            **_DRAWING,
        },
        index=_COUNT,
        seat=_or_null(_COUNT),
        action=_or_null(_named("Tagged")),
        events=_list(_named("Tagged")),
        narration=_list(_TEXT),
    ),
    "Change": _record(revision=_COUNT, keep=_COUNT, steps=_list(_named("Step"))),
    "Move": _record(
        {"revision": _COUNT, "key": {**_TEXT, "minLength": 1, "maxLength": MAX_KEY}},
        action=_named("Tagged"),
    ),
    "TakeBack": _record({"revision": _COUNT}),
    "Resign": _record({"revision": _COUNT}),
    "Undo": _record({"revision": _COUNT, "agree": _FLAG, "to": _COUNT}),
    "Line": _record(
        parent=_or_null(_COUNT),
        start=_COUNT,
        steps=_COUNT,
        sampled=_FLAG,
        label=_TEXT,
        notes={"type": "object", "additionalProperties": _TEXT},
    ),
    "Asked": _record(
        seat=_COUNT,
        question=_or_null(_TEXT),
        **dict.fromkeys(["legal", "optional"], _list(_named("Choice"))),
        **dict.fromkeys(["forms", "optional_forms"], _list(_named("Form"))),
    ),
    "Study": _record(
        {"step": _COUNT, "asked": _list(_named("Asked"))},
        file=_TEXT,
        game=_TEXT,
        names=_list(_TEXT),
        owner=_either(_COUNT, {"enum": ["host", "spectator"]}),
        lines=_list(_named("Line")),
        line=_COUNT,
        path=_or_null(_TEXT),
        keep=_COUNT,
        steps=_list(_named("Step")),
    ),
    **{f"Study{name.title()}": _form(form) for name, (form, _) in OPERATIONS.items()},
    "Stored": _record(revision=_COUNT),
    "Problem": _record(title=_TEXT, status=_COUNT, code=_TEXT, detail=_TEXT),
}
_SCHEMAS |= {name: _described(_SCHEMAS[name], words) for name, words in FIELDS.items()}


def _json(schema: Data) -> Data:
    return {"application/json": {"schema": schema}}


def _operation(
    name: str, summary: str, answer: Data, body: str = "", code: int = 200, **query: Data
) -> Data:
    problem = {"application/problem+json": {"schema": _named("Problem")}}
    operation: Data = {
        "operationId": name,
        "summary": summary,
        "parameters": [
            {"name": key, "in": "query", "description": QUERIES[key], "schema": schema}
            for key, schema in query.items()
        ],
        "responses": {
            str(code): {"description": summary, "content": answer},
            "default": {"description": "A problem.", "content": problem},
        },
    }
    if body:
        is_needed = bool(_SCHEMAS[body]["required"])
        operation["requestBody"] = {"required": is_needed, "content": _json(_named(body))}
    return operation


def _path(parameter: str, **operations: Data) -> Data:
    parameters = [{"name": parameter, "in": "path", "required": True, "schema": _TEXT}]
    return {"parameters": parameters, **operations}


_MATCH = "/api/matches/{id}"
_STORED = _json(_named("Stored"))
_REASON = _json(_record(reason=_or_null(_TEXT)))
_PLAY = "Make a move, or take an optional action. Too many optional actions get a 429."
_WHY_NOT = "The game's reason to refuse an action of a seat that is to act, or null."
_POINT = _record(by_seat=_list({"type": "number"}), play_outs=_or_null(_COUNT))
_STUDIES = {
    "open": ("Read a save or a study, with one line's steps.", _named("Study")),
    "choices": ("The moves on offer after a step.", _record(asked=_list(_named("Asked")))),
    "play": ("Try a move after a step, and let bots answer.", _named("Study")),
    "note": ("Set a step's note, or with blank text, remove it.", _named("Study")),
    "remove": ("Remove a line.", _named("Study")),
    "chances": ("Each seat's chance to win after some steps.", _record(points=_list(_POINT))),
    "review": (
        "Judge one move, as a decision and in words.",
        _record(decision=_OBJECT, words=_TEXT),
    ),
}
_PATHS = {
    **{
        f"/api/studies/{name}": {
            "post": _operation(f"study{name.title()}", words, _json(answer), f"Study{name.title()}")
        }
        for name, (words, answer) in _STUDIES.items()
    },
    "/api/games": {"get": _operation("games", "The games on offer.", _json(_list(_named("Game"))))},
    "/api/games/{name}/renderer.js": _path(
        "name",
        get=_operation(
            "renderer",
            "A game's own renderer, with its styles and art, or 404.",
            {"text/javascript": {}},
        ),
    ),
    "/api/matches": {
        "post": _operation("create", "Start a match.", _json(_named("Created")), "NewMatch", 201),
        "get": _operation(
            "mine",
            "The matches of the user who is logged in.",
            _json(_named("Page")),
            status=_STATUS,
            game=_TEXT,
            waiting=_SWITCH,
            newest_first=_SWITCH,
            after=_TEXT,
            limit={"type": "integer", "minimum": 1, "maximum": MAX_PAGE},
        ),
    },
    _MATCH: _path(
        "id",
        get=_operation(
            "look", "The match as the caller sees it.", _json(_named("Match")), drawing=_SWITCH
        ),
    ),
    f"{_MATCH}/log": _path(
        "id",
        get=_operation(
            "log",
            "The steps since a revision.",
            _json(_named("Change")),
            since=_COUNT,
            views={"enum": [0, 1, "patch"]},
            drawing=_SWITCH,
            captions=_SWITCH,
            seat=_either(_COUNT, {"enum": ["all", "spectator"]}),
        ),
    ),
    f"{_MATCH}/rules": _path(
        "id",
        get=_operation("rules", "How to play, with this match's options.", _json(_named("Rules"))),
    ),
    f"{_MATCH}/why-not": _path("id", get=_operation("whyNot", _WHY_NOT, _REASON, action=_TEXT)),
    f"{_MATCH}/actions": _path("id", post=_operation("play", _PLAY, _STORED, "Move")),
    f"{_MATCH}/take-back": _path(
        "id",
        post=_operation("takeBack", "Take back the caller's latest step.", _STORED, "TakeBack"),
    ),
    f"{_MATCH}/undo": _path(
        "id", post=_operation("undo", "Ask for an undo, or answer a request.", _STORED, "Undo")
    ),
    f"{_MATCH}/resign": _path(
        "id",
        post=_operation(
            "resign",
            "End the match, or leave the seat to a bot if others play on.",
            _STORED,
            "Resign",
        ),
    ),
    f"{_MATCH}/rematch": _path(
        "id",
        post=_operation(
            "rematch",
            "Offer or accept the one rematch. The limits on creating apply.",
            _json(_named("Rematch")),
        ),
    ),
    f"{_MATCH}/join": _path(
        "id", post=_operation("join", "Use an invitation.", _json(_named("Joined")), "Join")
    ),
    f"{_MATCH}/save": _path(
        "id",
        get=_operation(
            "save",
            "The caller's own replay, or once the match is over, the whole save without metadata.",
            {"application/octet-stream": {}, "application/json": {}},
            format={"enum": ["binary", "json"]},
        ),
    ),
}


def describe(prefix: str) -> Data:
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "turnfold",
            "version": "1",
            "description": (
                "Without a seat's token or a login, the caller is a spectator. The WebSocket at "
                f"{_MATCH}/live takes a first frame {{token?, revision?, views?, table?, "
                "drawing?}, and then pushes a Change for each change. With table, each also has "
                "the Match, and a later frame is a Move."
            ),
        },
        "servers": [{"url": prefix or "/"}],
        "security": [{"token": []}, {}],
        "paths": _PATHS,
        "components": {
            "schemas": _SCHEMAS,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }
