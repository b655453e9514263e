import json
import sqlite3

import turnfold

db = sqlite3.connect("app.db")
db.executescript("""
    CREATE TABLE matches (id TEXT PRIMARY KEY, header TEXT, revision INTEGER);
    CREATE TABLE steps (match TEXT, number INTEGER, step TEXT, PRIMARY KEY (match, number));
    CREATE TABLE outbox (recipient TEXT, message TEXT);
""")


def encode(value):
    return json.dumps(turnfold.to_data(value))


def create(id, game, players):
    match = turnfold.new(game, players)
    with db:
        db.execute("INSERT INTO matches VALUES (?, ?, 0)", (id, encode(match.header)))
        db.execute("INSERT INTO steps VALUES (?, 0, ?)", (id, encode(match.steps[0])))


def fetch(id):
    query = """SELECT header, revision, step FROM matches JOIN steps ON match = id
               WHERE id = ? ORDER BY number"""
    rows = db.execute(query, (id,)).fetchall()
    if not rows:
        raise turnfold.NotFound("there is no such match")
    header, revision, _ = rows[0]
    steps = [json.loads(step) for _, _, step in rows]
    return turnfold.restore(json.loads(header), steps, revision=revision)
