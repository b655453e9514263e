"""The matches that a release is asked to write, for `freeze`."""

import io
import re
import subprocess

from starlette.testclient import TestClient

import turnfold
from tests.examples.catalog import BIG_EXAMPLES
from tests.release.commands import run
from tests.release.reading import USERS, bearer
from tests.tools import require
from tests.waiting import until
from turnfold import SPECTATOR, to_data
from turnfold.server import create_app
from turnfold.testing import play_out, random_play

NAMES = ["Ann", "Bö", "千代"]
METADATA = {"stake": 2.5, "tags": [True, None, -300], "note": 'Ann\'s "table"; 100% \\ ?\n'}
BET, PASS, ROLL = {"type": "bet"}, {"type": "pass"}, {"type": "roll"}


def bid(coins):
    return {"type": "bid", "coins": coins}


def played(game, players, is_far_enough, **terms):
    """The first unfinished match of random play that passes the test."""
    for seed in range(100):
        for match in random_play(turnfold.new(game, players, seed=seed, **terms), seed):
            if match.to_act and is_far_enough(match):
                return match
    raise LookupError(f"no match of {game} got far enough")


def steps(count):
    return lambda match: len(match.steps) > count


def undone(match, count):
    for _ in range(count):
        match.undo()
    return match


def is_in_mid_effect(match):
    table = match.state
    return {
        "crispy-critters": lambda: table.revealed,
        "ill-tempered-squirrel": lambda: table.event is not None,
        "twisted-cryptids": lambda: table.round > 0 and table.agenda[0].tag == "move",
    }[match.game.name]()


def card_set(release, game):
    (path,) = release.glob(f"docs/*games-{game}/*.toml")
    return {"cards": path}


def saves(release, games):
    """Each match and its viewer, under a name that starts with that of its game."""
    found = {}
    for name in ("crispy-critters", "ill-tempered-squirrel"):
        players = 3 if name == "ill-tempered-squirrel" else 2
        options = card_set(release, name)
        found[f"{name}.own-cards"] = undone(played(name, players, steps(12), options=options), 2)
    found["crispy-critters.undone"] = undone(played("crispy-critters", NAMES, steps(12)), 3)
    found["crispy-critters.same-names"] = played("crispy-critters", ["Bo", "Ann", "Ann"], steps(9))
    options = {"unicorn_frenzy": False, "cryptids": ["kelpie", "wisp"]}
    options |= card_set(release, "twisted-cryptids")
    base_game = played("twisted-cryptids", 2, steps(12), options=options)
    found["twisted-cryptids.own-cards-and-options"] = undone(base_game, 2)

    def has_unleashed_chaos(match):
        return any(event.tag == "chaos_unleashed" for event in match.steps[-1].events)

    options = {"unicorn_frenzy": True}
    found["twisted-cryptids.unicorn-frenzy"] = played(
        "twisted-cryptids", 2, has_unleashed_chaos, options=options
    )

    found["kuhn-poker.drawn-seed"] = turnfold.new("kuhn-poker", NAMES[1:], metadata=METADATA)
    found["kuhn-poker.drawn-seed"].play(0, PASS)
    stacked = turnfold.new("kuhn-poker", 2, seed="text", outcomes={"deck": ["Q", "K"]})
    found["kuhn-poker.stacked-end-undone"] = undone(play_out(stacked), 1)
    found["kuhn-poker.ended-early"] = turnfold.new("kuhn-poker", NAMES[:2], seed=1)
    found["kuhn-poker.ended-early"].end("Bö resigned", winners=[0])
    outcomes = {"die": [6, 5, 2, 3, 2]}
    pig = turnfold.new(games["pig"], 2, seed=1, options={"goal": 30}, outcomes=outcomes)
    pig.play(0, ROLL), pig.play(0, ROLL)
    found["pig.stacked"] = pig

    big = [game.name for game in BIG_EXAMPLES]
    for name, game in games.items():
        if name in big:  # They have flow and open choices, and a whole match would be long.
            found[f"{name}.undone"] = undone(played(game, min(game.players), steps(14)), 2)
        elif name != "kuhn-poker":
            players = max(game.players)
            found[f"{name}.finished"] = play_out(turnfold.new(game, players, seed=1))
            found[f"{name}.undone"] = undone(played(game, players, steps(4)), 2)

    copies = [
        ("auction.undone", 1),
        ("hideout.undone", 0),
        ("hideout.undone", SPECTATOR),
        ("knockout.undone", 1),
        ("ladder.undone", 1),
        ("crispy-critters.own-cards", 1),
        ("crispy-critters.same-names", SPECTATOR),
        *((f"{name}.undone", 1) for name in big),
    ]
    return {
        **{name: (match, turnfold.HOST) for name, match in found.items()},
        **{
            f"{name}-{'spectator' if seat is SPECTATOR else f'seat-{seat}'}": (found[name], seat)
            for name, seat in copies
        },
    }


