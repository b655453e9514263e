fork = match.at(1)
fork.play(1, {"type": "pass"})
assert fork.state.moves == ["bet", "fold"]
assert match.state.moves == ["bet", "call"]
