action = turnfold.bots.get("ismcts", seed=1).choose(env.match.observe(1))
numbers = {action: number for number, action in env.legal("player_1").items()}
env.step(numbers[action])
assert all(env.terminations.values())