def studies(games):
    """Each under a name that starts with that of its game. In a seat's copy, lines are sampled."""
    found = {}
    for name in ("crispy-critters", "deck-builder", "holdem"):
        game = games.get(name, name)
        match = played(game, 2, steps(8))
        copy = turnfold.loads(turnfold.dumps(match, seat=1), game=type(match.game))
        for kind, source in [("host", match), ("sampled", copy)]:
            study = found[f"{name}.{kind}"] = turnfold.Study(source)
            study.main.notes[2] = METADATA["note"] + NAMES[2]
            line = play_on(study.main.branch(3, seed=1), 3)
            line.notes[4] = "What if?"
            if kind == "host":
                play_on(line.branch(4), 2).match.undo()
            else:
                play_on(study.main.branch(6, seed="text"), 1)
    return found


def play_on(line, moves):
    for _ in range(moves):
        for seat in line.match.to_act[:1]:
            line.match.play(seat, line.match.legal(seat)[-1])
    return line


def save_from_the_terminal(path):
    words = ["play", "crispy-critters", "--players", "Ann,Bo,Cy", "--seed", "1"]
    words += ["--bots", "0,2", "--bot", "random", "--save", str(path)]
    status, _ = run(words, io.StringIO("1\n1\n1\nundo\nquit\n"))
    assert status == 0


class Filler:
    """Puts matches in a store, and notes each one's id, tokens and keys."""

    def __init__(self, store):
        self.store, self.matches = store, {}

    def add(self, name, match):
        self._note(name, self.store.add(match), [])

    def create(self, name, http, **fields):
        made = http.post("/api/matches", json=fields).json()
        self._note(name, made["id"], made["tokens"])

    def play(self, seat, action=None, key=None, http=None):
        """In the latest match. By default, the first legal action."""
        match = self.store.get(self.id)
        legal = to_data(match.legal(seat))
        action = action or legal[0]
        if http:
            url, headers = f"/api/matches/{self.id}/actions", bearer(self._latest["tokens"], seat)
            http.post(url, json={"action": action, "key": key}, headers=headers).raise_for_status()
        else:
            self.store.play(self.id, seat, action, key=key)
        if key:
            move = {"seat": seat, "key": key, "action": action, "index": len(match.steps)}
            another = next(each for each in legal if each != action)
            move |= {"revision": match.revision + 1, "another action": another}
            self._latest["keys"].append(move)

    def _note(self, name, id, tokens):
        self.id = id
        self._latest = self.matches[name] = {"id": id, "tokens": tokens, "keys": []}


def fill(url, release, games):
    with turnfold.open_store(url, games=games) as store:
        filler = Filler(store)
        by_name = {game.name: game for game in games}
        add_matches(filler, release, by_name)
        add_simultaneous_matches(filler, by_name["auction"])
        serve_matches(filler, games)
    return filler.matches


def add_matches(filler, release, games):
    store = filler.store
    filler.add("new", turnfold.new("kuhn-poker", NAMES[1:], metadata=METADATA))
    filler.add("finished before it was added", play_out(turnfold.new(games["hideout"], 4, seed=1)))

    filler.add("finished", turnfold.new("kuhn-poker", 2, outcomes={"deck": ["J", "K"]}))
    filler.play(0, PASS, key="same"), filler.play(1, BET, key="same")
    filler.play(0, BET, key='Zoë\'s "key"')

    filler.add("ended early", turnfold.new("kuhn-poker", ["Ann", "Ann"], seed=1))
    filler.play(0, BET, key="a")
    store.end(filler.id, "Zoë resigned", winners=[0])

    filler.add("its end undone", turnfold.new("kuhn-poker", 2, seed=1))
    filler.play(0, BET), filler.play(1, PASS, key="undone")
    store.undo(filler.id)

    pig = turnfold.new(games["pig"], 2, seed=1, options={"goal": 50}, outcomes={"die": [6] * 9})
    for _ in range(4):
        pig.play(0, ROLL)
    filler.add("undone before it was added", undone(pig, 2))
    filler.add("undone before it was added, and played on", pig)
    filler.play(0, {"type": "hold"}, key="a"), filler.play(1)
    filler.add("undone before and after it was added", pig)
    store.undo(filler.id)

    for game in ("crispy-critters", "ill-tempered-squirrel", "twisted-cryptids"):
        options = None if game == "crispy-critters" else card_set(release, game)
        players = 3 if game == "ill-tempered-squirrel" else 2
        whole = played(game, players, is_in_mid_effect, options=options)
        start = max(0, len(whole.steps) - 4)
        filler.add(f"{game} in mid-effect", whole.at(start))
        for step in whole.steps[start + 1 :]:
            filler.play(step.seat, to_data(step.action))


