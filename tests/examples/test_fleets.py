import pytest

import turnfold
from turnfold import IllegalAction, Result
from turnfold.examples.fleets import Anchor, Fire, Fleets, Ship

SHIPS = [Ship(tuple(it.split())) for it in ("A1 B1 C1 D1", "A2 A3 A4", "F5 F6")]


def anchored(ships=SHIPS):
    match = turnfold.new(Fleets, ["Ann", "Bo"], seed=0)
    for ship in ships:
        match.play(1, Anchor(ship))
        match.play(0, Anchor(ship))
    return match


def fire(match, squares):
    for square in squares.split():
        match.play(match.to_act[0], Fire(square))
    return match


@pytest.mark.parametrize("squares", ["A1 A2 A3", "A2 B3 C4", "A2 A3", "F5 F6 F7"])
def test_a_ship_lies_on_free_squares_in_a_line(squares):
    with pytest.raises(IllegalAction, match="anchor your frigate on 3 free squares in a line"):
        anchored(SHIPS[:1]).play(0, Anchor(Ship(tuple(squares.split()))))


def test_a_square_is_tried_once():
    with pytest.raises(IllegalAction, match="not yet tried"):
        fire(anchored(), "C3 C3 C3")


def test_a_ship_is_shown_only_once_it_is_sunk():
    match = fire(anchored(), "B1 C3 F5 A2 F6")
    assert match.narrate(match.steps[-1]) == [
        "Ann fires at F6, and hits.",
        "Bo loses the sloop at F5-F6.",
    ]
    assert list(match.game.draw(match.view(0), 0, match.names))[1:-1] == [
        "  A B C D E F        A B C D E F",
        "1 # # # # . .      1 . x . . . .",
        "2 x . . . . .      2 . . . . . .",
        "3 # . o . . .      3 . . . . . .",
        "4 # . . . . .      4 . . . . . .",
        "5 . . . . . #      5 . . . . . *",
        "6 . . . . . #      6 . . . . . *",
    ]


def test_the_first_to_sink_a_whole_fleet_wins():
    shots = [square for ship in SHIPS for square in ship.squares for _ in "AB"]
    assert fire(anchored(), " ".join(shots[:-1])).result == Result([9, 8], [0])
