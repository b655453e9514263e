def change(id, act):
    match = fetch(id)
    revision, count = match.revision, len(match.steps)
    act(match)
    with db:
        update = "UPDATE matches SET revision = ? WHERE id = ? AND revision = ?"
        if not db.execute(update, (match.revision, id, revision)).rowcount:
            raise turnfold.Conflict("another worker got there first")
        write_steps(id, match, keep=min(count, len(match.steps)))
    return match


create("friday", "kuhn-poker", ["Ann", "Bo"])
change("friday", lambda match: match.play(0, {"type": "bet"}, revision=0))
change("friday", lambda match: match.take_back(0))
assert (fetch("friday").revision, len(fetch("friday").steps)) == (2, 1)
