import json
import pickle

import pytest

import turnfold
from tests.core.games import Add, Draw, Laid, Lay, Moved, Peek, Peeked, Tile, Tiles
from turnfold import HOST, SPECTATOR, Hand, Hidden, IllegalAction, NotFound, Pile, to_data
from turnfold.core.secrecy.hidden import SecretRead

R1, R2, R3, G1 = map(Tile, ["r1", "r2", "r3", "g1"])


def test_the_setup_is_filtered_like_any_other_step(match):
    assert match.view(0).hands == [Hand([R1]), Hand([Hidden("g")])]
    assert match.view(SPECTATOR).hands == [Hand([Hidden("r")]), Hand([Hidden("g")])]
    assert list(match.view(0).deck) == [Hidden()] * 6
    assert "g1" not in json.dumps(to_data(match.log(0)))
    assert match.view(HOST) == match.state


def test_hidden_cards_with_one_back_are_indistinguishable(match):
    match.play(0, Draw())
    assert to_data(match.view(1).hands[0]) == [{"type": "hidden", "back": "r"}] * 2


def test_a_seat_sees_its_own_actions_and_no_others(match):
    match.play(0, Lay(R1))
    assert [match.log(viewer, 1)[0].action for viewer in (0, 1, SPECTATOR)] == [Lay(R1), None, None]


def test_a_private_event_leaves_no_name_count_or_gap(match):
    match.play(0, Peek())
    assert match.log(1)[1].events == match.log(SPECTATOR)[1].events == (Moved(0),)
    assert match.narrate(1, 1) == ["Moved: Ann."]


def test_a_remembered_card_is_in_the_log_but_not_in_the_view_or_the_narration(match):
    step = match.play(0, Lay(R1))
    assert match.log(0)[1].events[1] == Laid(0, R1, R1)
    assert match.view(0).laid == Pile([Hidden("r")])
    assert match.narrate(step, 0)[1].endswith("face down ?r.")
    assert match.observe(0).sample(1).state.laid == Pile([R1])


def test_a_glimpsed_card_is_narrated_but_stays_out_of_the_view(match):
    step = match.play(0, Peek())
    assert match.log(0)[1].events[1] == Peeked(0, R2)
    assert "r2" in match.narrate(step, 0)[1]
    assert match.view(0).deck.top == Hidden()


def test_nothing_that_leaves_for_a_seat_holds_the_seed(match):
    match.play(0, Add())
    with pytest.raises(IllegalAction) as refusal:
        match.play(1, Add(9))
    observation = match.observe(1)
    texts = [repr(x) for x in (match, match.header, match.position(), observation, refusal.value)]
    blobs = [pickle.dumps(x) for x in (observation, observation.sample(1), refusal.value)]
    blobs += [turnfold.dumps(match, format, seat=1) for format in ("binary", "json")]
    assert b"the-seed" in pickle.dumps(match)
    assert [x for x in blobs + [text.encode() for text in texts] if b"the-seed" in x] == []
    assert [text for text in texts if "r1" in text] == []


@pytest.mark.parametrize("viewer", [None, -1, 2, True, "0", "host"])
def test_a_viewer_who_is_no_seat_is_refused(match, viewer):
    asks = (match.view, match.log, match.history, match.observe, lambda v: match.narrate(0, v))
    for ask in (
        *asks,
        lambda v: match.subscribe(print, v),
        lambda v: turnfold.dumps(match, seat=v),
    ):
        with pytest.raises(NotFound, match="there is no seat"):
            ask(viewer)


def test_a_seats_own_save_is_a_read_only_replay(match):
    match.play(0, Lay(R1))
    replay = turnfold.loads(turnfold.dumps(match, seat=1), game=Tiles)
    assert (replay.state, replay.steps, replay.seed) == (match.view(1), match.log(1), None)
    assert (replay.to_act, replay.legal(1)) == (match.to_act, match.legal(1))
    assert replay.view(SPECTATOR) == match.view(SPECTATOR)
    assert replay.at(0).state == match.at(0).view(1)
    for change in (lambda: replay.play(1, Add()), replay.undo, lambda: replay.end("x")):
        with pytest.raises(IllegalAction, match="read-only"):
            change()
    with pytest.raises(NotFound, match="only what seat 1 saw"):
        replay.view(0)


@pytest.mark.parametrize("read", [bool, int, lambda h: h.name, lambda h: h < 3, lambda h: 1 + h])
def test_reading_a_hidden_card_raises(read):
    with pytest.raises(SecretRead):
        read(Hidden())


@pytest.mark.parametrize(
    ("held", "leaving", "left"),
    [
        ([R1, Hidden("r")], R1, [Hidden("r")]),
        ([R1, Hidden("r"), Hidden("g")], R2, [R1, Hidden("g")]),
        ([Hidden(), Hidden("g")], R2, [Hidden("g")]),
        ([R1, G1, Hidden("r")], Hidden("r"), [G1, Hidden("r")]),
        ([R1, R1, R2], Hidden("r"), [R1, Hidden("r")]),
        ([R1, G1], Hidden("r"), [G1]),
        ([R1, G1], Hidden(), [Hidden()]),
        ([R1, R2, G1], Hidden(), [Hidden(), Hidden("r")]),
    ],
)
def test_a_hand_forgets_just_what_can_no_longer_be_told(held, leaving, left):
    hand = Hand(held)
    hand.remove(leaving)
    assert hand == Hand(left)


@pytest.mark.parametrize("held", [[], [R1], [Hidden("g")]])
def test_a_hand_cannot_give_up_what_it_does_not_hold(held):
    with pytest.raises(ValueError, match="does not hold"):
        Hand(held).remove(R2)


def test_a_hand_has_no_order_to_leak():
    cards = [R2, Hidden("r"), G1, Hidden(), Hidden("g")]
    assert list(Hand(cards)) == list(Hand(reversed(cards)))


def test_a_pile_keeps_what_a_viewer_knew_when_a_card_is_shown_to_others():
    pile = Pile([R1, Hidden(), Hidden("r")])
    pile.show(0, Hidden("r"))
    pile.show(1, Hidden("g"))
    pile.show(2, R3)
    assert list(pile) == [R1, Hidden("g"), R3]
