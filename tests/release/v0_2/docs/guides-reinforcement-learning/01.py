import turnfold
from turnfold import rl

env = rl.env("crispy-critters", 2)
env.reset(seed=1)
for agent in env.agent_iter():
    observation, reward, terminated, truncated, info = env.last()
    if terminated or truncated:
        env.step(None)
    else:
        env.step(env.action_space(agent).sample(observation["action_mask"]))

turnfold.save(env.match, "episode.turnfold")
