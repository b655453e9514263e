"""The HTTP API as data: the answers to a fixed series of requests and frames.

The match is an auction, which has no chance in it, so whole answers can be compared.
"""

import asyncio
import base64
import json
import re
from contextlib import closing

import pytest
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

import turnfold
from tests.release.releases import fields_of
from tests.release.v0_1.games import auction
from tests.release.v0_1.games.auction import Auction
from turnfold.server import create_app

ORIGIN = "http://localhost:5173"
# Only the kind of these is kept, since they are random, or words that may change.
VARYING = {
    *("commitment", "detail", "id", "label", "narration", "seed", "title", "tokens"),
    *("caption", "captions", "created_at", "deadline", "drawing", "file", "invites", "labels"),
    *("next", "path", "question", "rematch", "token", "updated_at", "why_not_take_back"),
    "why_not_undo",
}
HEADERS = ["content-disposition", "location", "retry-after", "www-authenticate"]


class Faulty(Auction):
    name = "faulty"
    parts = (auction,)

    def decide(self, room, seat, action, rng):
        raise RuntimeError("a fault in the game")


class AdjustableLoop(asyncio.SelectorEventLoop):
    """Its clock can be put forward, so that nobody has to wait for a time-out."""

    ahead = 0

    def time(self):
        return super().time() + self.ahead


def steady(data):
    if isinstance(data, dict):
        return {k: fields_of(v) if k in VARYING else steady(v) for k, v in data.items()}
    return [steady(each) for each in data] if isinstance(data, list) else data


def describe(answer, summarize=steady):
    kind = answer.headers["content-type"].partition(";")[0]
    found = {"status": answer.status_code, "type": kind}
    found["headers"] = {name: True for name in HEADERS if name in answer.headers}
    return {**found, "body": summarize(answer.json())} if kind.endswith("json") else found


def bid(coins, **fields):
    return {"action": {"type": "bid", "coins": coins}, **fields}


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


def operations(document):
    return {
        f"{method.upper()} {path}": True
        for path, methods in document["paths"].items()
        for method in methods
        if method in ("get", "post")
    }


def pages(http):
    def entries(games):
        """What is in `shape` may change in any release."""
        return {game["name"]: fields_of({**game, "shape": {}}) for game in games}

    paths = ["/", "/static/missing.js", "/no-such-route"]
    paths += [f"/api/games/{name}/renderer.js" for name in ("crispy-critters", "auction")]
    preflight = {"Origin": ORIGIN, "Access-Control-Request-Method": "POST"}
    preflight["Access-Control-Request-Headers"] = "authorization, content-type"
    script = re.search(r"static/[\w.-]+\.js", http.get("/").text)[0]
    allowed = http.options("/api/matches", headers=preflight).headers
    return {
        **{f"GET {path}": describe(http.get(path)) for path in paths},
        "the web table's script": describe(http.get(f"/{script}")),
        "GET /api/games": describe(http.get("/api/games"), entries),
        "GET /openapi.json": describe(http.get("/openapi.json"), operations),
        "DELETE /api/games": describe(http.delete("/api/games")),
        "the origin that is allowed": allowed["access-control-allow-origin"],
    }


def creating(http):
    poker = {"game": "kuhn-poker", "players": 2}
    bodies = [
        poker,
        {**poker, "players": ["Ann", "Bo"], "options": None, "bots": None},
        {**poker, "bots": [1]},
        {**poker, "bots": {"1": "random"}},
        {**poker, "bots": {"1": "ismcts"}},
        {"game": "crispy-critters", "players": 2, "options": {"cards": "standard-1"}},
        {"game": "kuhn-poker"},
        {**poker, "no_such_field": 1},
        {**poker, "game": "no-such-game"},
        {**poker, "players": 9},
        {**poker, "options": {"no_such_option": 1}},
        {**poker, "bots": {"1": "no-such-bot"}},
    ]
    found = {json.dumps(body): http.post("/api/matches", json=body) for body in bodies}
    # This is what a browser's `fetch` sends, unless it is told otherwise.
    as_text = {"Content-Type": "text/plain;charset=UTF-8", "Origin": ORIGIN}
    found["as text"] = http.post("/api/matches", content=json.dumps(poker), headers=as_text)
    found["not JSON"] = http.post("/api/matches", content="{")
    found["too large"] = http.post("/api/matches", content=" " * (2**20 + 1))
    return {name: describe(answer) for name, answer in found.items()}


