import base64
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import turnfold
from tests.server.clients import Table
from tests.studies.studying import copy_for, outline, play_on, played, tree
from tests.waiting import until
from turnfold.api import studies
from turnfold.examples.holdem import Holdem
from turnfold.examples.pig import Pig
from turnfold.server import study_queue
from turnfold.server.processes import Processes

GAMES = ["crispy-critters", "kuhn-poker", Holdem]


def encoded(content):
    return base64.b64encode(
        content if isinstance(content, bytes) else turnfold.dumps(content)
    ).decode()


class Open:
    """A study as a page holds it."""

    def __init__(self, content):
        self.file = encoded(content)

    def __call__(self, operation, **fields):
        body = json.dumps({"file": self.file, **fields}).encode()
        answer = json.loads(studies.answer(operation, body, GAMES)[1])
        self.file = answer.get("file", self.file)
        return answer

    @property
    def study(self):
        return turnfold.loads_study(base64.b64decode(self.file), game=GAMES)


def other_move(match, index):
    there, step = match.at(index), match.steps[index + 1]
    action = next(it for it in there.legal(step.seat) if it != step.action)
    return {"step": index, "seat": step.seat, "action": turnfold.to_data(action)}


def test_another_move_starts_a_line_once_and_the_same_move_starts_none():
    match = played()
    ask, move = Open(match), other_move(match, 0)
    assert [ask("play", **move)["line"] for _ in range(2)] == [1, 1]
    same = ask("play", **move | {"action": turnfold.to_data(match.steps[1].action)}, line=1)
    assert (same["line"], same["step"], len(same["lines"])) == (0, 1, 2)


def test_bots_answer_until_a_person_is_to_act():
    match = played()
    ask, (seat,) = Open(match), match.at(0).to_act
    answer = ask("play", step=0, bots=[seat], keep=1)
    assert [each["seat"] for each in answer["asked"]] == [1 - seat]
    assert [step["seat"] for step in answer["steps"]] == [seat] * answer["step"]


def test_the_choices_in_a_copy_are_those_of_the_sample_that_is_then_played():
    ask = Open(copy_for(played(), 0))
    for step in range(6):
        (asked,) = ask("choices", step=step, seed="7")["asked"]
        answer = ask(
            "play", step=step, seed="7", seat=asked["seat"], action=asked["legal"][-1]["action"]
        )
        assert answer["lines"][answer["line"]]["sampled"]


@pytest.mark.parametrize("is_copy", [False, True])
def test_a_path_makes_its_line_again_in_another_copy_of_the_file(is_copy):
    match = copy_for(played(), 0) if is_copy else played()
    study, theirs = tree(match), Open(match)
    path = Open(study)("open", line=2)["path"]
    assert [theirs("open", path=it)["line"] for it in (path, path, path.rpartition(".")[0])] == [
        1
    ] * 3
    assert outline(theirs.study)[1]["state"] == outline(study)[2]["state"]
    assert "other cards" in Open(copy_for(played(), 1))("open", path=path)["detail"]


def test_a_path_holds_a_value_that_was_filled_into_a_form():
    study = turnfold.Study(played(Holdem))
    line = study.main.branch(0).match
    (form,) = line.forms(seat := line.to_act[0])
    ((field, blank),) = turnfold.blanks_in(form).items()
    line.play(seat, {"type": form.tag, field: [*blank.values()][7]})
    theirs = Open(study.main.match)
    theirs("open", path=Open(study)("open", line=1)["path"])
    assert outline(theirs.study) == outline(study)


@pytest.mark.parametrize(
    ("operation", "fields", "status", "cause"),
    [
        ("open", {"file": "?"}, 400, "base64"),
        ("open", {"file": encoded(b"GIF89a")}, 422, "not a turnfold save"),
        ("open", {"file": encoded(turnfold.dumps(played())[:-9])}, 422, "cut short"),
        ("open", {"file": encoded(played(Pig))}, 422, "a save of 'pig', not of"),
        ("open", {"file": encoded(b" " * 720_000)}, 413, "700 KiB"),
        ("open", {"line": 9}, 404, "no line 9"),
        ("open", {"viewer": 9}, 404, "no seat 9"),
        ("open", {"path": "0.99"}, 400, "cannot be played"),
        ("open", {"path": "0.sAAAA"}, 400, "cannot be played"),
        ("play", {"step": 0, "seat": 0, "action": {"type": "sing"}}, 422, "sing"),
        ("play", {"step": 0, "bots": [[]]}, 404, "no seat"),
        ("remove", {}, 404, "what-if lines"),
        ("review", {"step": 0}, 404, "no decision"),
        ("chances", {"steps": [0] * 9}, 400, "8 steps at most"),
        ("chances", {"steps": [0], "budget": 10**9}, 400, "unknown field 'budget'"),
    ],
    ids=range(15),
)
def test_bad_input_is_named(operation, fields, status, cause):
    answer = Open(played("kuhn-poker"))(operation, **fields)
    assert answer["status"] == status
    assert cause in answer["detail"]


def test_a_live_matchs_study_knows_only_the_callers_cards_and_is_never_stored(http, store):
    table = Table(http, "crispy-critters")
    file = encoded(table.get(0, "/save").content)
    answer = http.post("/api/studies/open", json={"file": file, "viewer": "all"}).json()
    assert answer["steps"] == table.get(0, "/log", views="patch", captions=1).json()["steps"]
    assert http.post("/api/studies/open", json={"file": file, "viewer": 1}).status_code == 404
    example = play_on(turnfold.new(Pig, 2, metadata={"turnfold.example": True}))
    assert http.post("/api/studies/open", json={"file": encoded(example)}).status_code == 422
    assert len(store.list()) == 1


def test_it_obeys_may_create_and_the_rate_limit(start, monkeypatch):
    monkeypatch.setattr(Processes, "call", lambda *_: (200, "{}"))
    login = {"authenticate": lambda request: request.headers.get("user")}
    http = start(rate_limit=2, may_create=lambda user: user == "ann", **login)
    callers = [{}, {"user": "bo"}, *[{"user": "ann"}] * 3]
    answers = [http.post("/api/studies/chances", json={}, headers=each) for each in callers]
    assert [each.status_code for each in answers] == [401, 403, 200, 200, 429]


def test_the_queue_is_bounded_and_holds_up_no_move(http, monkeypatch):
    gate = threading.Event()
    monkeypatch.setattr(Processes, "call", lambda *_: gate.wait(60) and (200, "{}"))
    with ThreadPoolExecutor(6) as pool:
        try:
            sent = [pool.submit(http.post, "/api/studies/chances", json={}) for _ in range(6)]
            until(lambda: sum(each.done() for each in sent) == 2)
            Table(http).play(0, {"type": "bet"})
        finally:
            gate.set()
    assert sorted(each.result().status_code for each in sent) == [200] * 4 + [429] * 2
    assert http.post("/api/studies/chances", json={}).status_code == 200


def test_work_that_runs_too_long_is_stopped(http, monkeypatch):
    monkeypatch.setattr(study_queue, "JOB_SECONDS", 0)
    answer = http.post("/api/studies/open", json={"file": encoded(played())})
    assert (answer.status_code, answer.json()["code"]) == (413, "too_large")
