import pytest

import turnfold
from turnfold import IllegalAction, Result, is_hidden, to_data
from turnfold.examples.clues import TILES, Clues, Colour, Discard, Lay, Tell, Tile

IN_ORDER = list(dict.fromkeys(TILES))


def dealt(tiles=IN_ORDER):
    """By default, Ann holds amber 1 to 5 and Bo blue 1 to 5."""
    return turnfold.new(Clues, ["Ann", "Bo"], seed=0, outcomes={"bag": to_data(tiles)})


def play(match, *actions):
    for action in actions:
        match.play(match.to_act[0], action)
    return match


def test_a_hand_is_seen_by_all_but_its_holder():
    mine, theirs = ([slot.tile for slot in hand] for hand in dealt().view(0).hands)
    assert all(map(is_hidden, mine)) and theirs == IN_ORDER[5:10]


def test_a_clue_costs_a_token_and_stays_with_its_tile():
    match = play(dealt(), Tell(1, 3))
    assert match.narrate(match.steps[-1]) == ["Ann tells Bo about their 3s: C."]
    play(match, Lay(0), Tell(1, Colour.BLUE))
    assert match.state.tokens == 6
    assert [match.label(action) for action in match.legal(1)[:5]] == [
        "Lay tile A (blue, not 3)",
        "Lay tile B (3, blue)",
        "Lay tile C (blue, not 3)",
        "Lay tile D (blue, not 3)",
        "Lay tile E (not blue)",
    ]
    assert match.observe(1).sample(0).state.hands[1][1].tile == Tile(Colour.BLUE, 3)


@pytest.mark.parametrize(
    ("before", "action", "reason"),
    [
        ([], Discard(0), "no token to win back"),
        ([], Lay(5), "no tile there"),
        ([], Tell(0, 1), "a tile of another player"),
        ([], Tell(1, Colour.PINK), "must match a tile"),
        ([Tell(1, 1), Tell(0, 1)] * 4, Tell(1, 1), "no tokens left"),
    ],
)
def test_a_refusal_gives_the_rule(before, action, reason):
    match = play(dealt(), *before)
    with pytest.raises(IllegalAction, match=reason):
        play(match, action)


def test_a_finished_row_wins_a_token_back():
    match = play(dealt(), *[Lay(0), Tell(0, Colour.AMBER)] * 4)
    assert (match.state.tokens, play(match, Lay(0)).state.tokens) == (4, 5)


def test_the_third_mistake_ends_it_with_no_winner():
    assert play(dealt(), Lay(0), Lay(2), Lay(2), Lay(2)).result == Result([1, 1], [])


def test_all_win_with_every_row_complete():
    ann, bo = IN_ORDER[0:10:2], IN_ORDER[1:10:2]
    match = play(dealt([*ann, *bo, *IN_ORDER[10:]]), *[Lay(0)] * 25)
    assert match.result == Result([25, 25], [0, 1])


def test_everyone_has_one_more_turn_after_the_last_tile_is_drawn():
    match = dealt()
    while match.state.bag:
        play(match, match.legal(0)[-1], Discard(0))
    assert play(match, Lay(0)).to_act == (1,)
    assert play(match, match.legal(1)[-1]).to_act == ()
