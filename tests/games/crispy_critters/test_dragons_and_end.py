"""The rulebook's Dragon Attack and Game End."""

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
from turnfold import Result
from turnfold.games.crispy_critters import events as e
from turnfold.games.crispy_critters import words
from turnfold.games.crispy_critters.actions import Play, Reveal
from turnfold.games.crispy_critters.cards import Dragon


def attack(*parties, dragon=DRAGON):
    """Seat 0 adds a Barbearian to the first of these Parties, and then draws the Dragon."""
    hands = [[BEAR, BARD, BARD]] * len(parties)
    return table(hands, parties, [dragon, *PLENTY]).when(0, Play(BEAR, 1))


def eaten(game):
    return [event.critter for event in game.events if isinstance(event, e.CrittersEaten)]


def test_with_no_critters_in_any_party_the_dragon_wanders_off_into_the_mouth():
    hunts_barbearians = Dragon("dragon-4")
    game = table([[BEAR], [HARE]], deck=[hunts_barbearians, DRAGON, *PLENTY])
    game.when(0, Play(BEAR, 1)).then(e.DragonLeft(False, DRAGON))
    assert game.state.mouth == [BEAR, hunts_barbearians, DRAGON]


def test_a_dragon_eats_all_of_its_leftmost_type_from_all_parties_and_nothing_else():
    game = attack([BARD, BARD], [DILLO, BARD], [MONK])
    assert [party(game, seat) for seat in range(3)] == [[BEAR], [DILLO], [MONK]]
    assert game.state.mouth == [BARD, BARD, BARD, DRAGON]


def test_example_with_no_bardgers_about_the_dragon_eats_all_the_armourdillos():
    game = attack([DILLO, DILLO], [MONK])
    assert (game.state.mouth, party(game, 1)) == ([DILLO, DILLO, DRAGON], [MONK])


def test_a_dragon_checks_its_row_to_the_end():
    assert eaten(attack([], [MONK])) == [MONK]


def test_a_dragon_that_finds_none_of_its_row_eats_nothing():
    assert attack([], [HARE, PANDA]).state.mouth == [DRAGON]


def test_a_dragon_eats_from_no_hand_and_no_treasure():
    game = attack([BARD, HARE], [])
    assert (game.state.treasure, hand(game, 1), eaten(game)) == ([1, 0], [BEAR, BARD, BARD], [])


def test_drawing_the_last_card_ends_the_game_at_once():
    game = table([[BEAR] * 3, [BEAR] * 3], deck=[HARE, HARE])
    assert game.when(0, Play(BEAR, 1)).result is None
    assert game.when(1, Play(BEAR, 3)).then(e.DeckEmptied(1)).to_act == ()


def test_a_last_dragon_attacks_as_normal_before_the_hands_come_down():
    game = table([[BEAR], [BARD]], [[], [DILLO]], [DRAGON]).when(0, Play(BEAR, 1))
    game.then(e.CrittersEaten((0, 1), DILLO), e.DragonLeft, e.HandEmptied(1, (BARD,)))


def test_all_hands_join_their_parties_without_their_actions():
    game = table([[BEAR], [DILLO, MONK, MONK]], deck=[HARE]).when(0, Play(BEAR, 1))
    game.then(e.HandEmptied(0, (HARE,)), e.HandEmptied(1, (DILLO, MONK, MONK)), e.CaveFlipped)
    game.then_no(e.Asked, e.CritterRevealed)
    assert hand(game, 0) == hand(game, 1) == []


def test_the_greedy_dragon_is_in_the_cave_of_whoever_drew_last():
    game = table([[BARD], [BEAR]], deck=[HARE]).where(turn=1).when(1, Play(BEAR, 1))
    flips = [(event.seat, event.cave) for event in game.events if isinstance(event, e.CaveFlipped)]
    assert flips == [(1, "cave-2")]


def test_the_greedy_dragon_eats_three_types_from_all_players_and_the_rest_escape_as_treasure():
    game = table([[BEAR], [BARD, MONK, DILLO]], [[BARD], [PANDA, MONK]], [HARE], treasure=[5, 1])
    assert eaten(game.when(0, Play(BEAR, 1))) == [BARD, PANDA, HARE]
    assert (game.state.treasure, game.state.parties) == ([6, 4], [[], []])


def test_ruling_8_the_greedy_dragon_passes_over_types_that_nobody_holds():
    game = table([[BEAR], [DILLO, MONK]], deck=[PANDA]).when(0, Play(BEAR, 1))
    assert eaten(game) == [PANDA, BEAR, MONK]


def test_the_greedy_dragon_stops_when_none_remain():
    assert eaten(table([[BEAR], [BEAR]], deck=[MONK]).when(0, Play(BEAR, 1))) == [BEAR, MONK]


def finish(*treasure):
    game = table([[BEAR]] * len(treasure), deck=[BEAR], treasure=list(treasure))
    return game.when(0, Play(BEAR, 1)).result


def test_the_most_treasure_wins():
    assert finish(7, 9, 8) == Result((7, 9, 8), (1,))


def test_ruling_10_a_tie_goes_to_the_tied_player_last_in_turn_order():
    assert finish(9, 2, 9, 8).winners == (2,)


@pytest.mark.parametrize(("treasure", "is_tie"), [([9, 9], True), ([8, 9], False)])
def test_the_last_table_says_how_a_tie_was_broken(treasure, is_tie):
    game = table([[BEAR]] * 2, deck=[BEAR], treasure=treasure).when(0, Play(BEAR, 1))
    lines = list(words.draw(game.state, 0, ["Ann", "Bo"]))
    assert ("who tie" in lines[-1]) is is_tie


def test_ruling_7_a_last_critter_revealed_joins_the_party_and_no_treasure_step_follows():
    game = table([[DILLO], [BEAR]], [[BARD, MONK], []], [HARE, PANDA])
    game.when(0, Play(DILLO, 1)).when(0, Reveal()).then_no(e.CardDrawn)
    assert game.events[1:3] == (e.RevealedRecruited(0, (HARE, PANDA)), e.DeckEmptied(0))


def test_ruling_7_a_last_dragon_eats_what_was_revealed_and_attacks():
    game = table([[DILLO], [BEAR]], [[HARE, BEAR, PANDA], []], [MONK, DRAGON])
    game.when(0, Play(DILLO, 1)).when(0, Reveal())
    assert game.state.mouth[:3] == [MONK, DILLO, DRAGON]
    assert game.events[3:5] == (e.DragonLeft(True, DRAGON), e.DeckEmptied(0))


def test_ruling_7_a_last_critter_drawn_goes_to_the_hand():
    game = table([[BEAR], [BEAR]], deck=[MONK]).when(0, Play(BEAR, 1))
    game.then(e.CardDrawn(0, MONK), e.DeckEmptied(0), e.HandEmptied(0, (MONK,)))
