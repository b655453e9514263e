held = list(match.log(1))


def listener(revision, keep, steps):
    held[keep:] = steps


unsubscribe = match.subscribe(listener, 1)
match.play(0, {"type": "bet"})
match.undo()
match.play(0, {"type": "pass"})
assert held == list(match.log(1))
unsubscribe()
