turnfold.save(match, "hand.json")
loaded = turnfold.load("hand.json", game=KuhnPoker)
assert loaded.at(1).view(0).moves == ["bet"]
