"""Where seats race for one thing, a move chosen before the table changed is refused."""

import pytest

import turnfold
from tests.core.games import Add, Added, Draw, Tiles
from turnfold import Conflict


def together(**hooks):
    game = type("Racing", (Tiles,), {"__module__": Tiles.__module__, **hooks})
    return turnfold.new(game, 3, options={"together": True})


@pytest.mark.parametrize("hook", [True, lambda self, view: True])
def test_a_late_move_is_a_conflict(hook):
    match = together(moves_compete=hook)
    match.play(1, Draw(), revision=0)
    with pytest.raises(Conflict, match="at revision 1, not 0"):
        match.play(0, Draw(), revision=0)
    match.play(0, Draw(), revision=1)
    assert match.play(2, Draw()).index == 3


def test_moves_may_compete_in_one_phase_only_which_a_spectator_can_tell():
    def moves_compete(self, view):
        assert turnfold.is_hidden(view.deck.top)
        return view.total >= 3

    match = together(moves_compete=moves_compete)
    for seat in range(3):
        match.play(seat, Add(), revision=0)
    match.play(0, Add(), revision=3)
    with pytest.raises(Conflict):
        match.play(1, Add(), revision=3)


@pytest.mark.parametrize(
    "hooks",
    [
        {"moves_compete": lambda self, one, other: True},
        {"moves_compete": ("draw",)},
        {"moves_complete": lambda self, table: True},
    ],
)
def test_an_older_games_helper_of_that_name_or_near_it_is_left_alone(hooks):
    match = together(**hooks)
    assert [match.play(seat, Add(), revision=0).index for seat in range(3)] == [1, 2, 3]


def test_an_optional_action_competes_only_if_it_changes_what_the_seat_sees():
    def optional_actions(self, table, seat):
        return [Add(0), Add(7)]

    def decide(self, table, seat, action, rng):
        if action in optional_actions(self, table, seat):
            return [Added(action.amount)]
        return Tiles.decide(self, table, seat, action, rng)

    match = together(moves_compete=True, optional_actions=optional_actions, decide=decide)
    match.play(1, Add(0), revision=0)
    match.play(2, Add(0), revision=0)
    match.play(0, Draw(), revision=0)
    match.play(2, Add(7), revision=3)
    with pytest.raises(Conflict):
        match.play(1, Draw(), revision=3)
