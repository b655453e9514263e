"""The whole table over one socket, and views as patches."""

import json
import random
import threading
from contextlib import contextmanager

import jsonpatch
import pytest
from hypothesis import given
from hypothesis import strategies as st

import turnfold
from tests.server.clients import BET, Table, add
from tests.server.test_login import by_cookie, cookie
from tests.waiting import until
from turnfold.api import responses
from turnfold.server import table_socket
from turnfold.testing import play_out
from turnfold.web.patches import patch

JSON = st.recursive(
    st.sampled_from([None, True, 1, 0, "a"]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["a", "~1", "/", ""]), inner),
)


@contextmanager
def sitting(table, seat, **fields):
    with table.http.websocket_connect(f"{table.path}/live") as live:
        live.send_text(table.greeting(seat, table=True, **fields))
        yield live


def first(live, test):
    while not test(frame := live.receive_json()):
        pass
    return frame


def answer_to(live, key, action, **fields):
    live.send_json({"action": action, "key": key, **fields})
    return first(live, lambda frame: frame.get("key") == key)


@pytest.mark.parametrize("store", ["memory", "file"], indirect=True)
def test_a_move_is_one_frame_and_a_push_holds_what_a_look_gives(http):
    table = Table(http)
    with sitting(table, 0) as ann, sitting(table, 1, revision=0) as bo:
        assert [len(live.receive_json()["steps"]) for live in (ann, bo)] == [1, 1]
        for _ in range(2):
            assert answer_to(ann, "a", BET, revision=0) == {"key": "a", "revision": 1}
        push = first(bo, lambda frame: frame["revision"] == 1)
        steps = table.get(1, "/log").json()["steps"][1:]
        assert push == {"revision": 1, "keep": 1, "steps": steps, "table": table.look(1)}


def test_it_answers_at_once_though_the_client_is_up_to_date(http):
    table = Table(http, "bazaar")
    table.play(0, {"type": "wait"})
    with sitting(table, None, revision=1, drawing=True) as live:
        look = table.get(None, drawing=1).json()
        assert live.receive_json() == {"revision": 1, "keep": 2, "steps": [], "table": look}


def test_a_refused_move_leaves_the_socket_open_and_an_unreadable_one_ends_it(start):
    table, say = Table(start(optional_limit=2), "bazaar"), {"type": "say", "words": "Hi"}
    with sitting(table, 1) as live, sitting(table, None) as spectator:
        assert answer_to(spectator, "s", say)["code"] == "unauthorized"
        tries = [({"type": "wait"}, 0), ({"type": "x"}, 0), (say, 9), (say, 0), (say, 1)]
        codes = [
            answer_to(live, str(at), action, revision=revision).get("code")
            for at, (action, revision) in enumerate(tries)
        ]
        assert codes == ["illegal_action", "malformed_action", "conflict", None, "rate_limited"]
        live.send_json({"action": say})
        assert first(live, lambda frame: "code" in frame)["detail"] == "key must be text"


def test_spectators_share_a_push_and_a_seat_does_not_queue_behind_them(http, stack, monkeypatch):
    table, built, gate, build = Table(http, "tally"), [], threading.Event(), responses.table_data
    ann, *spectators = [stack.enter_context(sitting(table, seat)) for seat in (0, None, None, None)]
    for live in (ann, *spectators):
        first(live, lambda frame: frame["table"]["seats"][0]["connected"])

    def note(room, seat, *rest):
        assert seat is not None or gate.wait(60)
        built.append((seat, room.match.revision))
        return build(room, seat, *rest)

    monkeypatch.setattr(responses, "table_data", note)
    table.play(1, add(1))
    first(ann, lambda frame: frame["revision"] == 1)
    gate.set()
    for live in spectators:
        first(live, lambda frame: frame["revision"] == 1)
    assert built.count((None, 1)) == 1


def test_a_user_moves_by_the_login(start, store):
    http = start(authenticate=by_cookie)
    id = store.add(turnfold.new("kuhn-poker", 2), users=["ann", None], bots={1: "random"})
    with http.websocket_connect(f"/api/matches/{id}/live", headers=cookie("ann")) as live:
        live.send_json({"table": True})
        assert answer_to(live, "a", BET)["revision"] == 1
    until(lambda: store.get(id).result)


def test_what_is_no_step_is_pushed_too(http, store, monkeypatch):
    monkeypatch.setattr(table_socket, "PRESENCE_SECONDS", 0.01)
    table = Table(http, "tally", undo=True)
    table.play(0, add(1))
    with sitting(table, 1) as live:
        live.receive_json()
        with sitting(table, 0):
            first(live, lambda frame: frame["table"]["seats"][0]["connected"])
        first(live, lambda frame: not frame["table"]["seats"][0]["connected"])
        table.post(0, "/undo")
        assert first(live, lambda frame: frame["table"]["undo"])["steps"] == []
        monkeypatch.setattr(table_socket, "HEARTBEAT_SECONDS", 0.01)
        assert live.receive_json()["table"] == live.receive_json()["table"]

        store.set_seat(table.id, 1, user="cy")
        store.play(table.id, 1, add(2))
        last = first(live, lambda frame: "code" in frame or frame["revision"] > 1)
        assert last["code"] == "unauthorized"
    until(lambda: not http.app.service.subscribers and store.connected(table.id) == ())


@given(JSON, JSON)
def test_a_patch_makes_the_one_value_into_the_other(old, new):
    patched = jsonpatch.apply_patch({"view": old}, patch({"view": old}, {"view": new}))
    assert json.dumps(patched["view"]) == json.dumps(new)
    assert patch(new, new) == []


def with_views(steps, view=None):
    for step in steps:
        yield {**step, "views": [view := jsonpatch.apply_patch(view, it) for it in step["views"]]}


@pytest.mark.slow
def test_a_seats_log_of_twisted_cryptids_for_four_is_under_a_megabyte_with_patches(http, store):
    id = store.add(play_out(turnfold.new("twisted-cryptids", 4, seed=1)))
    whole, small = (http.get(f"/api/matches/{id}/log?seat=1&views={it}") for it in (1, "patch"))
    assert len(small.content) < 10**6 < len(whole.content) / 3
    assert [*with_views(small.json()["steps"])] == whole.json()["steps"]


@pytest.mark.parametrize("has_table", [False, True])
def test_patches_follow_on_through_moves_an_undo_and_a_reconnection(has_table, http, store):
    table, dice, steps, revision = Table(http, "crispy-critters"), random.Random(1), [], None
    for _ in range(2):
        with http.websocket_connect(f"{table.path}/live") as live:
            live.send_text(table.greeting(0, views="patch", table=has_table, revision=revision))
            for count in range(5):
                match = store.get(table.id)
                store.play(table.id, seat := match.to_act[0], dice.choice(match.legal(seat)))
                if count == 2:
                    store.undo(table.id, to=len(match.steps) - 2)
                while revision != store.get(table.id).revision:
                    change = live.receive_json()
                    revision, steps[change["keep"] :] = change["revision"], change["steps"]
    assert [*with_views(steps)] == table.get(0, "/log", views=1).json()["steps"]
