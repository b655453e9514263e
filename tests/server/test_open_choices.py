import json

import pytest

from tests.server.clients import Table, problem
from tests.waiting import until
from turnfold.examples.deck_builder import DeckBuilder
from turnfold.examples.holdem import Holdem
from turnfold.server import bot_processes


@pytest.fixture
def table(http):
    return Table(http, "bazaar", ["Ann", "Bo", "Cy"])


def test_a_seat_gets_its_forms_with_their_words_and_examples(table):
    seen = table.look(0)
    bid, weigh, _, haggle = seen["forms"]
    assert bid["form"] == {"type": "bid", "amount": {"type": "between", "least": 2, "most": 100}}
    assert bid["label"] == "Bid: amount ..."
    assert weigh["blanks"] == [{"field": "wares", "labels": ["fig", "fig", "rug", "tea"]}]
    assert haggle["blanks"] == [
        {"field": "partners", "labels": ["Bo", "Cy"]},
        {"field": "price", "labels": []},
        {"field": "note", "labels": []},
    ]
    kinds = [choice["action"]["type"] for choice in seen["legal"]]
    for form in seen["forms"]:
        own = [at for at, kind in enumerate(kinds) if kind == form["form"]["type"]]
        assert form["examples"] == own != []


def test_nobody_gets_another_seats_forms(table):
    waiting, watching = table.look(1), table.look()
    assert waiting["forms"] == [] and "rug" not in json.dumps([waiting, watching])
    assert [it["label"] for it in waiting["optional"]] == ["Heckle", "Say: words Hello"]
    assert [it["examples"] for it in waiting["optional_forms"]] == [[1]]
    assert watching["forms"] == watching["optional"] == watching["optional_forms"] == []


def test_any_value_that_fits_is_played_and_pushed_to_its_own_seat(table, http):
    haggle = {"type": "haggle", "partners": [2, 1], "price": 77.0, "note": "<b>🦊"}
    with http.websocket_connect(f"{table.path}/live") as live:
        live.send_text(table.greeting(0))
        live.receive_json()
        assert [table.play(0, haggle, key="k", revision=0) for _ in range(2)] == [1, 1]
        assert live.receive_json()["steps"][0]["action"] == {**haggle, "partners": [1, 2]}
    assert table.get(1, "/log").json()["steps"][1]["action"] is None


def test_a_value_that_does_not_fit_is_refused_with_the_bounds(table):
    illegal = 422, "illegal_action"
    for action, refusal, words in [
        ({"type": "bid", "amount": 101}, illegal, "from 2 to 100"),
        ({"type": "bid", "amount": 13}, illegal, "unlucky"),
        ({"type": "weigh", "wares": ["rug", "rug"]}, illegal, "1 to 3 of"),
        ({"type": "arrange", "wares": ["rug"]}, illegal, "in any order"),
        ({"type": "say", "words": "a\0"}, illegal, "none of them a control"),
        ({"type": "say", "words": "a\ud800"}, (400, "bad_request"), "not valid Unicode"),
        (table.look(0)["forms"][0]["form"], (422, "malformed_action"), "a whole number"),
    ]:
        body = json.dumps({"action": action})
        answer = table.http.post(f"{table.path}/actions", content=body, headers=table.headers(0))
        assert problem(answer) == refusal and words in answer.json()["detail"]
    assert table.look()["revision"] == 0


def test_a_flow_game_says_what_it_asks(start):
    table = Table(start(games=[DeckBuilder]), "deck-builder")
    assert [table.look(seat)["question"] for seat in (0, 1, None)] == ["Play a card", None, None]


def test_a_games_own_drawing_is_sent_if_asked_for_and_is_the_viewers(start, store):
    table = Table(http := start(games=[Holdem]), "holdem")
    table.play(0, {"type": "raise_to", "amount": 321})
    match = store.get(table.id)
    drawings = [[*match.game.draw(view, 1, match.names)] for _, view in match.history(1)]
    assert "drawing" not in table.look(1)
    assert table.get(1, drawing=1).json()["drawing"] == drawings[-1]
    for views in 0, 1:
        steps = table.get(1, "/log", drawing=1, views=views).json()["steps"]
        assert [step["drawing"] for step in steps] == drawings
    assert Table(http).get(0, drawing=1).json()["drawing"] is None


@pytest.mark.parametrize(
    ("answer", "is_played"),
    [
        ({"type": "bid", "amount": 77}, True),
        ({"type": "bid", "amount": 13}, False),
        ({"type": "heckle"}, False),
    ],
)
def test_a_bot_may_answer_with_any_move_that_fits(
    answer, is_played, http, store, monkeypatch, caplog
):
    monkeypatch.setattr(bot_processes.BotProcesses, "choose", lambda *_: answer)
    table = Table(http, "bazaar", bots=[0])
    until(lambda: table.look()["to_act"] == [1])
    [step] = store.get(table.id).steps[1:]
    assert (getattr(step.action, "amount", 0) == 77) == is_played
    assert ("moves at random" in caplog.text) != is_played


@pytest.mark.slow
def test_a_choice_among_forms_comes_back_from_the_bots_own_process(http, caplog):
    table = Table(http, "bazaar", bots=[0])
    until(lambda: table.look()["to_act"] == [1])
    assert http.app.service.bots._moves._processes._idle and caplog.text == ""