def start(http, game="auction", **fields):
    made = http.post("/api/matches", json={"game": game, "players": ["Ann", "Bo"], **fields}).json()
    return f"/api/matches/{made['id']}", made["tokens"]


def playing(http):
    url, (ann, bo) = start(http)
    tokens, found = {"Ann": ann, "Bo": bo, "a spectator": None, "a stranger": "wrong"}, {}

    def ask(who, method, route, body=None):
        answer = http.request(method, url + route, json=body, headers=bearer(tokens[who]))
        name = f"{len(found) + 1}. {who}: {method} {{match}}{route} {json.dumps(body or '')}"
        found[name.removesuffix(' ""')] = describe(answer)

    for who in tokens:
        ask(who, "GET", "")
    ask("a spectator", "POST", "/actions", bid(1))
    ask("Ann", "POST", "/actions", {})
    ask("Ann", "POST", "/actions", bid(9))
    ask("Ann", "POST", "/actions", {"action": {"type": "no_such_action"}})
    ask("Ann", "POST", "/actions", bid(1, revision=0, key="a"))
    ask("Ann", "POST", "/actions", bid(1, revision=0, key="a"))
    ask("Ann", "POST", "/actions", bid(2, key="a"))
    ask("Ann", "GET", "")
    ask("Bo", "GET", "")
    ask("Bo", "POST", "/take-back")
    ask("Ann", "POST", "/take-back", {"revision": 0})
    ask("Ann", "POST", "/take-back", {"revision": 1})
    ask("Bo", "GET", "/log?since=1")
    ask("Ann", "POST", "/actions", bid(2, revision=0))
    ask("Ann", "POST", "/actions", bid(2))
    ask("Ann", "POST", "/take-back")
    ask("Ann", "POST", "/actions", bid(3, revision=4))
    for query in ("", "?since=0", "?since=4", "?since=5", "?since=99", "?since=x", "?views=1"):
        ask("Bo", "GET", f"/log{query}")
    for seat in ("0", "1", "all", "spectator"):
        ask("Ann", "GET", f"/log?seat={seat}")
    for query in ("", "?format=binary", "?format=json", "?format=no-such-format"):
        ask("Bo", "GET", f"/save{query}")
    ask("Bo", "POST", "/actions", bid(1, revision=4))
    for who, coins in [("Ann", 0), ("Bo", 2), ("Ann", 1), ("Bo", 0)]:
        ask(who, "POST", "/actions", bid(coins))
    for route in ("", "/log?seat=0&since=8", "/log?seat=all", "/log?seat=9", "/save?format=json"):
        ask("a spectator", "GET", route)
    found["an unknown match"] = describe(http.get(f"/api/matches/{'0' * 36}"))
    saved = turnfold.loads(http.get(f"{url}/save").content, game=Auction)
    found["the binary save"] = turnfold.to_data(saved.state)
    return found


def frames(http):
    url, (ann, bo) = start(http)

    def first(greeting, query="", url=url):
        with http.websocket_connect(f"{url}/live{query}") as live:
            live.send_json(greeting)
            frame = steady(live.receive_json())
            if "code" not in frame:
                return frame
            with pytest.raises(WebSocketDisconnect) as closed:
                live.receive_json()
            return {"frame": frame, "closed with": closed.value.code}

    found = {}
    with http.websocket_connect(f"{url}/live") as live:
        live.send_json({"token": bo})
        found["at the start"] = steady(live.receive_json())
        for name, route, body in [("move", "actions", bid(1)), ("take-back", "take-back", None)]:
            http.post(f"{url}/{route}", json=body, headers=bearer(ann))
            found[f"after a {name}"] = steady(live.receive_json())
    with http.websocket_connect(f"{url}/live") as live:
        live.send_json({"token": ann, "revision": 2})
        http.post(f"{url}/actions", json=bid(2), headers=bearer(ann))
        found["up to date, and then a move"] = steady(live.receive_json())
    return {
        **found,
        "a spectator": first({}),
        "revision 0": first({"token": ann, "revision": 0}),
        "an older revision": first({"token": ann, "revision": 1}),
        "views in the frame": first({"token": ann, "views": True}),
        "views in the query": first({"token": bo}, "?views=1"),
        "a wrong token": first({"token": "wrong"}),
        "a revision to come": first({"revision": 99}),
        "a field of the wrong kind": first({"revision": "x"}),
        "an unknown match": first({}, url=f"/api/matches/{'0' * 36}"),
    }


