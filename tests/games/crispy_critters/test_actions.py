"""The rulebook's Critters and their Actions."""

import pytest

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
from turnfold import Hand
from turnfold.games.crispy_critters import CrispyCritters
from turnfold.games.crispy_critters import events as e
from turnfold.games.crispy_critters.actions import Charm, Name, Play, Reveal, Stop, Take
from turnfold.games.crispy_critters.cards import Critter
from turnfold.testing import given


def armourdillo(*top, parties=None):
    return table([[DILLO], [HARE]], parties, [*top, *PLENTY]).when(0, Play(DILLO, 1))


def test_ruling_4_an_armourdillo_reveals_the_first_card_at_once():
    game = armourdillo(BEAR)
    assert (game.state.revealed, game.legal(0)) == ([BEAR], (Reveal(), Stop()))


def test_armourdillo_stopping_adds_the_revealed_critters_to_the_party():
    game = armourdillo(BEAR, BEAR).when(0, Reveal()).when(0, Stop())
    assert (party(game, 0), game.state.revealed, game.to_act) == ([DILLO, BEAR, BEAR], [], (1,))


def test_ruling_4_after_a_third_critter_the_three_join_unasked():
    game = armourdillo(BEAR, BEAR, BEAR).when(0, Reveal()).when(0, Reveal())
    assert (party(game, 0), game.to_act) == ([DILLO, BEAR, BEAR, BEAR], (1,))


def test_ruling_2_critters_join_in_the_order_gained():
    game = armourdillo(PANDA, BEAR, MONK).when(0, Reveal()).when(0, Reveal())
    assert party(game.then(e.TreasureGained(0, 1, DILLO)), 0) == [PANDA, BEAR, MONK]


def test_armourdillo_a_dragon_eats_all_that_was_revealed_and_then_attacks():
    game = armourdillo(BEAR, PANDA, DRAGON).when(0, Reveal()).when(0, Reveal())
    assert (game.state.mouth, party(game, 0)) == ([BEAR, PANDA, DILLO, DRAGON], [])


def test_armourdillo_a_revealed_critter_is_in_no_party_and_does_not_sate_the_dragon():
    game = armourdillo(BARD, DRAGON).when(0, Reveal())
    assert game.state.mouth == [BARD, DILLO, DRAGON]


def test_ruling_4_after_a_dragon_the_turn_goes_on_to_treasure():
    game = armourdillo(DRAGON, parties=[[BARD, BEAR, PANDA], []])
    game.then(e.CrittersEaten((1, 0), BARD), e.TreasureGained(0, 1, BEAR), e.CardDrawn)


@pytest.mark.parametrize(("first", "second"), [(BEAR, PANDA), (PANDA, BEAR)])
def test_barbearians_and_pandadins_raid_together_in_stacks_of_their_own(first, second):
    game = table([[first, second, second], [HARE]]).when(0, Play(first, 1, partners=2))
    assert party(game, 0) == [first, second, second]


def test_ruling_3_any_number_of_partners_or_none_come_in_the_same_action():
    game = table([[BEAR, PANDA, PANDA], [HARE]])
    assert [play.partners for play in game.legal(0) if play.critter is BEAR] == [0, 1, 2]
    assert game.when(0, Play(BEAR, 1)).to_act == (1,)


def test_no_other_critter_brings_a_partner():
    table([[BARD, BEAR, PANDA], [HARE]]).refuses(0, Play(BARD, 1, partners=1))


def bardger(*others):
    return table([[BARD], *others]).when(0, Play(BARD, 1))


def test_bardger_may_name_any_of_the_six_critters():
    assert bardger([HARE, HARE]).legal(0) == tuple(map(Name, Critter))


def test_bardger_gets_one_from_each_player_who_holds_the_named_critter():
    game = bardger([MONK, MONK, MONK], [BEAR, BEAR], [MONK, BEAR]).when(0, Name(MONK))
    assert party(game, 0) == [BARD, MONK, MONK]
    assert [hand(game, seat) for seat in (1, 2, 3)] == [[MONK, MONK], [BEAR, BEAR], [BEAR]]


def test_bardger_does_not_get_the_last_card_of_a_hand():
    assert hand(bardger([MONK]).when(0, Name(MONK)), 1) == [MONK]


def test_bardger_takes_nothing_from_the_players_own_hand():
    game = table([[BARD, MONK, MONK], [HARE]]).when(0, Play(BARD, 1)).when(0, Name(MONK))
    assert party(game, 0) == [BARD]


def test_ruling_5_the_others_answer_in_turn_order_from_the_left():
    game = table([[MONK, MONK], [BARD], [MONK, MONK]]).where(turn=1).when(1, Play(BARD, 1))
    game.when(1, Name(MONK)).then(e.CritterTaken(1, 2, MONK), e.CritterTaken(1, 0, MONK))


def test_ruling_5_a_critter_is_named_even_when_nobody_could_give_one():
    assert len(bardger([MONK]).legal(0)) == 6


def test_chipmonk_chooses_another_player_with_more_than_one_card():
    game = table([[MONK] * 3, [BEAR] * 2, [BEAR], [BEAR] * 3]).when(0, Play(MONK, 1))
    assert game.legal(0) == (Take(1), Take(3))


def test_chipmonk_adds_the_card_that_it_takes_to_the_party():
    game = table([[MONK], [BEAR, BARD, PANDA]], take=[BARD])
    game.when(0, Play(MONK, 1)).when(0, Take(1))
    assert (party(game, 0), hand(game, 1)) == ([MONK, BARD], [BEAR, PANDA])


def test_chipmonk_takes_at_random():
    hands = [Hand([MONK]), Hand([BEAR, BARD, PANDA])]
    games = [given(CrispyCritters, 2, seed=seed).where(hands=hands) for seed in range(20)]
    taken = {game.when(0, Play(MONK, 1)).when(0, Take(1)).events[0].critter for game in games}
    assert taken == {BEAR, BARD, PANDA}


def test_sorcerhare_chooses_any_critter_in_another_players_party():
    game = table([[HARE]] * 3, [[MONK], [BEAR, BARD], [BEAR]]).when(0, Play(HARE, 1))
    assert game.legal(0) == (Charm(1, BEAR), Charm(1, BARD), Charm(2, BEAR))


def test_ruling_6_sorcerhare_takes_one_card_and_not_its_stack():
    game = table([[HARE] * 2] * 2, [[], [BEAR] * 3]).when(0, Play(HARE, 2)).when(0, Charm(1, BEAR))
    assert (party(game, 0), party(game, 1)) == ([HARE, HARE, BEAR], [BEAR, BEAR])


@pytest.mark.parametrize(("critter", "only"), [(MONK, Take(1)), (HARE, Charm(1, BEAR))])
def test_ruling_6_the_player_is_asked_even_with_one_target(critter, only):
    game = table([[critter], [BEAR, BEAR]], [[], [BEAR]]).when(0, Play(critter, 1))
    assert game.legal(0) == (only,)
