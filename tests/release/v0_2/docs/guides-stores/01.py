import turnfold

with turnfold.open_store("sqlite:///matches.db") as store:
    id = store.add(turnfold.new("crispy-critters", ["Ann", "Bo"]))

    match = store.get(id)
    seat = match.to_act[0]
    store.play(id, seat, match.legal(seat)[0], revision=match.revision, key="first move")

store = turnfold.open_store("sqlite:///matches.db")
assert store.get(id).revision == 1
