from turnfold.examples.holdem import Holdem, RaiseTo

env = rl.env(Holdem, reward="score")
env.reset(seed=1)
for name in "raise_to amount=...", "digit 0", "digit 0", "digit 3", "digit 7":
    env.step(env.action_names.index(name))  # The range was 200 to 10,000.

seen = dict(zip(env.observation_names, env.observe("player_0")["observation"]))
assert seen["(form).raise_to.amount least"] == 370
assert seen["(form).raise_to.amount most"] == 379

env.step(env.action_names.index("digit 5"))
assert env.match.steps[-1].action == RaiseTo(375)
