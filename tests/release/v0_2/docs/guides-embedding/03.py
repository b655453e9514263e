def take_back(id, match, seat):
    after = match.copy()
    after.take_back(seat)
    with db:
        raise_revision(id, match.revision)
        db.execute("DELETE FROM steps WHERE match = ? AND number >= ?", (id, len(after.steps)))
    match.undo()


take_back("friday", match, 0)
assert (fetch("friday").revision, len(fetch("friday").steps)) == (2, 1)
