import numpy as np
import pytest

from tests.bots.playing import SHIPPED, digest, outputs_by_hash_seed, played
from tests.bots.toys import Pick, Picking
from tests.rl.episodes import observed
from turnfold import Rng, rl
from turnfold.rl.features import features


def test_an_observation_says_what_the_seat_sees():
    env = rl.env("kuhn-poker")
    env.reset(seed=1)
    env.step(env.action_names.index("bet"))
    card = env.match.state.cards[1].value
    assert observed(env, "player_1") == {
        "my seat is 1": 1,
        "cards length": 2,
        "cards count of ?": 1,
        f"cards count of {card}": 1,
        "cards.0 is ?": 1,
        f"cards.1 is {card}": 1,
        "moves length": 1,
        "moves.0 is bet": 1,
    }


@pytest.mark.parametrize("game", ["kuhn-poker", "crispy-critters"])
def test_matches_that_look_the_same_to_a_seat_give_the_same_observation(game):
    env, states, observations = rl.env(game, 2), {}, {}
    for seed in range(150):
        env.reset(seed=seed)
        view = repr(env.match.view(0))
        states.setdefault(view, set()).add(repr(env.match.state))
        seen = b"".join(array.tobytes() for array in env.observe("player_0").values())
        assert observations.setdefault(view, seen) == seen
    assert max(map(len, states.values())) > 1
    assert len(set(observations.values())) == len(observations)


def test_each_step_of_a_match_looks_different():
    env, match = rl.env("crispy-critters", 2), played("crispy-critters", 2)
    numbers = {tuple(env._columns.numbers(features(view), 0)) for _, view in match.history(0)}
    assert len(numbers) == len(match.steps)


def test_a_card_that_is_seen_only_while_choosing_has_a_column_named_by_its_id():
    env = rl.env("ill-tempered-squirrel", 3)
    match = played("ill-tempered-squirrel", 3)
    held = {state.held.id for _, state in match.history() if state.held}
    listed = {f"held is {card}" for card in held} & set(env.observation_names)
    assert len(listed) > 0.8 * len(held)


class Trapdoor(Picking):
    """Picking 0 ten times, which chance does not, opens forty actions and an eleventh step."""

    def to_act(self, picks):
        return [0] if len(picks.numbers) < 10 + (picks.numbers[:10] == [0] * 10) else []

    def legal(self, picks, seat):
        return map(Pick, [0, *range(100, 140)] if len(picks.numbers) == 10 else range(5))

    def result(self, picks):
        return super().result(type(picks)(picks.numbers[-1:]))


def at_the_trapdoor(**settings):
    env = rl.env(Trapdoor, 1, **settings)
    env.reset()
    for _ in range(10):
        env.step(0)
    return env


def test_actions_that_the_sampled_matches_missed_can_all_be_reached():
    env, reached = at_the_trapdoor(), []
    next_page = env.action_names.index("next page")
    for _ in range(4):
        offered = env.legal("player_0")
        assert (offered.pop(0), offered.pop(next_page)) == (Pick(0), None)
        reached += [action.number for action in offered.values()]
        env.step(next_page)
    assert reached == [*range(100, 140), *range(100, 116)]
    env.step(env.action_names.index("spare 1"))
    assert env.match.steps[-1].action == Pick(117)
    assert any(name.startswith("spare") for name in observed(env, "player_0"))


def test_turning_pages_for_ever_truncates_the_episode():
    env = at_the_trapdoor(max_steps=20)
    for _ in range(20):
        env.step(env.action_names.index("next page"))
    assert env.truncations == {"player_0": True}


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        ("kuhn-poker", "2f81bbf835eae7af"),
        ("crispy-critters", "ab21b0a51420be06"),
        ("ill-tempered-squirrel", "b49c94c6867f813e"),
        ("twisted-cryptids", "b48a07f95772aa85"),
    ],
)
def test_a_model_that_was_trained_on_the_first_release_sees_the_same(game, expected):
    assert digest(names_and_an_episode(game)) == expected


def names_and_an_episode(game):
    env, rng = rl.env(game, SHIPPED[game]), Rng("test")
    env.reset(seed=1)
    seen = [env.action_names, env.observation_names]
    while env.match.to_act:
        for array in env.observe(rng.choice(env.agents)).values():
            seen.append([(int(at), float(array[at])) for at in np.flatnonzero(array)])
        env.step(rng.choice(sorted(env.legal(env.agent_selection))))
    return seen


def test_the_layout_is_the_same_in_another_process():
    program = (
        "from turnfold import rl; from turnfold.examples.knockout import Knockout\n"
        "env = rl.env(Knockout, 3); print(env.action_names, env.observation_names)"
    )
    assert len(outputs_by_hash_seed(program)) == 1