def joining(http):
    setup = {"game": "auction", "players": 2, "invites": True, "turn_seconds": 600}
    made = http.post("/api/matches", json=setup)
    url, (first, second) = made.headers["location"], made.json()["invites"]
    found = {"a match with invitations": made, "before anyone joins": http.get(f"/api/{url}")}
    codes = {"the first": first, "a used one": first, "a wrong one": "x", "the second": second}
    for name, code in codes.items():
        found[name] = http.post(f"/api/{url}/join", json={"invite": code})
    token = found["the second"].json()["token"]
    found["once the clock runs"] = http.get(f"/api/{url}?drawing=1", headers=bearer(token))
    return {name: describe(answer) for name, answer in found.items()}


def agreeing(http):
    """An undo by consent, a resignation and a rematch."""
    url, tokens = start(http, undo=True)
    found = {}

    def ask(seat, method, route, body=None, summarize=steady):
        answer = http.request(method, url + route, json=body, headers=bearer(tokens[seat]))
        name = f"{len(found) + 1}. seat {seat}: {method} {{match}}{route} {json.dumps(body or '')}"
        found[name.removesuffix(' ""')] = describe(answer, summarize)

    ask(0, "POST", "/undo")
    ask(0, "POST", "/actions", bid(1))
    ask(1, "POST", "/actions", bid(2))
    ask(1, "POST", "/undo", {"agree": True})
    for agree in (False, True):
        ask(0, "POST", "/undo", {"revision": 2})
        ask(1, "GET", "")
        ask(1, "POST", "/undo", {"agree": agree, "to": 0})
    ask(0, "POST", "/rematch")
    ask(0, "POST", "/resign", {"revision": 0})
    ask(0, "POST", "/resign")
    ask(1, "POST", "/resign")
    ask(1, "POST", "/rematch")
    ask(0, "GET", "", summarize=fields_of)  # The result's reason is in words.
    ask(0, "POST", "/rematch")
    return found


def explaining(http):
    url, (ann, _) = start(http)
    rules = f"{start(http, 'kuhn-poker')[0]}/rules"
    http.post(f"{url}/actions", json=bid(1), headers=bearer(ann))
    log = http.get(f"{url}/log?views=patch&drawing=1&captions=1", headers=bearer(ann))
    found = {
        "the rules": describe(http.get(rules), fields_of),
        "a log": describe(log, without_patches),
    }
    url, (ann, _) = start(http)
    for name, token, action in [
        ("a legal action", ann, json.dumps(bid(1)["action"])),
        ("no action", ann, ""),
        ("a spectator", None, "{}"),
    ]:
        answer = http.get(f"{url}/why-not", params={"action": action}, headers=bearer(token))
        found[f"why not, for {name}"] = describe(answer)
    found["the client"] = describe(http.get("/static/client.js"))
    return found


def table_socket(http):
    url, (ann, _) = start(http)
    with http.websocket_connect(f"{url}/live") as live:
        live.send_json({"token": ann, "table": True, "drawing": True, "views": "patch"})
        found = {"at the start": live.receive_json()}
        for name, move in [("an illegal move", bid(9)), ("a malformed move", {"action": 1})]:
            live.send_json({**move, "key": name})
            found[name] = live.receive_json()
        live.send_json(bid(1, key="a", revision=0))
        for frame in (live.receive_json(), live.receive_json()):  # In either order.
            found["a move's answer" if "key" in frame else "a move's push"] = frame
        live.send_json(bid(1))
        found["a move with no key"] = live.receive_json()
    return {name: without_patches(frame) for name, frame in sorted(found.items())}


