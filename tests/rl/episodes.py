"""Playing an environment, and reading what it gives."""

import numpy as np


def turns(env, seed):
    """Play an episode at random, and yield each live agent with its observation."""
    env.reset(seed=seed)
    chance = np.random.default_rng(seed)
    for agent in env.agent_iter():
        observation, _, terminated, truncated, _ = env.last()
        if terminated or truncated:
            env.step(None)
        else:
            yield agent, observation
            env.step(chance.choice(np.flatnonzero(observation["action_mask"])))


def observed(env, agent):
    numbers = env.observe(agent)["observation"]
    return {env.observation_names[at]: numbers[at] for at in np.flatnonzero(numbers)}
