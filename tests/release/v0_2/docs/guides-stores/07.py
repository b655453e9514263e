assert [summary.id for summary in store.list(waiting_for="ann")] == [duel]

after = None
while page := store.list(game="crispy-critters", status="finished", after=after, limit=50):
    for summary in page:
        turnfold.save(store.get(summary.id), f"{summary.id}.turnfold")
        store.delete(summary.id)
    after = page[-1].id
store.close()
