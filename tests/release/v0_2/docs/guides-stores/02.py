changes = store.follow(id, seat, timeout=0.1)
store.undo(id)
store.end(id, "Bo resigned", winners=[0])

steps = []
for revision, keep, new in changes:
    steps[keep:] = new
assert steps == store.get(id).log(seat)
