"""The rulebook's How to Play."""

from tests.games.crispy_critters.tables import (
    BARD,
    BEAR,
    DILLO,
    DRAGON,
    HARE,
    MONK,
    PANDA,
    PLENTY,
    hand,
    party,
    table,
)
from turnfold.games.crispy_critters import events as e
from turnfold.games.crispy_critters.actions import Charm, Name, Play, Stop, Take
from turnfold.games.crispy_critters.table import Stack


def test_a_turn_is_play_then_treasure_then_filling_the_hand():
    game = table([[BEAR] * 3, [HARE]], [[BARD, MONK], []]).when(0, Play(BEAR, 1))
    game.then(e.CrittersPlayed, e.TreasureGained, e.CardDrawn)


def test_play_passes_to_the_left():
    game = table([[BEAR] * 3] * 3)
    for seat in 0, 1, 2, 0:
        assert game.to_act == (seat,)
        game.refuses((seat + 1) % 3, Play(BEAR, 1)).when(seat, Play(BEAR, 1))


def test_any_number_of_one_type_may_be_played_from_the_hand():
    game = table([[BARD, BARD, MONK], [HARE]])
    assert game.legal(0) == (Play(BARD, 1), Play(BARD, 2), Play(MONK, 1))


def test_ruling_1_a_turn_plays_at_least_one_card():
    table([[BEAR] * 3, [HARE]]).refuses(0, Play(BEAR, 0)).refuses(0, Stop())


def test_ruling_1_an_action_must_be_done_if_it_can_be():
    game = table([[MONK, BEAR], [HARE, HARE]]).when(0, Play(MONK, 1))
    assert game.legal(0) == (Take(1),)


def test_ruling_1_an_action_with_no_target_is_skipped():
    for critter in MONK, HARE:
        assert table([[critter], [BEAR]]).when(0, Play(critter, 1)).to_act == (1,)


def test_a_type_already_in_the_party_goes_on_its_one_stack():
    game = table([[BEAR] * 3, [HARE]], [[BEAR, BARD], []]).when(0, Play(BEAR, 2))
    assert game.state.parties[0] == [Stack(BEAR, 3), Stack(BARD, 1)]


def test_an_empty_party_starts_a_stack():
    assert party(table([[BEAR], [HARE]]).when(0, Play(BEAR, 1)), 0) == [BEAR]


def test_ruling_2_a_new_type_joins_at_the_end_far_from_the_entrance():
    game = table([[BEAR], [HARE]], [[MONK], []]).when(0, Play(BEAR, 1))
    assert party(game, 0) == [MONK, BEAR]


def test_ruling_2_a_stack_that_empties_closes_its_gap():
    game = table([[HARE], [BEAR]], [[], [BARD, MONK, PANDA]])
    game.when(0, Play(HARE, 1)).when(0, Charm(1, MONK))
    assert game.state.parties[1] == [Stack(BARD, 1), Stack(PANDA, 1)]


def test_ruling_2_critters_gained_by_an_action_trigger_no_action():
    game = table([[HARE], [BEAR]], [[], [DILLO]]).when(0, Play(HARE, 1)).when(0, Charm(1, DILLO))
    assert game.then_no(e.CritterRevealed).to_act == (1,)


def test_there_is_one_action_however_many_cards_are_played():
    game = table([[MONK] * 3, [BEAR] * 3]).when(0, Play(MONK, 3)).when(0, Take(1))
    assert (hand(game, 1), game.to_act) == ([BEAR, BEAR], (1,))


def test_a_player_who_loses_a_card_draws_only_at_the_end_of_their_next_turn():
    game = table([[BARD], [BEAR] * 3]).when(0, Play(BARD, 1)).when(0, Name(BEAR))
    assert hand(game, 1) == [BEAR, BEAR]
    assert hand(game.when(1, Play(BEAR, 1)), 1) == [BEAR, HARE, HARE]


def test_fewer_than_three_types_gain_no_treasure():
    game = table([[BEAR] * 3, [HARE]], [[BARD] * 4, []]).when(0, Play(BEAR, 3))
    assert game.state.treasure == [0, 0]


def test_three_types_flip_the_whole_stack_nearest_the_entrance_and_the_rest_slide_up():
    game = table([[BEAR], [HARE]], [[BARD, BARD, BARD, MONK], []]).when(0, Play(BEAR, 1))
    assert (game.state.treasure, party(game, 0)) == ([3, 0], [MONK, BEAR])


def test_treasure_is_gained_once_a_turn_even_with_more_than_three_types():
    game = table([[BEAR], [HARE]], [[BARD, MONK, DILLO, HARE], []]).when(0, Play(BEAR, 1))
    assert (game.state.treasure, party(game, 0)) == ([1, 0], [MONK, DILLO, HARE, BEAR])


def test_only_the_player_whose_turn_it_is_gains_treasure():
    game = table([[BEAR], [HARE]], [[], [BARD, MONK, DILLO]]).when(0, Play(BEAR, 1))
    assert game.state.treasure == [0, 0]


def test_the_hand_is_filled_to_three_from_the_top_of_the_deck():
    game = table([[BEAR] * 3, [HARE]], deck=[MONK, BARD, *PLENTY]).when(0, Play(BEAR, 2))
    assert (hand(game, 0), list(game.state.deck)) == ([BEAR, BARD, MONK], PLENTY)


def test_no_card_is_drawn_before_the_action_is_done():
    assert hand(table([[BARD] * 3, [HARE]]).when(0, Play(BARD, 3)), 0) == []


def test_a_drawn_dragon_attacks_and_then_the_drawing_goes_on():
    game = table([[BEAR] * 3, [HARE]], [[], [BARD]], [MONK, DRAGON, *PLENTY])
    game.when(0, Play(BEAR, 2)).then(e.CardDrawn(0, MONK), e.CrittersEaten, e.CardDrawn(0, HARE))
    assert hand(game, 0) == [BEAR, MONK, HARE]


def test_another_dragon_makes_another_attack():
    game = table([[BEAR] * 3, [HARE]], [[], [BARD, DILLO]], [DRAGON, DRAGON, *PLENTY])
    game.when(0, Play(BEAR, 1))
    assert game.state.mouth == [BARD, DRAGON, DILLO, DRAGON]
    assert (hand(game, 0), game.to_act) == ([BEAR, BEAR, HARE], (1,))
