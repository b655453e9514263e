"""The document is held against what the server really takes and gives."""

import base64
import json

import pytest
from jsonschema import Draft202012Validator
from starlette.routing import compile_path

import turnfold
from tests.server.clients import BET, Table, add


def test_the_document_lists_every_route_of_the_api(http):
    documented = {
        (path, method.upper())
        for path, item in http.get("/openapi.json").json()["paths"].items()
        for method in item.keys() - {"parameters"}
    }
    served = {
        (route.path, method)
        for route in http.app.routes
        for method in getattr(route, "methods", set()) - {"HEAD"}
        if route.path.startswith("/api/")
    }
    assert documented == served


def test_the_document_describes_every_kind_of_blank(http):
    blank = http.get("/openapi.json").json()["components"]["schemas"]["Blank"]
    forms = Table(http, "bazaar").look(0)["forms"]
    real = [form["form"][each["field"]] for form in forms for each in form["blanks"]]
    assert len({each["type"] for each in real}) == len(blank["oneOf"])
    for each in real:
        Draft202012Validator(blank).validate(each)


@pytest.mark.slow
def test_real_requests_and_answers_fit_the_document(start):
    http = start(authenticate=lambda request: request.headers.get("user"))
    document, answers, met = http.get("/openapi.json").json(), [], set()
    http.event_hooks["response"] = [answers.append]
    http.get("/api/games")
    http.get("/api/games/crispy-critters/renderer.js")
    for game in turnfold.list_games():
        table = Table(http, game, 2 if game == "kuhn-poker" else ["Ann", "Bo", "Cy"], options={})
        seat = table.look()["to_act"][0]
        table.play(seat, table.look(seat)["legal"][0]["action"], revision=0, key="k")
        table.get(seat, "/log", views=1)
        table.get(seat, "/log", captions=1)
        table.get(seat, "/rules")
        table.post(seat, "/take-back", revision=1)
    table = Table(http, "bazaar")
    table.get(0, drawing=1)
    table.get(0, "/log", drawing=1)
    Table(http, "tally", bots={"1": "random"})
    table = Table(http)
    for seat in (0, 1, 0):
        table.post(seat, "/actions", action=BET)
        table.look(seat)
        table.get(seat, "/log", since=1, seat="all")
    table.get(0, "/why-not", action='{"type": "bet"}')
    table.get(0, "/save")
    table.get(0, "/save", format="json")
    table.post(0, "/rematch")
    asked = {"game": "tally", "players": 2, "invites": True, "turn_seconds": 60.5, "undo": True}
    made = http.post("/api/matches", json=asked).json()
    table.path = f"/api/matches/{made['id']}"
    for seat, invite in enumerate(made["invites"]):
        joined = http.post(
            f"{table.path}/join", json={"invite": invite}, headers={"user": "ab"[seat]}
        )
        table.tokens[seat] = joined.json()["token"]
    table.play(0, add(1))
    table.post(0, "/undo")
    table.look(1)
    table.post(1, "/resign")
    study = {"file": base64.b64encode(table.get(0, "/save").content).decode()}
    for operation, fields in {
        "open": {},
        "choices": {"step": 0},
        "play": {"step": 0, "seat": 0, "action": add(2), "bots": []},
        "note": {"step": 1, "text": "Hm."},
        "chances": {"steps": [2]},
        "review": {"step": 1},
        "remove": {"line": 1},
    }.items():
        answer = http.post(f"/api/studies/{operation}", json=study | fields).json()
        study["file"] = answer.get("file", study["file"])
    http.get("/api/matches?status=finished&limit=1", headers={"user": "a"})

    def check(content, data):
        if schema := content.get("schema"):
            Draft202012Validator.check_schema(schema)
            Draft202012Validator({**schema, "components": document["components"]}).validate(data())

    for answer in answers:
        request, paths = answer.request, document["paths"]
        [path] = [path for path in paths if compile_path(path)[0].match(request.url.path)]
        operation = paths[path][request.method.lower()]
        assert set(request.url.params) <= {each["name"] for each in operation["parameters"]}
        if "requestBody" in operation:
            body = operation["requestBody"]["content"]["application/json"]
            check(body, lambda request=request: json.loads(request.content))
        status = str(answer.status_code) if answer.is_success else "default"
        kind = answer.headers["content-type"].partition(";")[0]
        check(operation["responses"][status]["content"][kind], answer.json)
        met |= {path} if answer.is_success else {status}
    assert met == {*document["paths"], "default"}
