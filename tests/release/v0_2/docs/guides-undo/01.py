import turnfold

match = turnfold.new("kuhn-poker", 2, seed=7)
match.play(0, {"type": "bet"})
assert match.can_take_back(0) and not match.can_take_back(1)
match.take_back(0)
assert match.state.moves == []
