def raise_revision(id, revision):
    update = "UPDATE matches SET revision = revision + 1 WHERE id = ? AND revision = ?"
    if not db.execute(update, (id, revision)).rowcount:
        raise turnfold.Conflict("another worker got there first")


def move(id, match, seat, action, revision):
    step = match.propose(seat, action, revision=revision)
    with db:
        raise_revision(id, match.revision)
        db.execute("INSERT INTO steps VALUES (?, ?, ?)", (id, step.index, encode(step)))
        for waiting in match.to_act_after(step):
            db.execute("INSERT INTO outbox VALUES (?, 'Your turn')", (match.players[waiting],))
    match.commit(step)


create("friday", "kuhn-poker", ["Ann", "Bo"])
match = fetch("friday")
move("friday", match, 0, {"type": "bet"}, revision=0)
assert db.execute("SELECT * FROM outbox").fetchall() == [("Bo", "Your turn")]
