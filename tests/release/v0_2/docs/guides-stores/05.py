room = store.room(duel)
seat = room.seat_of(user="ann")
store.submit(duel, seat, {"type": "pass"}, occupant=room.seats[seat])
