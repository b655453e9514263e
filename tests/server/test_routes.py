import json

import pytest
from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.testclient import TestClient

import turnfold
from tests.server.clients import BET, PASS, Table, add, problem
from tests.stores.tally import Tally
from turnfold.server import create_app


def test_every_installed_game_is_offered(http):
    games = {game["name"]: game for game in http.get("/api/games").json()}
    assert set(games) == {*turnfold.list_games(), "tally", "auction", "bazaar"}
    assert games["ill-tempered-squirrel"]["title"] == "Night of the Ill-Tempered Squirrel"
    assert games["crispy-critters"]["players"] == [2, 3, 4]
    for name, game in games.items():
        assert http.get(f"/api/games/{name}/renderer.js").is_success == game["renderer"]


def test_a_match_is_played_with_nothing_but_what_the_server_says(http):
    table = Table(http, players=["Ann", "Bo"])
    first = table.look(0)
    assert (first["players"], first["seat"], first["to_act"]) == (["Ann", "Bo"], 0, [0])
    assert first["legal"] == [{"action": PASS, "label": "Check"}, {"action": BET, "label": "Bet"}]
    assert table.look(1)["legal"] == table.look()["legal"] == []
    assert [table.play(0, BET, revision=0), table.play(1, PASS, revision=1)] == [1, 2]
    assert table.look()["result"] == {"scores": [1, -1], "winners": [0], "reason": None}
    [step] = table.get(None, "/log", since=1).json()["steps"]
    assert step["narration"][0] == "Bo folds."


def test_the_save_is_a_seats_own_until_the_end_and_then_proves_the_deal(http):
    table = Table(http)
    commitment = table.look()["commitment"]
    own = turnfold.loads(table.get(1, "/save").content)
    assert (own.seed, turnfold.to_data(own.state)) == (None, table.look(1)["view"])
    for seat in (0, 1):
        table.play(seat, PASS)
    answer = table.get(None, "/save", format="json")
    assert answer.headers["content-disposition"] == f'attachment; filename="{table.id}.json"'
    whole = turnfold.loads(json.dumps(answer.json()))
    turnfold.verify(whole)
    assert whole.commitment == commitment != Table(http).look()["commitment"]


def test_another_viewers_log_is_shown_only_after_the_end(http):
    table = Table(http)
    table.play(0, BET)
    for caller, wanted in [(0, 1), (1, 0), (0, "all"), (None, 0), (None, "all")]:
        assert problem(table.get(caller, "/log", seat=wanted)) == (403, "forbidden")
    assert table.get(0, "/log", seat="spectator").text == table.get(None, "/log").text
    table.play(1, PASS)
    assert table.get(1, "/log", seat=0).text == table.get(0, "/log").text
    assert "hidden" not in table.get(None, "/log", seat="all", views=1).text
    assert problem(table.get(0, "/log", seat=2)) == (404, "not_found")


def test_a_stale_move_is_a_conflict_and_a_repeated_key_gets_the_first_answer(http):
    table = Table(http, "tally")
    assert table.play(0, add(1), revision=0, key="a") == 1
    assert table.play(1, add(2), revision=0, key="a") == 2  # Seat 1 was to act throughout.
    assert table.play(0, add(1), revision=0, key="a") == 1
    for body in ({"revision": 0}, {"revision": 9}, {"key": "a"}):
        assert problem(table.post(0, "/actions", action=add(5), **body)) == (409, "conflict")
    assert table.look()["view"] == {"total": 3}


def test_a_take_back_shows_in_the_log(http):
    table = Table(http)
    table.play(0, BET)
    assert [table.look(seat)["can_take_back"] for seat in (0, 1, None)] == [True, False, False]
    assert problem(table.post(1, "/take-back")) == (422, "illegal_action")
    assert problem(table.post(0, "/take-back", revision=0)) == (409, "conflict")
    assert http.post(f"{table.path}/take-back", headers=table.headers(0)).json() == {"revision": 2}
    assert table.get(1, "/log", since=1).json() == {"revision": 2, "keep": 1, "steps": []}
    table.play(0, PASS)
    change = table.get(1, "/log", since=1).json()
    assert (change["keep"], change["steps"][0]["events"][0]["move"]) == (1, "check")


