"""What people really pass: NumPy's numbers, JSON's, and one name for two players."""

import numpy as np
import pytest

import turnfold
from tests.core.games import Add, Tiles
from turnfold.testing import random_play
from turnfold.web import replay_page


def test_a_numpy_whole_number_counts_as_the_int_that_it_equals():
    def played(number):
        match = turnfold.new(Tiles, number(2), seed="s")
        match.play(number(0), Add(), revision=number(0))
        match.take_back(number(0))
        match.play(number(0), match.legal(number(0))[0])
        match.play(number(1), Add())
        position = match.at(number(0)).position()
        seen = [position.play(number(0), Add()), match.view(number(1)), match.narrate(number(1))]
        seen += [match.log(number(1), number(1)), match.observe(number(1)).seat]
        seen += [match.last_decision(number(1)), match.change_since(number(1), number(0))]
        match.undo(to=number(1))
        match.end("time is up", [number(1)], scores=[number(3), number(4)])
        return repr([*seen, match.steps]), turnfold.dumps(match, seat=number(1))

    assert played(np.int64) == played(np.uint8) == played(int)


def test_a_numpy_array_counts_as_a_list(match):
    assert match.end("time is up", scores=np.array([1, 2.5], "f4")).result.scores == (1, 2.5)
    stacked = turnfold.new(Tiles, 2, outcomes={"die": np.array([6, 1])})
    assert stacked.header.outcomes == {"die": [6, 1]}


@pytest.mark.parametrize("seat", [True, np.True_, 0.0, np.array([0]), "0"])
def test_nothing_else_counts_as_a_seat(match, seat):
    with pytest.raises(turnfold.IllegalAction, match="no seat"):
        match.play(seat, Add())
    with pytest.raises(turnfold.NotFound, match="no seat"):
        match.view(seat)


def test_a_revision_may_come_back_from_json_as_a_float(match):
    assert match.play(0, Add(), revision=0.0).index == 1
    with pytest.raises(turnfold.Conflict):
        match.play(1, Add(), revision=1.5)


@pytest.mark.parametrize(
    ("players", "names"),
    [
        (["Bo", "Ann", "ann"], ["Bo", "Ann", "ann"]),
        (["Bo", "Ann", "Ann"], ["Bo", "Ann (seat 1)", "Ann (seat 2)"]),
        (["Zoë", "Zoe\u0308 ", "Bo"], ["Zoë (seat 0)", "Zoe\u0308  (seat 1)", "Bo"]),
        (["A", "A", "A (seat 0)"], ["A (seat 0)", "A (seat 1)", "A (seat 0) (seat 2)"]),
    ],
)
def test_players_keep_their_names_and_are_shown_apart(players, names):
    match = turnfold.loads(turnfold.dumps(turnfold.new("crispy-critters", players)))
    assert [*match.players] == [*match.header.players] == players
    assert [*match.names] == names


@pytest.mark.parametrize("game", ["crispy-critters", "ill-tempered-squirrel", "twisted-cryptids"])
def test_every_label_and_sentence_tells_two_players_of_one_name_apart(game):
    for match in random_play(turnfold.new(game, ["Bo", "Ann", "Ann"], seed=1)):
        legal = match.legal(match.to_act[0]) if match.to_act else ()
        words = " ".join([*map(match.label, legal), *match.narrate(match.steps[-1])])
        assert words.count("Ann") == words.count("Ann (seat ")
    assert '"players":["Bo","Ann (seat 1)","Ann (seat 2)"]' in replay_page(match.at(1), 0)
