import pytest

import turnfold
from turnfold import HOST, SPECTATOR
from turnfold.examples.tic_tac_toe import Mark, TicTacToe


def marked(*cells):
    match = turnfold.new(TicTacToe, 2)
    for cell in cells:
        match.play(match.to_act[0], Mark(cell))
    return match


def test_everyone_sees_the_whole_truth():
    match = marked(4, 0, 8)
    assert all(match.view(viewer) == match.state for viewer in (0, 1, SPECTATOR, HOST))
    assert match.observe(1).sample(0).state == match.state


def test_any_mark_can_be_taken_back_but_the_last():
    assert marked(0, 3, 1, 4).can_take_back(1)
    assert not marked(0, 3, 1, 4, 2).can_take_back(0)


def test_a_line_wins_and_a_full_board_is_shared():
    assert marked(0, 3, 1, 4, 2).result.winners == (0,)
    assert marked(0, 1, 2, 4, 3, 5, 7, 6, 8).result.winners == (0, 1)


def test_a_refusal_names_the_rule():
    with pytest.raises(turnfold.IllegalAction, match="that cell is taken"):
        marked(4, 4)


def test_the_board_is_drawn():
    match = marked(4, 0)
    assert match.game.draw(match.view(0), 0, match.players) == ["O 1 2", "3 X 5", "6 7 8"]
