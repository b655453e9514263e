match.play(0, {"type": "bet"})
match.play(1, {"type": "bet"})
fork = match.at(1)
match.undo(to=match.last_decision(0))
assert match.state.moves == [] and match.can_redo
assert fork.state.moves == ["bet"]