def studying(http):
    match = turnfold.new(Auction, 2, seed=1)
    match.play(0, bid(1)["action"]), match.play(1, bid(2)["action"])
    file, found = base64.b64encode(turnfold.dumps(match)).decode(), {}
    for operation, fields in [
        ("open", {}),
        ("open", {"viewer": 1, "keep": 2}),
        ("open", {"path": "0.0"}),  # It is in addresses that people have sent each other.
        ("open", {"line": 9}),
        ("open", {"file": "AAAA"}),
        ("choices", {"step": 1}),
        ("play", {"step": 1, "seat": 1, **bid(0)}),
        ("note", {"line": 2, "step": 2, "text": "Cheaper"}),
        ("remove", {"line": 1}),
        ("chances", {"steps": [2]}),
        ("review", {"step": 1}),
    ]:
        answer = http.post(f"/api/studies/{operation}", json={"file": file, **fields})
        file = answer.json().get("file", file)
        is_estimate = operation in ("chances", "review")
        found[f"{operation} {json.dumps(fields)}"] = describe(
            answer, fields_of if is_estimate else without_patches
        )
    return found


def without_patches(data):
    """Only their number is kept, since many patches make the same view."""
    steps = [{**step, "views": len(step["views"])} for step in data.get("steps", ())]
    return steady({**data, "steps": steps} if steps else data)


def users():
    app = create_app("sqlite:///:memory:", authenticate=lambda request: request.headers.get("user"))
    ann, setup = {"user": "ann"}, {"game": "kuhn-poker", "players": 2, "invites": True}
    with TestClient(app) as http:
        made = http.post("/api/matches", json=setup, headers=ann).json()
        url, body = f"/api/matches/{made['id']}", {"invite": made["invites"][0]}
        found = {
            "joining with no login": http.post(f"{url}/join", json=body),
            "joining": http.post(f"{url}/join", json=body, headers=ann),
            "resigning with no seat": http.post(f"{url}/resign", headers={"user": "bo"}),
            "a list with no login": http.get("/api/matches"),
        }
        for query in ("", "?waiting=1&newest_first=1&limit=1", "?status=finished", "?limit=0"):
            found[f"GET /api/matches{query}"] = http.get(f"/api/matches{query}", headers=ann)
    return {name: describe(answer) for name, answer in found.items()}


def unsent_body(app):
    """The answer to a request whose body never comes."""
    sent = []

    async def receive():
        asyncio.get_running_loop().ahead += 31
        await asyncio.sleep(90)
        return {"type": "http.disconnect"}

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "POST", "path": "/api/matches", "query_string": b""}
    with asyncio.Runner(loop_factory=AdjustableLoop) as runner:
        runner.run(app({**scope, "headers": []}, receive, send))
    return {"status": sent[0]["status"], "body": steady(json.loads(sent[1]["body"]))}


def failures():
    store = turnfold.open_store("sqlite:///:memory:")
    with closing(store), TestClient(create_app(store, games=[Faulty], rate_limit=1)) as http:
        url, (ann, _) = start(http, "faulty")
        found = {
            "a game's fault": http.post(f"{url}/actions", json=bid(1), headers=bearer(ann)),
            "a second match": http.post("/api/matches", json={"game": "faulty", "players": 2}),
        }
        too_slow = unsent_body(http.app)
        store.close()
        found["a closed store"] = http.get(url)
    return {**{name: describe(answer) for name, answer in found.items()}, "no body": too_slow}


def http_api():
    app = create_app("sqlite:///:memory:", games=[Auction], allow_origins=[ORIGIN])
    parts = pages, creating, playing, frames, joining, agreeing, explaining, table_socket, studying
    with TestClient(app) as http:
        found = {part.__name__: part(http) for part in parts}
    return {**found, "users": users(), "failures": failures()}
