"""Bad input gets a 4xx problem and changes nothing. The server's own faults tell nothing."""

import asyncio
import json
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from starlette.testclient import TestClient

import turnfold
from tests.server.clients import BET, Table, add, problem
from tests.stores.sql import connect
from tests.stores.tally import Added, Tally
from turnfold.api import responses
from turnfold.games import crispy_critters
from turnfold.server import limits, requests

KUHN = {"game": "kuhn-poker", "players": 2}
CARD_FILE = Path(crispy_critters.__file__).parent / "sets" / "standard-1.toml"


OTHERS = "take-back", "undo", "resign", "rematch", "join"


def posts(table):
    return ["/api/matches", f"{table.path}/actions", *(f"{table.path}/{it}" for it in OTHERS)]


def test_a_malformed_body_is_a_400(http, store):
    table = Table(http)
    for body in [
        *(b"{", b"[]", b"null", b"\xff\xfe\xfd", b'{"revision": "0"}', b'{"revision": true}'),
        *(b'{"revision": 0.5}', b'{"revision": NaN}', b'{"key": "\\ud800"}', b'{"\\ud800": 1}'),
        b'{"revision": ' + b"9" * 5000 + b"}",
        b"[" * 100_000,
        b'{"action": ' * 100 + b"1" + b"}" * 100,
    ]:
        for path in posts(table):
            answer = http.post(path, content=body, headers=table.headers(0))
            assert problem(answer) == (400, "bad_request"), body[:50]
    assert [summary.revision for summary in store.list()] == [0]


def test_a_refusal_names_its_cause(http):
    table = Table(http)
    for answer, status, words in [
        (table.post(0, "/actions", acton=BET), 400, "did you mean 'action'"),
        (table.post(0, "/actions"), 400, "action must be an object"),
        (table.post(0, "/actions", action={"type": "raise"}), 422, "raise"),
        (table.post(1, "/actions", action=BET), 422, "seat 1 is not to act"),
        (table.post(0, "/actions", action=BET, key=""), 422, "1 to 200"),
        (table.get(0, "/log", since=-1), 400, "since"),
        (table.get(0, "/log", since="²"), 400, "since"),
        (table.get(0, "/log", since=1), 409, "at revision 0"),
        (table.get(0, "/log", views="yes"), 400, "views"),
        (table.get(0, "/log", seat=""), 400, "seat"),
        (table.get(0, "/save", format="xml"), 400, "binary or json"),
        (http.delete(table.path), 405, "GET"),
        (http.get("/api/matches"), 401, "log in"),
        (http.get(f"/api/matches/{'0' * 36}"), 404, "no match"),
        (http.get("/api/matches/%00%0A'/save"), 404, "no match"),
        (http.get("/api"), 404, "no such route"),
    ]:
        assert problem(answer)[0] == status, answer.text
        assert words in answer.json()["detail"]
    assert table.look()["revision"] == 0


def test_a_wrong_token_is_a_401_on_every_route(http):
    table, other = Table(http), Table(http)
    for header in [f"Bearer {other.tokens[0]}", "Bearer", b"Bearer \xe9", table.tokens[0]]:
        for route in ("", "/log", "/save", "/actions", "/take-back"):
            method = "POST" if route in ("/actions", "/take-back") else "GET"
            answer = http.request(method, table.path + route, headers={"Authorization": header})
            assert problem(answer) == (401, "unauthorized")
            assert table.tokens[0] not in answer.text and other.tokens[0] not in answer.text
    assert problem(table.post(None, "/actions", action=BET)) == (401, "unauthorized")


def test_no_route_takes_a_seed_a_path_or_a_module(http, store):
    for fields, status in [
        ({"seed": 1}, 400),
        ({"outcomes": {"deck": ["K", "Q", "J"]}}, 400),
        ({"options": {"seed": 1}}, 422),
        ({"game": "turnfold.games.kuhn_poker:KuhnPoker"}, 422),
        ({"bots": {"1": "turnfold.bots.uniform:RandomBot"}}, 422),
        ({"bots": {"1": "ismcts@999999999"}}, 422),
        ({"game": "crispy-critters", "options": {"cards": str(CARD_FILE)}}, 422),
        ({"game": "crispy-critters", "options": {"cards": "../sets/standard-1"}}, 422),
    ]:
        assert problem(http.post("/api/matches", json=KUHN | fields))[0] == status, fields
    assert CARD_FILE.exists() and store.list() == []


WORDS = st.sampled_from(
    [*turnfold.list_games(), "type", "add", "amount", "cards", "cryptids", "0", "1", "random", ""]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 4) | st.integers() | st.floats() | WORDS,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(WORDS | st.text(), inner, max_size=3)
    ),
    max_leaves=5,
)


