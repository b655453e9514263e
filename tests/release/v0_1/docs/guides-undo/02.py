match.play(0, {"type": "bet"})
showdown = match.play(1, {"type": "bet"})
match.undo()
assert match.result is None
match.redo()
assert match.steps[-1] == showdown
