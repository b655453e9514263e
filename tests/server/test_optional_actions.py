import queue
from types import SimpleNamespace

import pytest

from tests.flow.games import module
from tests.server.clients import Table, problem
from tests.stores.bazaar import Bid, Say
from tests.waiting import until
from turnfold.server import bot_processes, bot_runner, limits

SAY, HECKLE, WAIT = {"type": "say", "words": "Well?"}, {"type": "heckle"}, {"type": "wait"}
INTERRUPTING = """
class Interrupting(Base):
    def begin(self, table, rng): return [ask(0)]
    def optional_actions(self, table, seat): return [Pick("hey")]
    def decide(self, table, seat, action, rng):
        if action == Pick("hey"):
            return self.run(table, [ask(0, "!")], rng)
        return super().decide(table, seat, action, rng)
"""


@pytest.fixture
def bot(monkeypatch):
    """It notes each question, and thinks until it is given its answer."""
    bot = SimpleNamespace(questions=queue.Queue(), answers=queue.Queue())

    def choose(_, name, observation):
        bot.questions.put(observation)
        return bot.answers.get(timeout=60)

    monkeypatch.setattr(bot_processes.BotProcesses, "choose", choose)
    return bot


def test_each_seat_has_a_limit_which_spares_moves_and_retries(start, monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 0.0)
    monkeypatch.setattr(limits, "time", clock)
    table = Table(http := start(optional_limit=2), "bazaar")
    assert [table.play(0, SAY, key=key) for key in "aab"] == [1, 1, 2]

    clock.monotonic = lambda: 45.0
    refused = table.post(0, "/actions", action=HECKLE, key="c")
    assert (problem(refused), refused.headers["retry-after"]) == ((429, "rate_limited"), "15")
    assert "2 optional actions a minute" in refused.json()["detail"]
    assert [table.play(0, SAY, key="b"), table.play(0, WAIT), table.play(1, SAY)] == [2, 3, 4]
    Table(http, "bazaar").play(0, SAY)

    clock.monotonic = lambda: 60.0
    assert table.play(0, HECKLE, key="c") == 5


def test_talk_and_moves_do_not_make_each_other_stale(http):
    table = Table(http, "bazaar", 3)
    moves = (1, SAY), (0, WAIT), (2, SAY)
    assert [table.play(seat, action, revision=0) for seat, action in moves] == [1, 2, 3]


def test_a_take_back_withdraws_the_latest_step_whatever_it_is(http):
    table = Table(http, "bazaar")
    for seat, action in (0, WAIT), (0, SAY), (1, SAY):
        table.play(seat, action)
    assert problem(table.post(0, "/take-back")) == (422, "illegal_action")
    for seat, to_act in (1, [1]), (0, [1]), (0, [0]):
        assert table.post(seat, "/take-back").is_success
        assert table.look()["to_act"] == to_act


def test_a_bots_choice_outlasts_talk_that_is_made_and_taken_back(http, store, bot):
    table = Table(http, "bazaar", bots=[0])
    bot.questions.get(timeout=60)
    table.play(1, SAY)
    assert table.post(1, "/take-back").is_success
    table.play(1, SAY)
    bot.answers.put(Bid(77))
    until(lambda: table.look()["to_act"] == [1])
    assert store.get(table.id).steps[-1].action == Bid(77) and bot.questions.empty()


def test_a_bot_whose_choices_keep_being_ruled_out_moves_all_the_same(http, bot):
    table = Table(http, "bazaar", bots=[0])
    for ceiling in 100, 50, 25:
        assert bot.questions.get(timeout=60).view.ceiling == ceiling
        table.play(1, HECKLE)
        bot.answers.put(Bid(ceiling))
    until(lambda: table.look()["to_act"] == [1])
    assert bot.questions.empty()


def test_talk_does_not_hide_a_bots_turn_that_nobody_has_taken_up(start, store, monkeypatch):
    waiting, looks = store.waiting_for_bots, []

    def talk_and_look(idle_since):
        for id in waiting():
            store.play(id, 0, Say("Well?"))
        looks.append(None)
        return waiting(idle_since=idle_since)

    monkeypatch.setattr(bot_runner, "TAKE_UP_SECONDS", 0.1)
    monkeypatch.setattr(store, "waiting_for_bots", talk_and_look)
    table = Table(start(), "bazaar", bots={"1": "random"})
    until(lambda: looks)
    store.play(table.id, 0, WAIT)  # As a server does that dies before its bot can answer.
    until(lambda: table.look()["view"]["moves"] == 2)


def test_a_bot_thinks_again_if_an_optional_action_asks_it_something_else(start, store, bot):
    rules = module(INTERRUPTING)
    table = Table(start(games=[rules.Interrupting]), "notes", 3, bots=[0])
    bot.questions.get(timeout=60)
    table.play(1, {"type": "pick", "word": "hey"})
    bot.answers.put(rules.Pick("a"))
    bot.questions.get(timeout=60)
    for _ in range(2):
        bot.answers.put(rules.Pick("b"))
    until(lambda: table.look()["result"])
    assert store.get(table.id).state.notes == ["0!b", "0b"]
