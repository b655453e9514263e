"""The app's own login, and other sites' pages."""

import asyncio
import threading

import pytest
from starlette.exceptions import HTTPException

import turnfold
from tests.server.clients import BET, Table, problem
from turnfold.server import create_app

KUHN = {"game": "kuhn-poker", "players": 2}
EVIL = {"Origin": "https://evil.example"}


def by_cookie(request):
    return request.cookies.get("user")


def cookie(user):
    return {"Cookie": f"user={user}"}


@pytest.fixture
def path(store):
    match = turnfold.new("kuhn-poker", 2, metadata={"account": "private-1234"})
    return f"/api/matches/{store.add(match, users=['user-ann', 'user-bo'])}"


def first_frame(http, path, headers, **fields):
    with http.websocket_connect(f"{path}/live", headers={**headers}) as live:
        live.send_json(fields)
        return live.receive_json()


@pytest.mark.parametrize("is_async", [False, True])
def test_the_login_decides_who_holds_a_seat(is_async, start, path):
    async def later(request):
        await asyncio.sleep(0)
        return by_cookie(request)

    http = start(authenticate=later if is_async else by_cookie)
    callers = [cookie("user-ann"), cookie("user-bo"), cookie("cy"), {}]
    assert [http.get(path, headers=it).json()["seat"] for it in callers] == [0, 1, None, None]
    moves = [http.post(f"{path}/actions", json={"action": BET}, headers=it) for it in callers[::-1]]
    assert [move.status_code for move in moves] == [401, 403, 422, 200]
    cards = [event["card"] for event in first_frame(http, path, callers[1])["steps"][0]["events"]]
    assert cards[0] == {"type": "hidden"} and cards[1] in "JQK"


def test_a_seats_token_comes_first_and_any_other_bearer_is_for_the_login(start, path):
    def by_bearer(request):
        if (user := request.headers.get("authorization", "").removeprefix("Bearer ")) == "expired":
            raise HTTPException(401, "log in again")
        return user if user.startswith("user-") else None

    table = Table(http := start(authenticate=by_bearer))
    assert table.look(1)["seat"] == 1
    get = lambda bearer: http.get(path, headers={"Authorization": f"Bearer {bearer}"})  # noqa: E731
    assert (get("user-bo").json()["seat"], get(table.tokens[0]).status_code) == (1, 401)
    assert get("expired").json()["detail"] == "log in again"


def test_a_login_that_blocks_holds_up_nobody_and_one_that_fails_is_a_500(start, path, caplog):
    asked, gate = threading.Event(), threading.Event()

    def slow(request):
        asked.set()
        return gate.wait(60) and 7

    http, answers = start(authenticate=slow), []
    (thread := threading.Thread(target=lambda: answers.append(http.get(path)))).start()
    assert asked.wait(60) and http.get("/api/games").is_success
    gate.set()
    thread.join()
    assert problem(answers[0]) == (500, "internal_error") and "must give None" in caplog.text


def test_the_app_says_who_may_create_and_who_may_watch(start, path):
    async def may_watch(user, match):
        return user == match.metadata["account"]

    http = start(authenticate=by_cookie, may_create=lambda user: user == "cy", may_watch=may_watch)
    made = [
        http.post("/api/matches", json=KUHN, headers=it) for it in ({}, *map(cookie, ("x", "cy")))
    ]
    assert [each.status_code for each in made] == [401, 403, 201]
    for user, status in [(None, 401), ("cy", 403), ("private-1234", 200), ("user-bo", 200)]:
        headers = cookie(user) if user else {}
        answers = [http.get(path + route, headers=headers) for route in ("", "/log", "/save")]
        assert {each.status_code for each in answers} == {status}
        assert first_frame(http, path, headers).get("status", 200) == status


def test_a_user_pages_through_their_own_matches(start, store, path):
    http, ann = start(authenticate=by_cookie), cookie("user-ann")
    against_a_bot = {**KUHN, "bots": {"1": "random"}}
    own = [http.post("/api/matches", json=against_a_bot, headers=ann).json()["id"] for _ in "ab"]
    store.resign(own[0], 0)

    def ids(headers=ann, **query):
        page = http.get("/api/matches", params=query, headers=headers).json()
        return [each["id"] for each in page["matches"]], page["next"]

    assert ids(limit=2) == ([path[-36:], own[0]], own[0])
    assert ids(limit=2, after=own[0]) == ([own[1]], None)
    assert ids(newest_first=1, after=own[1]) == ([own[0], path[-36:]], None)
    assert ids(game="tally") == ([], None)
    assert ids(status="finished")[0] == own[:1] and ids(cookie("user-bo"), waiting=1)[0] == []
    assert http.get("/api/matches", headers=cookie("user-bo")).json()["matches"][0]["seat"] == 1
    for query in ("limit=0", "limit=101", "status=won", "waiting=yes"):
        assert problem(http.get(f"/api/matches?{query}", headers=ann)) == (400, "bad_request")


