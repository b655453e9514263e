import turnfold

match = turnfold.new(
    "twisted-cryptids",
    ["Ann", "Bo"],
    options={"cryptids": ["bigfoot", "mothman"], "unicorn_frenzy": False},
    outcomes={"traits": ["crafty", "famous", "honest", "twisted"]},
)
assert match.to_act == (0, 1)

step = match.play(1, {"type": "keep_trait", "card": "twisted"})
assert match.narrate(step, 1) == ["Bo keeps Twisted."]
assert match.narrate(step, 0) == ["Bo keeps a Trait."]

match.play(1, {"type": "stack_sighting", "card": "mothman/barn-owl"})
assert turnfold.to_data(match.view(0))["stacks"][1][0] == [{"type": "hidden", "back": "mothman"}]
