"""Night: Spots, cards and the First Player token."""

from tests.games.twisted_cryptids.wilds import (
    CARD,
    CHASM,
    LAKE,
    PARK,
    RIDGE,
    RIVER,
    SWAMP,
    laid,
    offered,
    run,
)
from turnfold import Hand, Pile
from turnfold.games.twisted_cryptids import events as e
from turnfold.games.twisted_cryptids.actions import (
    Discard,
    KeepHand,
    LeaveSpots,
    MoveSpot,
    PlaceSpot,
)
from turnfold.games.twisted_cryptids.rules import rounds

LEGEND, BLISTERS, HOWL = (CARD[name] for name in ("local-legend", "blisters", "distant-howl"))


def night(spots, **fields):
    """After an Encounter at Pinehill Park. A Spot whose Site is None is on its Stack."""
    return run(laid({}, spots, **{"encounter": PARK, **fields}), rounds.night())


def test_a_spot_on_its_stack_must_be_placed_but_not_at_the_encounter():
    game = night([[None, LAKE], [], []])
    assert game.legal(0) == tuple(PlaceSpot(0, site) for site in (CHASM, RIVER, RIDGE, SWAMP))


def test_a_player_who_placed_a_spot_moves_none():
    game = night([[None, LAKE], []]).when(0, PlaceSpot(0, RIVER))
    assert game.legal(0) == (KeepHand(), Discard("local-legend"))


def test_every_spot_on_a_stack_is_placed():
    game = night([[None, LAKE, None], []]).when(0, PlaceSpot(2, RIVER))
    assert game.legal(0) == (PlaceSpot(0, CHASM), PlaceSpot(0, RIDGE))


def test_a_spot_with_one_legal_site_is_placed_unasked():
    game = night([[None, CHASM, RIVER], *[[RIDGE, LAKE]] * 3])
    game.then(e.SpotPlaced(0, 0, None, SWAMP))


def test_a_spot_with_no_legal_site_waits_for_the_next_night():
    game = night([[None, CHASM, RIVER], *[[RIDGE, LAKE, SWAMP]] * 3])
    assert game.legal(0)[0] == KeepHand()
    assert game.state.spots_on_stacks(0) == [0]
    run(game.where(encounter=RIDGE), rounds.night()).then(e.SpotPlaced(0, 0, None, PARK))


def test_a_player_with_no_spot_on_a_stack_may_move_one_even_to_the_encounter():
    game = night([[CHASM, RIVER], []])
    moves = [MoveSpot(spot, site) for spot in (0, 1) for site in (PARK, RIDGE, LAKE)]
    assert game.legal(0) == (LeaveSpots(), *moves)
    assert game.when(0, MoveSpot(1, PARK)).state.spots[0] == [CHASM, PARK, None]
    assert game.legal(0)[0] == KeepHand()


def test_the_limit_of_three_spots_on_a_site_holds_all_game():
    assert offered(night([[CHASM], *[[LAKE]] * 3])) == [PARK, RIVER, RIDGE, SWAMP]


def test_a_player_discards_any_cards_face_up_and_draws_to_five():
    hands = [Hand([LEGEND, LEGEND, BLISTERS]), Hand([LEGEND])]
    game = night([[], []], hands=hands, deck=Pile([HOWL] * 9))
    game.when(0, Discard("blisters")).when(0, Discard("local-legend")).when(0, KeepHand())
    assert game.state.hands[0] == Hand([LEGEND, *[HOWL] * 4])
    assert game.state.discards == [BLISTERS, LEGEND]


def test_a_player_with_no_card_left_draws_unasked():
    game = night([[], []], deck=Pile([HOWL] * 9)).when(0, Discard("local-legend"))
    game.then(e.CardsDrawn(0, (HOWL,) * 5))


def test_an_empty_deck_is_refilled_from_the_shuffled_discards():
    discards = [BLISTERS, LEGEND, HOWL, HOWL]
    outcomes = {"actions": [["blisters"], ["distant-howl", "blisters", "distant-howl"]]}
    game = night([[], []], deck=Pile([LEGEND]), discards=discards, outcomes=outcomes)
    game.when(0, KeepHand()).then(
        e.CardsDrawn(0, (LEGEND,)), e.DeckShuffled, e.CardsDrawn(0, (HOWL, BLISTERS, HOWL))
    )
    assert (list(game.state.deck), game.state.discards) == ([LEGEND], [])


def test_in_round_5_the_hand_is_discarded_and_nothing_is_drawn():
    game = night([[], []], round=5).then_no(e.CardsDrawn)
    assert (any(game.state.hands), game.state.discards) == (False, [LEGEND, LEGEND])


def test_each_player_finishes_their_night_in_player_order_and_then_the_token_moves_left():
    game = night([[CHASM]] * 3, first=2)
    for seat in (2, 0, 1):
        assert (game.to_act, game.state.first) == ((seat,), 2)
        game.when(seat, LeaveSpots()).when(seat, KeepHand())
    assert game.state.first == 0
