"""What turnfold reads from a save or a store, as data. Labels and narration are left out."""

import json
import shutil
from contextlib import suppress

import psycopg

import turnfold
from tests.release.releases import as_json, differences, games_of
from turnfold import SPECTATOR, Conflict, IllegalAction, to_data

# What is under this key is compared only while the game's `version` is the one that was recorded.
SAME_RULES = "under the same rules"
OCCUPANT_FIELDS = ("user", "bot", "invited", "joined", "forfeited", "timeouts")
USERS = ("ann", "bö@example.com", "千代")


def shortened(read):
    """To keep the files small, a recorded view holds only the fields that differ from the state."""
    views = {
        viewer: {name: value for name, value in view.items() if value != read["state"][name]}
        for viewer, view in read["views"].items()
    }
    return {**read, "views": views}


def changes_from(old, new):
    """Where a reading differs from one that was recorded."""
    old = {**old, "views": {viewer: old["state"] | view for viewer, view in old["views"].items()}}
    if old[SAME_RULES]["version"] != new[SAME_RULES]["version"]:
        old = {key: value for key, value in old.items() if key != SAME_RULES}
    return differences(old, as_json(new))


def redo_all(match):
    """Each step that `redo` brings back."""
    steps = []
    with suppress(IllegalAction):
        while True:
            match.redo()
            steps.append(match.steps[-1])
    return steps


def read_match(match):
    """This redoes whatever has been undone."""
    is_whole = match.header.viewer == "host"
    seats = range(len(match.players)) if is_whole else ()
    views = {str(seat): match.view(seat) for seat in seats}
    found = {
        "header": to_data(match.header),
        "metadata": json.dumps(match.header.metadata, sort_keys=True),
        "players": match.players,
        "revision": match.revision,
        "movers": " ".join(str(step.seat) for step in match.steps),
        "to_act": match.to_act,
        "result": to_data(match.result),
        "state": to_data(match.state),
        "views": {seat: to_data(view) for seat, view in views.items()},
    }
    same_rules = {
        "version": match.game.version,
        "commitment": match.commitment,
        "last step": to_data(match.steps[-1]),
        "legal": [f"{len(match.legal(seat))} actions" for seat in seats],
        "can_take_back": [match.can_take_back(seat) for seat in seats],
    }
    if is_whole:
        found["views"]["spectator"] = to_data(match.view(SPECTATOR))
        redone = redo_all(match)
        found["movers to redo"] = [step.seat for step in redone]
        same_rules["steps to redo"] = to_data(redone)
    return {**found, SAME_RULES: same_rules}


def read_study(study):
    """The shape of its lines, and then each one's match, by the line's number."""
    lines = study.lines
    shapes = [
        {
            "parent": line.parent and lines.index(line.parent),
            "start": line.start,
            "sampled": line.sampled,
            "notes": sorted(line.notes.items()),
        }
        for line in lines
    ]
    return as_json(shapes), {str(at): read_match(line.match) for at, line in enumerate(lines)}


def accepted_revisions(store, id, seat):
    accepted = []
    for revision in range(store.get(id).revision + 2):
        copy = store.get(id)
        with suppress(Conflict):
            copy.play(seat, copy.legal(seat)[0], revision=revision)
            accepted.append(revision)
    return accepted


def outline(change):
    return f"revision {change.revision}: keep {change.keep}, add {[s.index for s in change.steps]}"


def bearer(tokens, seat):
    return {"Authorization": f"Bearer {tokens[seat]}"}


def read_stored(store, http, id, tokens):
    match = store.get(id)
    url, revisions = f"/api/matches/{id}", range(match.revision + 1)
    accepted = {str(seat): accepted_revisions(store, id, seat) for seat in match.to_act}
    found = read_match(match)
    found["revisions that play accepts"] = accepted
    found["follow, by since"] = [
        "; ".join(map(outline, store.follow(id, since=since, timeout=0))) for since in revisions
    ]
    found["keep in the log, by since"] = [
        http.get(f"{url}/log", params={"since": since}).json()["keep"] for since in revisions
    ]
    found["seats of the tokens"] = [
        token and http.get(url, headers=bearer(tokens, seat)).json()["seat"]
        for seat, token in enumerate(tokens)
    ]
    latest = store.follow(id, 1, since=max(0, revisions[-1] - 3), timeout=0)
    found[SAME_RULES]["follow, as seat 1"] = [
        [revision, keep, to_data(steps)] for revision, keep, steps in latest
    ]
    return found


def read_listings(store):
    def ids(**filters):
        return [summary.id for summary in store.list(**filters)]

    return {
        "all": [list(summary) for summary in store.list()],
        "active": ids(status="active"),
        "finished": ids(status="finished"),
        "auctions": ids(game="auction"),
        "a later page": ids(after=ids()[2], limit=3),
    }


def read_room(store, id, tokens):
    room = store.room(id)
    summary, request = room.summary, room.undo_request
    return {
        "seats": [
            {
                **{name: getattr(each, name) for name in OCCUPANT_FIELDS},
                "deadline": each.deadline and each.deadline.isoformat(),
                "may ask for an undo": room.why_not_undo(seat) is None,
            }
            for seat, each in enumerate(room.seats)
        ],
        "seats of the tokens": [room.seat_of(token) for token in tokens],
        "turn_seconds": room.turn_seconds,
        "undo_request": request and [request.seat, request.to, request.waiting_for],
        "rematch": room.rematch,
        "summary": [*summary, summary.users, summary.forfeited],
        "result": to_data(summary.result),
        "metadata": json.dumps(dict(summary.metadata), sort_keys=True),
        "times": [summary.created_at.isoformat(), summary.updated_at.isoformat()],
    }


def read_rooms(store, rooms):
    """Nothing here depends on today's date, since every deadline has passed."""

    def by_user(filter):
        return {user: [each.id for each in store.list(**{filter: user})] for user in USERS}

    found = {name: read_room(store, room["id"], room["tokens"]) for name, room in rooms.items()}
    found["listings"] = {
        "user": by_user("user"),
        "waiting_for": by_user("waiting_for"),
        "overdue": store.overdue(),
        "waiting_for_bots": store.waiting_for_bots(),
    }
    found["feed"] = {
        str(it.position): [it.id, it.revision, it.to_act, to_data(it.result), it.at.isoformat()]
        for it in store.changes()
    }
    return as_json(found)


def uninstalled_games(release):
    return [game for name, game in games_of(release).items() if name != "kuhn-poker"]


def load_save(release, path, load=turnfold.load):
    """A save's name starts with that of its game."""
    games = {game.name: game for game in uninstalled_games(release)}
    return load(path, game=games.get(path.name.partition(".")[0]))


def copy_of_sqlite(release, folder, kind="stores"):
    return f"sqlite:///{shutil.copyfile(release / kind / 'sqlite.db', folder / f'{kind}.db')}"


def copy_of_postgresql(release, cluster, kind="stores"):
    url = cluster.new_url()
    with psycopg.connect(url) as connection:
        connection.execute((release / kind / "postgresql.sql").read_bytes())
    return url
