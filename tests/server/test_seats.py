"""Invitations, resigning, a rematch, undo and clocks, through two servers on one database."""

import pytest

import turnfold
from tests.server.clients import BET, PASS, Table, add, problem
from tests.server.test_login import by_cookie, cookie
from tests.stores.bazaar import Bazaar
from tests.stores.tally import Tally
from tests.waiting import until
from turnfold import bots

WAIT = {"type": "wait"}


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/m.db"
    return request.getfixturevalue("postgres").new_url()


@pytest.fixture
def host(stack, url):
    return stack.enter_context(turnfold.open_store(url, games=[Tally, Bazaar]))


@pytest.fixture
def servers(start, url):
    """The default bot is replaced, since it takes long to start."""
    return lambda **more: [start(url, bots={bots.OPPONENT: "random"}, **more) for _ in range(2)]


def through(http, table):
    table.http = http
    return table


def test_an_invitation_seats_one_person_once(servers):
    one, two = servers(authenticate=by_cookie)
    asked = {"game": "bazaar", "players": 3, "bots": [2], "invites": True}
    made = one.post("/api/matches", json=asked, headers=cookie("ann")).json()
    path, codes = f"/api/matches/{made['id']}", made["invites"]
    assert made.keys() == {"id", "invites"} and codes[2] is None

    def join(http, code, user):
        return http.post(f"{path}/join", json={"invite": code}, headers=user and cookie(user))

    assert problem(one.get(path, headers={"Authorization": f"Bearer {codes[0]}"}))[0] == 401
    assert join(one, codes[0], "ann").json()["seat"] == 0
    tries = [(codes[1], "ann"), (codes[1], None), (codes[0], "bo"), ("guess", "bo")]
    assert [join(two, *each).status_code for each in tries] == [409, 401, 409, 404]
    seats = [(it["kind"], it["joined"]) for it in two.get(path).json()["seats"]]
    assert seats == [("person", True), ("person", False), ("bot", True)]
    token = join(two, codes[1], "bo").json()["token"]
    for headers in (cookie("bo"), {"Authorization": f"Bearer {token}"}):
        assert one.get(path, headers=headers).json()["seat"] == 1


def test_with_no_login_an_invitation_gives_a_token(http):
    made = http.post("/api/matches", json={"game": "tally", "players": 2, "invites": True}).json()
    path, body = f"/api/matches/{made['id']}/join", {"invite": made["invites"][1]}
    assert http.post(path, json=body).json()["seat"] == 1
    assert "has been used" in http.post(path, json=body).json()["detail"]


def test_a_socket_shows_as_connected_and_closes_when_its_seat_changes_hands(servers, host):
    one, two = servers()
    table = Table(one, "tally")
    with one.websocket_connect(f"{table.path}/live") as live:
        live.send_text(table.greeting(0, views=True))
        live.receive_json()
        until(lambda: [it["connected"] for it in through(two, table).look()["seats"]] == [1, 0])
        host.set_seat(table.id, 0, user="cy")
        host.play(table.id, 0, add(1))
        assert live.receive_json()["code"] == "unauthorized"
    for http in (one, two):
        assert problem(through(http, table).post(0, "/actions", action=add(1)))[0] == 401
    for action in (add(1), add(99)):  # The server's copy is out of date each time.
        table.tokens[1] = host.issue_token(table.id, 1)
        table.play(1, add(1))
        host.set_seat(table.id, 1, user="di")
        assert problem(table.post(1, "/actions", action=action))[0] == 401
    until(lambda: not table.look()["seats"][0]["connected"])


