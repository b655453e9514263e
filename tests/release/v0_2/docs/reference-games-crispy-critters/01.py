import turnfold

match = turnfold.new("crispy-critters", 2, outcomes={"deck": ["bardger"] * 10})
match.play(0, {"type": "play", "critter": "bardger", "count": 2})
match.play(0, {"type": "name", "critter": "bardger"})
assert turnfold.to_data(match.view(1))["parties"][0] == [{"critter": "bardger", "count": 4}]
