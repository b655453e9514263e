store.ask_undo(duel, 0)
assert store.room(duel).undo_request.waiting_for == (1,)
store.answer_undo(duel, 1, True)
assert len(store.get(duel).steps) == 1
