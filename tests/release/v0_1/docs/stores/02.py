again = store.play(id, seat, match.legal(seat)[0], revision=0, key="first move")
assert again.index == 1 and store.get(id).revision == 1