@pytest.mark.parametrize("is_public", [False, True])
def test_no_route_sends_a_user_and_metadata_stays_with_the_host(is_public, start, store, path):
    http = start(authenticate=by_cookie, public_metadata=is_public)
    store.resign(path[-36:], 0)
    routes = [path, f"{path}/log?seat=all", "/api/matches", f"{path}/save"]
    sent = [http.get(route, headers=cookie("user-bo")).content for route in routes]
    assert not any(b"user-" in each or b"private" in each for each in sent[:3])
    turnfold.verify(saved := turnfold.loads(sent[3]))
    assert saved.header.metadata == ({"account": "private-1234"} if is_public else {})


def test_basic_authentication_is_not_taken_for_a_token(http, path):
    assert http.get(path, auth=("club", "secret")).json()["seat"] is None


@pytest.mark.parametrize("allowed", [[], ["*"], ["*", "https://front.example"]])
def test_another_sites_page_cannot_act_as_the_user(allowed, start, store, path):
    http, theirs = start(authenticate=by_cookie, allow_origins=allowed), cookie("user-ann") | EVIL
    for route in ("/actions", "/take-back", "/undo", "/resign", "/rematch", "/join"):
        answer = http.post(path + route, content='{"action": {"type": "bet"}}', headers=theirs)
        assert problem(answer) == (403, "forbidden")
        assert "access-control-allow-credentials" not in answer.headers
    assert problem(http.get(path, headers=theirs)) == (403, "forbidden")
    assert first_frame(http, path, theirs)["code"] == "forbidden"
    assert [each.revision for each in store.list()] == [0]

    token = store.issue_token(path[-36:], 1)
    assert "steps" in first_frame(http, path, theirs, token=token)
    assert "steps" in first_frame(http, path, EVIL)
    assert http.post("/api/matches", json=KUHN, headers=EVIL).status_code == (
        201 if allowed else 403
    )


@pytest.mark.parametrize(
    ("headers", "is_trusted"),
    [
        ({"Origin": "http://testserver"}, True),
        ({"Origin": "https://testserver", "Host": "TestServer:443"}, True),
        ({"Origin": "https://club.example", "X-Forwarded-Host": "club.example, inner"}, True),
        ({"Origin": "https://club.example", "Sec-Fetch-Site": "same-origin"}, True),
        ({"Origin": "https://front.example", "Sec-Fetch-Site": "cross-site"}, True),
        ({"Origin": "http://testserver", "Sec-Fetch-Site": "cross-site"}, False),
        ({"Origin": "https://blog.testserver", "Sec-Fetch-Site": "same-site"}, False),
        ({"Origin": "http://testserver:81"}, False),
        ({"Origin": "null"}, False),
    ],
)
def test_our_own_page_and_a_named_origin_may(headers, is_trusted, start, path):
    http = start(authenticate=by_cookie, allow_origins="https://front.example")
    sent = {**cookie("user-ann"), **headers, "Content-Type": "text/plain"}
    answer = http.post(f"{path}/actions", content='{"action": {"type": "bet"}}', headers=sent)
    assert answer.status_code == (200 if is_trusted else 403)
    is_named = headers["Origin"] == "https://front.example"
    assert ("access-control-allow-credentials" in answer.headers) == is_named


def test_a_bad_setting_is_named(store):
    for settings, words in [
        ({"authenticate": "ann"}, "authenticate is a function"),
        ({"public_metadata": "false"}, "True or False"),
        ({"bots": ["random"]}, "maps a name to a bot"),
        ({"bots": {"easy": "ismtcs@5"}}, "unknown bot"),
        ({"bots": {"easy": 7}}, "'easy' is not a bot"),
    ]:
        with pytest.raises(turnfold.SetupError, match=words):
            create_app(store, **settings)
