"""What the worker runs, here on CPython."""

import json
import time

import pytest

import turnfold
from turnfold.api import bot_limit
from turnfold.examples.pig import Pig
from turnfold.server.openapi import describe
from turnfold.site.backend import Backend

PIG, KUHN = "turnfold.examples.pig:Pig", "turnfold.games.kuhn_poker:KuhnPoker"


def send(backend, method, path, holder=None, **body):
    request = {"method": method, "path": path, "query": {}, "holder": holder}
    return backend.answer(json.dumps({**request, "body": json.dumps(body)}))


class Screen:
    def __init__(self, source, game, players, **more):
        self.backend = Backend(source)
        self.id = json.loads(
            send(self.backend, "POST", "matches", game=game, players=players, **more)[1]
        )["id"]

    def post(self, route, holder=None, **body):
        return json.loads(
            send(self.backend, "POST", f"matches/{self.id}/{route}", holder, **body)[1]
        )

    def move(self, seat):
        return self.post(
            "actions", seat, action=self.post("live", seat)["table"]["legal"][0]["action"]
        )


def test_a_shared_screen_shows_no_seat_until_it_is_taken():
    screen = Screen(KUHN, "kuhn-poker", 2, invites=True)
    push = screen.post("live")
    assert push["next_holder"] == 0 and push["table"]["view"]["cards"] == [{"type": "hidden"}] * 2
    assert all(seat["joined"] for seat in push["table"]["seats"])
    assert screen.post("resign")["code"] == "unauthorized"
    assert screen.post("live", 0)["next_holder"] is None
    screen.move(0)
    assert screen.post("live", 0)["next_holder"] == 1


def test_a_bots_seat_cannot_be_held():
    screen = Screen(PIG, "pig", 3, bots=[2])
    assert screen.post("live", 2)["table"]["seat"] is None


def test_the_screen_goes_to_whoever_must_answer_an_undo():
    screen = Screen(PIG, "pig", 2, undo=True)
    screen.move(0)
    screen.post("undo", 0)
    assert screen.post("live", 0)["next_holder"] == 1
    screen.post("undo", 1, agree=True)
    assert len(screen.post("live", 1)["steps"]) == 1


def test_a_bot_plays_on_for_one_who_resigns_and_all_are_back_for_the_rematch():
    screen = Screen(PIG, "pig", 3, bots=[2])
    screen.post("resign", 0)
    push = screen.post("live", 0)
    assert (push["table"]["seat"], push["due_in"]) == (None, 0)
    screen.post("advance")
    assert screen.post("live")["steps"][-1]["seat"] == 0
    screen.post("resign", 1)
    screen.id = screen.post("rematch", 1)["id"]
    seats = screen.post("live")["table"]["seats"]
    assert [(it["kind"], it["joined"]) for it in seats[:2]] == [("person", True)] * 2


@pytest.mark.slow
def test_a_seat_that_runs_out_of_time_is_moved_for():
    screen = Screen(KUHN, "kuhn-poker", 2, turn_seconds=1)
    time.sleep(screen.post("live")["due_in"] + 0.05)
    screen.post("advance")
    assert screen.post("live")["table"]["seats"][0]["timeouts"] == 1


def test_bots_that_never_finish_are_stopped(monkeypatch):
    monkeypatch.setattr(bot_limit, "MAX_MOVES_IN_A_ROW", 3)
    screen = Screen(PIG, "pig", 2, bots={"0": "random", "1": "random"})
    for _ in range(4):
        screen.post("advance")
    push = screen.post("live")
    assert "3 moves in a row" in push["table"]["result"]["reason"]
    assert (push["revision"], push["due_in"]) == (4, None)


def test_only_a_change_is_saved_and_it_opens_again():
    screen = Screen(PIG, "pig", 2)
    screen.move(0)
    saved, before = screen.backend.unsaved(), screen.post("live", 0)
    assert screen.post("actions", 0, action={"type": "fly"})["status"] == 422
    assert screen.backend.unsaved() is None
    screen.backend = Backend(PIG, saved)
    assert screen.post("live", 0) == before


def test_an_examples_save_opens_with_no_game_named():
    screen = Screen(PIG, "pig", 2)
    screen.post("resign", 0)
    _, data = send(screen.backend, "GET", f"matches/{screen.id}/save")
    assert type(turnfold.loads(data).game) is Pig


def test_it_has_every_route_of_a_match_that_the_server_has():
    screen = Screen(PIG, "pig", 2)
    missing = [
        path
        for path, methods in describe("")["paths"].items()
        for method in methods.keys() & {"get", "post"}
        if path.startswith("/api/matches")
        and send(screen.backend, method.upper(), path[5:].format(id=screen.id))[0] == 404
    ]
    assert missing == ["/api/matches/{id}/join"]
