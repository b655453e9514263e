import logging
import threading

import pytest

import turnfold
from tests.server.clients import BET, Table, problem
from tests.waiting import until
from turnfold.api import bot_limit
from turnfold.games.kuhn_poker import KuhnPoker
from turnfold.server import bot_processes, bot_runner


@pytest.fixture(autouse=True)
def quiet(caplog):
    """A fault in a bot's turn reaches no client: only the log tells."""
    yield
    assert [r.message for r in caplog.get_records("call") if r.levelno >= logging.ERROR] == []


def test_the_default_bot_answers_from_a_process_of_its_own(http, caplog):
    table = Table(http, bots=[1])
    assert table.tokens[1] is None
    table.play(0, BET)
    until(lambda: table.look()["result"])
    [child] = http.app.service.bots._moves._processes._idle
    http.app.close()
    assert child.poll() is not None and caplog.text == ""


@pytest.mark.parametrize("game", ["crispy-critters", "auction"])
def test_bots_play_a_whole_match(game, http, store):
    table = Table(http, game, 3, bots=dict.fromkeys("012", "random"))
    until(lambda: store.list(status="finished"))
    assert table.look()["result"]["reason"] is None
    turnfold.verify(store.get(table.id))


def test_a_game_that_no_other_process_can_import_still_gets_its_bot(start, caplog):
    class Local(KuhnPoker):
        name = "local"
        parts = (turnfold.games.kuhn_poker,)

    table = Table(start(games=[Local]), "local", bots=[0])
    until(lambda: table.look()["revision"])
    assert caplog.text == ""


def test_a_bot_that_runs_out_of_time_moves_at_random(http, monkeypatch, caplog):
    monkeypatch.setattr(bot_processes, "MOVE_SECONDS", 0)
    table = Table(http, bots=[0])
    until(lambda: table.look()["revision"])
    assert "moves at random" in caplog.text


def test_a_choice_made_before_a_take_back_is_thrown_away(http, monkeypatch):
    asked, gate = threading.Event(), threading.Event()

    def choose(_, bot, observation):
        asked.set()
        assert gate.wait(60)
        return observation.legal[observation.view.moves == ["check"]]

    monkeypatch.setattr(bot_processes.BotProcesses, "choose", choose)
    table = Table(http, bots=[1])
    table.play(0, BET)
    assert asked.wait(60)
    assert table.post(0, "/take-back").is_success  # The match is not locked meanwhile.
    table.play(0, {"type": "pass"})
    gate.set()
    until(lambda: table.look()["revision"] == 4)
    assert table.look()["view"]["moves"] == ["check", "bet"]


def test_a_running_server_takes_up_a_bots_turn_that_nobody_has(start, store, monkeypatch):
    monkeypatch.setattr(bot_runner, "TAKE_UP_SECONDS", 0)
    table = Table(start(), bots={"1": "random"})
    store.play(table.id, 0, BET)  # As a server does that dies before its bot can answer.
    until(lambda: table.look()["result"])


def test_bots_that_never_finish_are_stopped(http, monkeypatch):
    monkeypatch.setattr(bot_limit, "MAX_MOVES_IN_A_ROW", 20)
    table = Table(http, "tally", bots={"0": "random", "1": "random"})
    assert "20 moves in a row" in until(lambda: table.look()["result"])["reason"]


def test_bots_are_checked(http):
    for asked in ([2], [-1], [True], ["1"], {"2": "random"}, {"1": "deep-blue"}):
        answer = http.post("/api/matches", json={"game": "tally", "players": 2, "bots": asked})
        assert problem(answer) == (422, "setup_error")


def test_a_bot_whose_move_is_always_refused_does_not_spin(start, monkeypatch):
    tries, faults = [], []

    def refuse(*_):
        tries.append(None)
        raise turnfold.IllegalAction("never")

    monkeypatch.setattr(KuhnPoker, "decide", refuse)
    monkeypatch.setattr(bot_runner, "log_fault", lambda error, _: faults.append(str(error)))
    Table(start(), bots={"0": "random"})
    assert until(lambda: faults) == ["the game refuses what it offers: never"]
    assert len(tries) <= 2  # The sweep may have woken it too.
