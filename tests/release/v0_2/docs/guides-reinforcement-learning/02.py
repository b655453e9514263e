env = rl.env("kuhn-poker", reward="score")
env.reset(seed=1)
env.step(env.action_names.index("bet"))

numbers = env.observe("player_1")["observation"]
seen = {name for name, number in zip(env.observation_names, numbers) if number}
assert seen >= {"my seat is 1", "cards.0 is ?", "moves.0 is bet"}
