position = 0
while records := store.changes(position):
    for record in records:
        position = record.position
assert (record.id, record.result.reason) == (id, "Bo resigned")
