env.play(turnfold.bots.get("ismcts", seed=1).choose(env.match.observe(1)))
assert all(env.terminations.values())