def test_a_bot_plays_on_for_one_who_resigns_and_all_come_to_one_rematch(servers, host):
    one, two = servers(rate_limit=2)
    table = Table(one, "bazaar", ["Ann", "Bo", "Cy"], bots=[2], undo=True)
    assert problem(table.post(1, "/rematch")) == (422, "illegal_action")
    assert table.post(0, "/resign").is_success and problem(table.get(0))[0] == 401
    until(lambda: through(two, table).look()["to_act"] == [1])
    assert [each["forfeited"] for each in table.look()["seats"]] == [True, False, False]
    table.post(1, "/resign")
    assert table.look()["result"]["reason"] == "Bo resigned"

    assert problem(table.post(None, "/rematch"))[0] == 401
    bo = through(one, table).post(1, "/rematch").json()
    assert (table.look(1)["rematch"], table.look()["rematch"]) == (bo["id"], None)
    ann = table.post(0, "/rematch").json()  # It creates nothing, so no limit applies.
    assert (ann["id"], ann["seat"], bo["seat"], len(host.list())) == (bo["id"], 0, 1, 2)
    assert not {ann["token"], bo["token"]} & {*table.tokens}
    table.path, table.tokens = f"/api/matches/{ann['id']}", [ann["token"], bo["token"]]
    through(two, table).play(0, WAIT)
    table.post(0, "/resign")
    table.post(1, "/resign")
    assert problem(through(one, table).post(1, "/rematch")) == (429, "rate_limited")


def test_a_rematch_is_for_those_who_may_create(start, store):
    http = start(authenticate=by_cookie, may_create=lambda user: user == "ann")
    store.resign(id := store.add(turnfold.new(Tally, 2), users=["ann", "bo"]), 0)
    asks = [
        http.post(f"/api/matches/{id}/rematch", headers=cookie(it)) for it in ("bo", "ann", "bo")
    ]
    assert [each.status_code for each in asks] == [403, 200, 200]


def test_an_undo_needs_the_other_people_and_goes_back_past_a_bot(servers):
    one, two = servers()
    table = Table(one, "bazaar", 3, bots=[1], undo=True)
    table.play(0, WAIT)
    until(lambda: table.look()["to_act"] == [2])
    assert table.look(0)["why_not_take_back"] == "the latest step is not theirs"
    assert table.post(0, "/undo").json() == {"revision": 2}
    assert through(two, table).look(2)["undo"] == {"seat": 0, "to": 0, "waiting_for": [2]}
    assert problem(table.post(2, "/undo", agree=True, revision=1)) == (409, "conflict")
    assert table.post(2, "/undo", agree=True).json() == {"revision": 3}
    look = through(one, table).look()
    assert (look["to_act"], look["view"]["moves"], look["undo"]) == ([0], 0, None)
    assert "not made with undo" in Table(one).post(0, "/undo").json()["detail"]


@pytest.mark.slow
def test_a_deadline_outlasts_a_restart_and_fires_once_until_the_seat_has_resigned(
    servers, host, caplog
):
    match = turnfold.new(Bazaar, ["Ann", "Bo"])
    id = host.add(match, users=["ann", None], bots={1: "random"}, turn_seconds=0.2)
    until(host.overdue)
    http, _ = servers()
    until(lambda: host.get(id).result)
    match = host.get(id)
    assert [step.seat for step in match.steps] == [None, 0, 1, 0, 1, None]
    assert (match.result.reason, match.revision, caplog.text) == ("Ann ran out of time", 5, "")
    turnfold.verify(turnfold.loads(http.get(f"/api/matches/{id}/save").content, game=Bazaar))


def test_the_table_shows_the_deadline(http, store):
    table = Table(http, turn_seconds=600)
    table.play(0, PASS)
    look, due = table.look(), store.room(table.id).seats[1].deadline
    assert [each["deadline"] for each in look["seats"]] == [None, look["deadline"]]
    assert (look["deadline"], look["turn_seconds"]) == (due.isoformat(timespec="milliseconds"), 600)
    for seconds, status in [(0, 422), (1e15, 422), ("5", 400), (True, 400)]:
        asked = {"game": "tally", "players": 2, "turn_seconds": seconds}
        assert problem(http.post("/api/matches", json=asked))[0] == status


def test_an_app_offers_its_own_bots_by_name(start):
    class Bold:
        def choose(self, observation):
            return observation.legal[-1]

    http = start(bots={"bold": Bold, "ready": Bold(), "easy": "ismcts@5"})
    for name in ("bold", "ready"):
        table = Table(http, bots={"0": name})
        assert until(lambda table=table: table.look()["view"]["moves"]) == [BET["type"]]
    refused = http.post("/api/matches", json={"game": "tally", "players": 2, "bots": {"0": "bolt"}})
    assert "did you mean 'bold'" in refused.json()["detail"]
