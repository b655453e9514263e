"""Random legal play on one core, copying, the size of a save, and the time to import.

Every loop includes the setup of each match, and picks its moves with `random.choice`. A game's bare
rules are the same `to_act`, `legal`, `decide` and `apply` in a plain loop, with `random` for
chance, no checks and no log. RLCard's UNO keeps no history, but encodes an observation at each
step. OpenSpiel's Hearts is C++, with each card dealt and played from Python. boardgame.io and the
first release run in processes of their own, which take turns with ours.
"""

import copy
import os
import statistics
import subprocess
import sys
import tempfile

import turnfold
from benchmarks import release
from benchmarks.harness import Row, hundred, rates
from benchmarks.playing import bare, choose, decisions, least_logged, play
from turnfold.examples.hearts import Hearts
from turnfold.examples.holdem import Holdem

WITH_VIEWS = {"crispy-critters": 0.5, "ill-tempered-squirrel": 0.5, "twisted-cryptids": 0.6}


def run():
    yield from _against_bare_rules()
    yield from _card_games()
    yield _against_the_release()
    yield _hearts()
    yield from _views()
    yield _copying()
    yield _save_size()
    yield _importing()


def _against_bare_rules():
    for game, target in WITH_VIEWS.items():
        jobs = bare(game, 3), least_logged(game, 3), decisions(game, 3), decisions(game, 3, True)
        rules, least, logged, views = rates(*jobs)
        unit, peer = "decisions/s", "its bare rules"
        yield Row(f"{game} for 3, seeded and recorded with no engine", least, unit, rules, peer)
        yield Row(f"{game} for 3, logged `Match`", logged, unit, rules, peer, 0.85)
        yield Row(f"{game} for 3, with a view at every decision", views, unit, rules, peer, target)


def _against_the_release():
    game, program = "twisted-cryptids", "benchmarks.playing"
    with release.running(program, is_release=False) as ours, release.running(program) as theirs:
        turns = [(float(ours(game)), float(theirs(game))) for _ in range(31)]
    now, then = map(statistics.median, zip(*turns, strict=True))
    return Row("Twisted Cryptids on flow, 3 players", now, "decisions/s", then, release.NAME, 1)


def _hearts():
    import pyspiel

    from benchmarks.poker import through_open_spiel

    game = pyspiel.load_game("hearts")
    ours, peer = rates(
        lambda: bool(play(Hearts, 4)), lambda: bool(through_open_spiel(game.new_initial_state()))
    )
    return Row("Hearts, logged `Match`", ours, "deals/s", peer, "OpenSpiel C++ `hearts`", 0.25)


def uno():
    import rlcard

    table = rlcard.make("uno", config={"seed": 0})

    def job():
        (state, _), count = table.reset(), 0
        while not table.is_over():
            state, _ = table.step(choose(list(state["legal_actions"])))
            count += 1
        return count

    return job


def _card_games():
    critters, peer, squirrel, cryptids, holdem = rates(
        decisions("crispy-critters", 3),
        uno(),
        decisions("ill-tempered-squirrel", 3),
        decisions("twisted-cryptids", 3),
        decisions(Holdem, 2),
    )
    unit, ours = "decisions/s", "Crispy Critters"
    yield Row("Crispy Critters, 3 players, logged `Match`", critters, unit, peer, "RLCard UNO", 1.6)
    yield Row("Ill-Tempered Squirrel, 3 players", squirrel, unit, critters, ours, 1 / 3)
    yield Row("Twisted Cryptids, 3 players", cryptids, unit, critters, ours, 1 / 5)
    yield Row("No-limit betting against Crispy Critters", holdem, unit, critters, ours, 1 / 3)


def _views():
    from benchmarks.peers import headless_client_rate
    from benchmarks.peers.higher import Higher

    job = decisions("crispy-critters", 3, views=True)
    ours, peer = rates(job, uno())
    work, unit = "Crispy Critters with a view at every decision", "decisions/s"
    yield Row(work, ours, unit, peer, "RLCard UNO", 0.5)
    job, work = decisions(Higher, 2, views=True), "Higher with a view at every decision"
    turns = [(*rates(job, rounds=9), headless_client_rate(1)) for _ in range(5)]
    ours, peer = map(statistics.median, zip(*turns, strict=True))
    yield Row(work, ours, unit, peer, "boardgame.io headless client", 10)


def _copying():
    match = play("crispy-critters", 3)
    position = match.at(len(match.steps) // 2).position()
    state = position.state
    ours, peer = rates(
        hundred(position.copy),
        hundred(lambda: copy.deepcopy(state)),
    )
    return Row("`Position.copy` in mid-game", ours, "copies/s", peer, "`copy.deepcopy`", 10)


def _save_size():
    sizes = []
    for _ in range(500):
        match = turnfold.new("crispy-critters", 3)  # A drawn seed, which is longer than ours.
        while match.to_act:
            match.play(match.to_act[0], choose(match.legal(match.to_act[0])))
        sizes.append(len(turnfold.dumps(match)))
    work = "Binary save of 3-player Crispy Critters, the largest of 500"
    return Row(work, max(sizes), "bytes", at_most=4000, note=f"mean {statistics.mean(sizes):,.0f}")


def _importing():
    def milliseconds(modules):
        program = f"import time; t = time.perf_counter(); import {modules}; "
        program += "print(time.perf_counter() - t)"
        return 1000 * float(subprocess.check_output([sys.executable, "-c", program], env=env))

    with tempfile.TemporaryDirectory() as folder:  # Both sides compiled, as pip leaves them.
        env = {**os.environ, "PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}
        peers = "attrs, cattrs, msgpack"
        pairs = [(milliseconds("turnfold"), milliseconds(peers)) for _ in range(22)][1:]
    ours, peer = map(statistics.median, zip(*pairs, strict=True))
    return Row("`import turnfold`", ours, "ms", peer, "attrs, cattrs and msgpack", at_most=1.3)
