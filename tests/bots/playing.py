import json
import os
import subprocess
import sys
from hashlib import sha256

import turnfold
from turnfold import bots

SHIPPED = {"kuhn-poker": 2, "crispy-critters": 2, "ill-tempered-squirrel": 3, "twisted-cryptids": 2}


def play_on(match, bot, steps=10_000):
    """Let one bot play every seat."""
    while match.to_act and len(match.steps) <= steps:
        seat = match.to_act[0]
        match.play(seat, bot.choose(match.observe(seat)))
    return match


def moments(game, players, seed=1):
    """One match after each of its steps. Seats that act at once do so in a random order."""
    match, chance = turnfold.new(game, players, seed=seed), turnfold.Rng(str(seed), 0, "test")
    yield match
    while match.to_act:
        seat = chance.choice(match.to_act)
        match.play(seat, chance.choice(match.legal(seat)))
        yield match


def played(game, players, steps=10_000, seed=1, **settings):
    match = turnfold.new(game, players, seed=seed, **settings)
    return play_on(match, bots.get("random", seed), steps)


def digest(value):
    return sha256(json.dumps(turnfold.to_data(value)).encode()).hexdigest()[:16]


def outputs_by_hash_seed(program):
    """What a program prints under two hash seeds, as a set."""
    env = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    return {
        subprocess.check_output([sys.executable, "-c", program], env=env | {"PYTHONHASHSEED": seed})
        for seed in ("1", "2")
    }
