"""What a replay asks of the log: captions, who is to act, and gzip."""

import pytest

import turnfold
from tests.server.clients import Table
from tests.web.driving import played_out
from turnfold.examples.auction import Auction
from turnfold.examples.hideout import Hideout
from turnfold.examples.pig import Pig
from turnfold.server import compression
from turnfold.web.wire import steps_data


def captioned(match, viewer, **more):
    return [*steps_data(match, viewer, match.log(viewer), views=True, captions=True, **more)]


@pytest.mark.parametrize("game", [Auction, Hideout, "crispy-critters", "twisted-cryptids"])
def test_captions_follow_from_a_seats_own_save(game):
    whole = played_out(game, {Auction: 3, Hideout: 4}.get(game, 2))
    match = whole.at(min(30, len(whole.steps) - 1))
    steps = captioned(match, 1)
    assert steps == captioned(turnfold.loads(turnfold.dumps(match, seat=1), game=game), 1)
    for step in steps:
        told = [caption["told"] for caption in step["captions"]]
        assert len(told) == len(step["views"]) and told == sorted(told)
        assert max(told, default=0) == len(step["narration"])
        assert step["to_act"] == [*match.at(step["index"]).to_act]


def test_where_the_rules_fail_the_seat_that_moved_next_is_to_act(monkeypatch):
    match = played_out(Pig, 2).at(5)
    monkeypatch.setattr(Pig, "to_act", lambda *_: 1 / 0)
    moved = [[step.seat] for step in match.steps[1:]]
    assert [step["to_act"] for step in captioned(match, 0)] == [*moved, []]


def test_the_table_is_drawn_where_a_phase_ends_within_a_step():
    match = played_out("twisted-cryptids", 2).at(40)
    captions = [it for step in captioned(match, 0, drawing=True) for it in step["captions"]]
    drawn = [it for it in captions if it.get("drawing")]
    assert drawn and all(it["progress"] in " ".join(it["drawing"]) for it in drawn)


def test_captions_are_sent_only_when_asked_for(http):
    table = Table(http)
    assert "captions" not in table.get(0, "/log", views=1).text
    assert table.get(0, "/log", captions=1).json()["steps"][0]["to_act"] == [0]


def test_a_large_answer_is_compressed_for_a_caller_who_takes_it(http, monkeypatch):
    table = Table(http)
    assert "content-encoding" not in table.get(None, "/log").headers
    monkeypatch.setattr(compression, "_LEAST_BYTES", 1)
    takes = {"br, GZIP;q=0.5": True, "*": True, "identity": False, "*, gzip; q=0.0": False}
    for route in ("", "/log", "/save?format=json"):
        url, bodies = f"/api/matches/{table.id}{route}", set()
        for header, is_taken in takes.items():
            answer = http.get(url, headers={"Accept-Encoding": header})
            assert (answer.headers.get("content-encoding") == "gzip") is is_taken
            assert answer.headers["vary"] == "Accept-Encoding"
            bodies.add(answer.content)
        assert len(bodies) == 1
