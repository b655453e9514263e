"""Every byte that a viewer is sent is recorded and accounted for, at full size to the end.

The yardstick is the viewer's own save of the match at that moment. It holds only what they saw, so
an answer that can be made from it tells nothing more.
"""

import json
import math
import random
from collections import defaultdict
from functools import partial

import pytest

import turnfold
from tests.server.clients import Table
from tests.sizes import size
from tests.stores.bazaar import Bazaar
from tests.waiting import until
from turnfold import SPECTATOR, reduce, to_data
from turnfold.api.choices import choices_data
from turnfold.core.secrecy.redaction import Purpose, redact
from turnfold.examples.auction import Auction
from turnfold.server import lobby
from turnfold.web.explanations import progress_data

SEED = "a seed that nobody may learn"
NO_SEAT = "a spectator has no seat"
PERSON = {"kind": "person", "joined": True, "connected": True, "forfeited": False}
HEADERS = {
    *("cache-control", "content-disposition", "content-length", "content-type"),
    *("content-encoding", "vary", "x-content-type-options"),
}


def standing(replay, seat, why_not):
    legal = () if seat is None else replay.legal(seat)
    return {
        "game": replay.game.name,
        "players": list(replay.players),
        "names": list(replay.players),
        "seat": seat,
        "revision": len(replay.steps) - 1,
        "to_act": list(replay.to_act),
        "view": to_data(replay.state),
        **choices_data(replay, seat),
        "legal": [{"action": to_data(action), "label": replay.label(action)} for action in legal],
        "can_take_back": why_not is None,
        "why_not_take_back": why_not,
        "why_not_undo": NO_SEAT if seat is None else "this match was not made with undo",
        "seats": [{**PERSON, "deadline": None, "timeouts": 0}] * len(replay.players),
        **dict.fromkeys(["undo", "turn_seconds", "deadline", "rematch"]),
        "result": to_data(replay.result),
        **progress_data(replay, replay.viewer),
        "commitment": None,  # The seed was chosen.
    }


def steps_with_views(replay, viewer):
    """What is only remembered or glimpsed is in the log, and yet not in the view."""
    view = replay.initial_state
    for step in replay.steps:
        events = redact(step.events, viewer, Purpose.VIEW)
        views = [to_data(view := reduce(view, event)) for event in events]
        views = views or ([] if step.index else [to_data(view)])
        yield {**to_data(step), "narration": replay.narrate(step, viewer), "views": views}


@pytest.mark.parametrize("game", [*turnfold.list_games(), Auction, Bazaar])
def test_a_viewer_is_sent_only_what_their_own_save_holds(game, http, store, stack, monkeypatch):
    monkeypatch.setattr(lobby, "new", partial(turnfold.new, seed=SEED))
    players = 3 if game in ("ill-tempered-squirrel", Auction) else 2
    match, dice = turnfold.new(game, players, seed=SEED), random.Random(5)
    table = Table(http, match.game.name, players)
    viewers = {None: SPECTATOR, **{seat: seat for seat in range(players)}}
    sockets, pushes, looks, sent = {}, defaultdict(list), defaultdict(list), defaultdict(list)

    def recorded(seat, answer):
        assert set(answer.headers) <= HEADERS
        sent[seat] += [answer.content, str(answer.headers.raw).encode()]
        return answer

    def hear():
        for seat, socket in sockets.items():
            pushes[seat].append(socket.receive_text())

    for seat in viewers:
        sockets[seat] = stack.enter_context(http.websocket_connect(f"{table.path}/live"))
        sockets[seat].send_text(table.greeting(seat, views=True))
    hear()
    until(lambda: len(store.connected(table.id)) == players)
    while match.to_act and match.revision < size(34, full=math.inf):
        actor, at = match.to_act[-1], match.revision
        for seat in viewers if at % 16 == 0 or at < 3 else [actor]:
            looks[seat].append((at, recorded(seat, table.get(seat)).json()))
        if at % 16 == 1:
            for seat, viewer in viewers.items():
                assert recorded(seat, table.get(seat, "/log", seat="all")).status_code == 403
                change = recorded(seat, table.get(seat, "/log", since=at - 1, views=1)).json()
                assert change["steps"][-1] == json.loads(pushes[seat][-1])["steps"][0]
                if at % 64 == 1:
                    save = recorded(seat, table.get(seat, "/save")).content
                    assert save == turnfold.dumps(match, seat=viewer)
            refusal = recorded(actor, table.post(actor, "/actions", action={"type": "cheat"}))
            assert refusal.json()["code"] == "malformed_action"
        action = match.play(actor, dice.choice(match.legal(actor))).action
        answer = recorded(actor, table.post(actor, "/actions", action=to_data(action)))
        assert answer.json() == {"revision": at + 1}
        hear()

    for seat, viewer in viewers.items():
        replay = turnfold.loads(turnfold.dumps(match, seat=viewer), game=game)
        assert replay.steps != match.steps  # So there were secrets to keep.
        for at, step in enumerate(steps_with_views(replay, viewer)):
            assert json.loads(pushes[seat][at]) == {"revision": at, "keep": at, "steps": [step]}
        for at, look in looks[seat]:
            why_not = NO_SEAT if seat is None else match.at(at).why_not_take_back(seat)
            assert look == standing(replay.at(at), seat, why_not)
        everything = b"".join(sent[seat]) + "".join(pushes[seat]).encode()
        assert not any(secret.encode() in everything for secret in [SEED, *table.tokens])

    for socket in sockets.values():
        socket.close()
    while match.to_act:
        actor = match.to_act[-1]
        store.play(table.id, actor, match.play(actor, dice.choice(match.legal(actor))).action)
    assert SEED.encode() in table.get(None, "/save").content


def test_the_others_card_changes_no_byte_before_the_showdown(http, monkeypatch):
    def all_that_seat_0_gets(deck):
        monkeypatch.setattr(
            lobby, "new", partial(turnfold.new, seed=deck, outcomes={"deck": [*deck]})
        )
        table = Table(http)
        table.play(0, {"type": "bet"})
        answers = [table.get(0, route, views=1) for route in ("", "/log", "/save")]
        answers += [table.post(0, "/actions", action={"type": "bet"}), table.post(0, "/take-back")]
        return [answer.content for answer in answers]

    assert all_that_seat_0_gets("QJK") == all_that_seat_0_gets("QKJ") != all_that_seat_0_gets("JKQ")


def test_a_finished_match_that_the_host_undoes_keeps_its_secrets_again(http, store):
    def all_that_is_sent():
        asks = [("", {}), ("/log", {"views": 1}), ("/log", {"seat": "all"}), ("/save", {})]
        return [table.get(seat, to, **query).content for seat in (0, None) for to, query in asks]

    table = Table(http)
    table.play(0, {"type": "bet"})
    before = all_that_is_sent()
    table.play(1, {"type": "bet"})
    assert store.get(table.id).seed.encode() in table.get(None, "/save").content
    store.undo(table.id)
    assert all_that_is_sent() == [each.replace(b'"revision":1', b'"revision":3') for each in before]
    assert table.get(0, "/log", since=2).json() == {"revision": 3, "keep": 2, "steps": []}
