import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import turnfold
from tests.bots.playing import SHIPPED
from tests.bots.toys import Endless, Pick, Picking
from tests.examples.catalog import BIG_EXAMPLES, EXAMPLES
from tests.rl.episodes import turns
from tests.sizes import size
from turnfold import rl
from turnfold.examples.auction import Auction

GAMES = [*SHIPPED.items(), *((game, max(game.players)) for game in EXAMPLES)]
every_game = pytest.mark.parametrize(
    ("game", "players"), GAMES, ids=lambda value: getattr(value, "name", None)
)


def rewards(env, numbers):
    env.reset()
    for number in numbers:
        env.step(env.action_names.index(f"pick number={number}"))
    return list(env.rewards.values())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "players"),
    [*GAMES, *((it, max(it.players)) for it in BIG_EXAMPLES)],
    ids=lambda value: getattr(value, "name", None),
)
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo.test")  # Advice, such as on dicts.
def test_it_passes_pettingzoos_own_tests(game, players):
    api_test(rl.env(game, players), num_cycles=size(30, full=200))
    seed_test(lambda: rl.env(game, players), num_cycles=size(10, full=30))


@every_game
def test_the_mask_is_the_legal_actions_and_a_number_keeps_its_meaning(game, players):
    env, meanings = rl.env(game, players), {}
    for agent, observation in turns(env, 1):
        offered = env.legal(agent)
        assert list(np.flatnonzero(observation["action_mask"])) == sorted(offered)
        assert set(offered.values()) == set(env.match.legal(env.possible_agents.index(agent)))
        for number, action in offered.items():
            assert meanings.setdefault(number, action) == action
            assert env.action_names[number].split()[0] == action.tag


def test_an_episode_is_an_ordinary_match():
    env = rl.env("crispy-critters", 2)
    steps = len(list(turns(env, 7)))
    match = turnfold.loads(turnfold.dumps(env.match))
    turnfold.verify(match)
    assert (match.seed, len(match.steps)) == ("7", steps + 1)
    assert match.result is not None


def test_one_seed_fixes_the_later_episodes_and_none_is_repeated():
    def seeds(seed):
        env = rl.env("kuhn-poker")
        env.reset(seed=seed)
        return [env.match.seed, *(env.reset() or env.match.seed for _ in range(3))]

    assert seeds(5) == seeds(np.int64(5))
    assert len({*seeds(5), *seeds(None), *seeds(None)}) == 12


def test_the_reward_is_the_win_or_the_score():
    assert rewards(rl.env(Picking, 2), [1, 3]) == [-1, 1]
    assert rewards(rl.env(Picking, 2), [3, 3]) == [0.5, 0.5]
    assert rewards(rl.env(Picking, 2, reward="score"), [1, 3]) == [1, 3]


def test_seats_that_act_at_once_take_turns():
    agents = [agent for agent, _ in turns(rl.env(Auction, 4), 1)]
    assert agents == [f"player_{seat}" for seat in range(4)] * 3


def test_an_episode_that_does_not_end_is_truncated():
    env = rl.env(Endless, 2, max_steps=10)
    assert rewards(env, [0] * 10) == [0, 0]
    assert all(env.truncations.values())
    assert not any(env.terminations.values())


def test_whatever_has_an_index_is_a_whole_number():
    two = np.array(2)
    env = rl.env(Endless, two, max_steps=two)
    env.reset(seed=two)
    env.step(two)
    env.step(two)
    assert (env.match.seed, env.match.state.numbers) == ("2", [2, 2])
    assert env.truncations["player_0"] is True


@pytest.mark.parametrize("action", [5, -1, 10**30, None, True, 1.0, "1", [1], Pick(1)])
def test_an_action_outside_the_mask_is_refused_and_changes_nothing(action):
    env = rl.env(Picking, 2)
    env.reset()
    with pytest.raises(turnfold.IllegalAction, match=r"choices: 0, 1, 2, 3, 4\)"):
        env.step(action)
    assert (env.agent_selection, len(env.match.steps)) == ("player_0", 1)


def test_misuse_is_explained():
    for settings in ({"reward": "fun"}, {"render_mode": "3d"}, {"max_steps": 0}, {"players": 5}):
        with pytest.raises(turnfold.SetupError):
            rl.env("kuhn-poker", **settings)
    env = rl.env("kuhn-poker")
    with pytest.raises(turnfold.SetupError, match="call reset"):
        env.step(0)
    list(turns(env, 1))
    with pytest.raises(turnfold.IllegalAction, match="call reset"):
        env.step(0)
    with pytest.raises(turnfold.NotFound, match="no agent 'player_2'"):
        env.observe("player_2")


def test_for_a_human_it_prints_the_table_after_each_move(capsys):
    env = rl.env("kuhn-poker", render_mode="human")
    env.reset(seed=1)
    assert "bet" not in capsys.readouterr().out
    env.step(env.action_names.index("bet"))
    assert "bet" in capsys.readouterr().out


def test_it_renders_what_a_spectator_sees():
    pictures = set()
    env = rl.env("kuhn-poker", render_mode="ansi")
    for seed in range(10):
        env.reset(seed=seed)
        pictures.add(env.render())
    assert len(pictures) == 1
    assert "?" in pictures.pop()
