duel = store.add(turnfold.new("kuhn-poker", ["Ann", "Bo"]), users=["ann", None], undo=True)
code = store.invite(duel, 1)
seat, token = store.join(duel, code, user="bo")
assert store.room(duel).seat_of(token) == store.room(duel).seat_of(user="bo") == 1