def add_simultaneous_matches(filler, auction):
    store = filler.store
    filler.add("simultaneous", turnfold.new(auction, 4, seed=1))
    for seat in (0, 1, 2, 3, 2, 0):
        filler.play(seat, bid(seat % 2))

    filler.add("simultaneous, undone in the store", turnfold.new(auction, 4, seed=1))
    filler.play(0, bid(1), key="a"), filler.play(1, bid(2), key="undone")
    store.take_back(filler.id, 1)
    filler.play(2, bid(3), key="b"), filler.play(1, bid(0))
    store.undo(filler.id), store.undo(filler.id)
    filler.play(1, bid(4), key="c")

    match = turnfold.new(auction, 4, seed=1)
    match.play(0, bid(1)), match.play(1, bid(2))
    filler.add("simultaneous, begun before it was added", match)
    filler.play(2, bid(0))
    match.undo(), match.play(2, bid(3))
    filler.add("simultaneous, undone before it was added", match)
    filler.play(1, bid(0))


def serve_matches(filler, games):
    store, poker = filler.store, {"game": "kuhn-poker", "players": 2}
    with TestClient(create_app(store, games=games)) as http:
        filler.create("served, with two people", http, game="auction", players=NAMES[:2])
        filler.play(0, bid(1), "a", http), filler.play(1, bid(2), "a", http)
        filler.play(1, bid(3), "taken back", http)
        headers = bearer(filler.matches["served, with two people"]["tokens"], 1)
        http.post(f"/api/matches/{filler.id}/take-back", headers=headers).raise_for_status()
        filler.play(0, bid(2), "b", http)

        filler.create("served, and finished by a bot", http, **poker, bots={"1": "random"})
        filler.play(0, BET, "a", http)
        until(lambda: store.get(filler.id).result)
        filler.create("served, with a person to act", http, **poker, bots=[1])
        filler.create("served, with a bot to act", http, **poker, bots={"1": "random"})
    filler.play(0, BET, "a")  # No server is left to answer.


def fill_rooms(url, auction):
    """Users, invitations, a clock and a rematch. Gives each match's id, tokens and invitations.

    They have a database of their own, which no server opens: it would move for whoever is late.
    """
    rooms = {}
    with turnfold.open_store(url, games=[auction]) as store:

        def add(name, players, **seating):
            id = store.add(turnfold.new(auction, players, seed=1, metadata=METADATA), **seating)
            rooms[name] = {"id": id, "tokens": []}
            return id, rooms[name]["tokens"]

        id, tokens = add("invited", 3, bots={2: "random"}, turn_seconds=90)
        invites = rooms["invited"]["invites"] = [store.invite(id, seat) for seat in (0, 1)]
        tokens.append(store.join(id, invites[0], user=USERS[0])[1])

        id, tokens = add("asked for an undo", 3, users=USERS, undo=True)
        tokens += [store.issue_token(id, seat) for seat in range(3)]
        store.play(id, 0, bid(1)), store.ask_undo(id, 0), store.answer_undo(id, 1, True)

        id, tokens = add("forfeited", 3, users=USERS)
        tokens.append(store.issue_token(id, 2))
        store.resign(id, 2)

        id, _ = add("resigned", 2, users=USERS[:2], undo=True)
        store.resign(id, 1)
        rematch, token = store.rematch(id, 0)
        rooms["a rematch on offer"] = {"id": rematch, "tokens": [token]}

        id, _ = add("late", 2, users=USERS[1:], turn_seconds=0.001)
        until(store.overdue)
        store.time_out(id, 0, bid(0))
    return rooms


def dump(url):
    """By pg_dump, less what ties it to one schema, one user or psql."""
    schema = url.rpartition("%3D")[2]
    flags = ["--inserts", "--no-owner", "--no-privileges", f"--schema={schema}"]
    text = subprocess.check_output([require("pg_dump"), *flags, url], encoding="utf-8")
    unwanted = r"^(--|\\(un)?restrict |CREATE SCHEMA |SELECT pg_catalog\.set_config).*\n"
    text = re.sub(unwanted, "", text, flags=re.MULTILINE).replace(f"{schema}.", "")
    return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"