def test_no_value_in_any_field_is_a_500(start):
    http = start(rate_limit=0)
    table = Table(http, "tally")

    @settings(max_examples=25)
    @given(st.sampled_from(turnfold.list_games()), VALUES)
    def attempt(game, value):
        new = {"game": game, "players": 2 if game == "kuhn-poker" else 3}
        options = [{"options": {name: value}} for name in ("cards", "cryptids")]
        bots = [{"bots": [value, None]}, {"bots": {"0": value, "9": None}}]  # None may start.
        for fields in [{"players": value}, {"options": value}, *options, *bots]:
            assert http.post("/api/matches", content=json.dumps(new | fields)).status_code < 500
        for fields in [{"action": value}, {"action": add(value)}, {"key": value}]:
            body = json.dumps({"action": add(1)} | fields)
            answer = http.post(f"{table.path}/actions", content=body, headers=table.headers(0))
            assert answer.status_code < 500

    attempt()


def test_a_body_may_take_one_mebibyte(http):
    table = Table(http)
    body = json.dumps({"action": BET}).encode().ljust(1 << 20)
    for path in posts(table):
        answer = http.post(path, content=body + b" ", headers=table.headers(0))
        assert problem(answer) == (413, "too_large")
    assert http.post(f"{table.path}/actions", content=body, headers=table.headers(0)).is_success


def test_options_that_make_too_large_a_step_are_a_422(http, store, monkeypatch):
    monkeypatch.setattr(Tally, "setup", lambda *_: [Added(0, 0)] * 40_000)
    answer = http.post("/api/matches", json={"game": "tally", "players": 2})
    assert problem(answer) == (422, "setup_error") and "1 MiB" in answer.text
    assert store.list() == []


def test_a_log_whose_views_are_too_large_can_be_had_without_them(http, monkeypatch):
    monkeypatch.setattr(responses, "MAX_VIEWS_BYTES", 500)
    table = Table(http, "tally")
    for _ in range(9):
        table.play(0, add(1))
    assert problem(table.get(0, "/log", views=1)) == (413, "too_large")
    with http.websocket_connect(f"{table.path}/live") as live:
        live.send_json({"views": True})
        assert live.receive_json()["code"] == "too_large"
    assert len(table.get(0, "/log").json()["steps"]) == 10
    assert table.get(0, "/log", views=1, since=8).json()["steps"][0]["views"] == [{"total": 9}]


@pytest.mark.parametrize(
    ("then", "status"), [("stalls", 408), ("leaves", 400), ("never ends", 413)]
)
def test_a_body_that_does_not_end_is_not_waited_for(then, status, http, monkeypatch):
    if then == "stalls":
        monkeypatch.setattr(requests, "BODY_SECONDS", 0.01)
    sent = asyncio.Queue()

    async def receive():
        if then == "stalls":
            await asyncio.Future()
        more = {"type": "http.request", "body": b" " * 9999, "more_body": True}
        return {"type": "http.disconnect"} if then == "leaves" else more

    scope = {"type": "http", "method": "POST", "path": "/api/matches", "headers": []}
    asyncio.run(http.app(scope, receive, sent.put))
    assert sent.get_nowait()["status"] == status


def test_each_address_may_create_so_many_matches_a_minute(start, monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(limits, "time", clock)
    app = start(rate_limit=2).app

    def create(address):
        return TestClient(app, client=(address, 1)).post("/api/matches", json=KUHN)

    neighbours = ["2001:db8::1", "2001:db8::2", "2001:db8::3", "2001:db8:0:1::1", "192.0.2.1"]
    assert [create(each).status_code for each in neighbours] == [201, 201, 429, 201, 201]
    clock.monotonic = lambda: 45
    refused = create(neighbours[0])
    assert (problem(refused), refused.headers["retry-after"]) == ((429, "rate_limited"), "15")
    clock.monotonic = lambda: 60
    assert create(neighbours[0]).status_code == 201


@pytest.mark.parametrize("fault", [ValueError, StopIteration])
def test_a_fault_in_a_game_tells_nothing_and_changes_nothing(fault, http, monkeypatch):
    def decide(*_):
        raise fault("the top card is a Dragon")

    table = Table(http, "tally")
    with monkeypatch.context() as patch:
        patch.setattr(Tally, "decide", decide)
        answer = table.post(0, "/actions", action=add(5))
    assert problem(answer) == (500, "internal_error") and "Dragon" not in answer.text
    assert table.play(0, add(1)) == 1


def test_a_move_that_cannot_be_stored_is_a_503_and_is_shown_to_nobody(
    start, stack, tmp_path, caplog
):
    url = f"sqlite:///{tmp_path}/private.db"
    http = start(stack.enter_context(turnfold.open_store(url, timeout=0.1)))
    table = Table(http, "tally")
    with http.websocket_connect(f"{table.path}/live") as live:
        live.send_json({})
        live.receive_json()
        with connect(url) as other:
            other.execute("BEGIN IMMEDIATE")
            answer = table.post(0, "/actions", action=add(5), key="k")
        assert problem(answer) == (503, "store_error")
        assert "private.db" not in answer.text and "stayed locked" in caplog.text
        table.play(0, add(1), key="k")
        assert live.receive_json()["steps"][0]["events"][0]["amount"] == 1
