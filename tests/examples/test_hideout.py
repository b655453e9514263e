import pytest

import turnfold
from turnfold import SPECTATOR, Hidden
from turnfold.examples.hideout import ROOMS, Hideout, Search, Sneak, Sneaked, TurnPassed


def after(*actions):
    match = turnfold.new(Hideout, 4, seed=0, outcomes={"room": [1, 2]})
    for action in actions:
        match.play(match.to_act[0], action)
    return match


def test_partners_share_their_secret():
    match = after(Sneak(5))
    assert match.view(0).hideouts == match.view(2).hideouts == [5, Hidden()]
    assert match.view(1).hideouts == match.view(3).hideouts == [Hidden(), 2]


def test_the_partner_gets_the_private_event_but_not_the_action():
    step = after(Sneak(5)).log(2)[1]
    assert (step.action, step.events) == (None, (Sneaked((0, 2), 5), TurnPassed()))


@pytest.mark.parametrize("outsider", [1, 3, SPECTATOR])
def test_a_private_event_leaves_no_trace(outsider):
    one, other = after(Sneak(4)), after(Sneak(5))
    assert one.log(outsider)[1].events == (TurnPassed(),)
    assert one.narrate(1, outsider) == ["Turn passed."]
    assert turnfold.dumps(one, seat=outsider) == turnfold.dumps(other, seat=outsider)


def test_the_game_forbids_a_take_back_that_would_be_a_signal():
    with pytest.raises(turnfold.IllegalAction, match="the game does not allow it"):
        after(Sneak(5)).take_back(0)


def test_a_search_that_finds_nothing_has_still_taught_something():
    with pytest.raises(turnfold.IllegalAction, match="had not seen"):
        after(Search(5)).take_back(0)


def test_a_sample_guesses_only_the_other_teams_room():
    observation = after(Sneak(5)).observe(2)
    hideouts = {tuple(observation.sample(seed).state.hideouts) for seed in range(40)}
    assert hideouts == {(5, room) for room in ROOMS}


def test_a_team_wins_together():
    assert after(Sneak(5), Search(1), Search(3), Search(5)).result.winners == (1, 3)