def test_the_page_is_served_with_no_way_out_of_its_folder(http):
    page = http.get("/")
    assert page.headers["content-type"].startswith("text/html")
    assert "default-src 'none'" in page.headers["content-security-policy"]
    for path in ("..%2Fwire.py", "%2E%2E", "*.js", "%00"):
        assert problem(http.get(f"/static/{path}")) == (404, "not_found")


def test_another_app_mounts_it_under_a_prefix(stack):
    app = create_app("sqlite:///:memory:")
    stack.callback(app.close)
    http = TestClient(Starlette(routes=[Mount("/club/games", app)]))  # A new loop for each request.
    table = Table(http, prefix="/club/games")
    with http.websocket_connect(f"{table.path}/live") as live:
        live.send_json({})
        assert live.receive_json()["revision"] == 0
        assert table.play(0, BET) == live.receive_json()["revision"]
    made = http.post("/club/games/api/matches", json={"game": "kuhn-poker", "players": 2})
    assert http.get(made.url.join(made.headers["location"])).json()["revision"] == 0
    assert http.get("/club/games/openapi.json").json()["servers"] == [{"url": "/club/games"}]
    assert http.get("/club/games").text.lower().startswith("<!doctype html")
    assert problem(http.get("/club/games/api/nothing")) == (404, "not_found")


def test_only_an_allowed_origin_may_read_answers_and_errors(start, monkeypatch):
    def allowed(answer):
        return answer.headers.get("access-control-allow-origin")

    closed, http = start(), start(allow_origins=["HTTPS://Front.example:443/"])
    front, other = {"Origin": "https://front.example"}, {"Origin": "https://other.example"}
    assert allowed(closed.get("/api/games", headers=front)) is None
    assert allowed(http.get("/api/games", headers=other)) is None
    http.headers.update(front)
    table = Table(http, "tally")
    monkeypatch.setattr(Tally, "decide", lambda *_: 1 / 0)
    asking = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization,content-type",
    }
    answers = [
        http.options(f"{table.path}/actions", headers=asking),
        table.post(None, "/actions"),
        table.post(0, "/actions", action=add(1)),
    ]
    assert [answer.status_code for answer in answers] == [200, 401, 500]
    assert {allowed(answer) for answer in answers} == {front["Origin"]}


@pytest.mark.parametrize(
    ("setting", "words"),
    [({"allow_origins": ["localhost:5173"]}, "written like"), ({"rate_limit": -1}, "0 or more")],
)
def test_a_bad_setting_is_named(setting, words):
    with pytest.raises(turnfold.SetupError, match=words):
        create_app("sqlite:///:memory:", **setting)


def test_an_app_can_be_run_twice_and_leaves_a_given_store_open(store):
    app = create_app(store)
    for _ in range(2):
        with TestClient(app) as http:
            Table(http)
    assert len(store.list()) == 2


def test_a_client_that_reads_every_number_as_a_float_can_send_them_back(http):
    table = Table(http, "crispy-critters", 3.0, bots=[2.0])
    seen = json.loads(table.get(0).text, parse_int=float)
    with http.websocket_connect(f"{table.path}/live") as socket:
        socket.send_text(table.greeting(0, revision=seen["revision"], views=1.0))
        assert socket.receive_json()["revision"] == 0
    assert table.play(0, seen["legal"][0]["action"], revision=seen["revision"]) == 1


def test_two_players_of_one_name_are_told_apart(http):
    seen = Table(http, players=["Ann", "Ann"]).look()
    assert (seen["players"], seen["names"]) == (["Ann", "Ann"], ["Ann (seat 0)", "Ann (seat 1)"])
