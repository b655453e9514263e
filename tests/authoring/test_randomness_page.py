import json
import subprocess
from pathlib import Path

import pytest

import turnfold
from tests.authoring.pages import blocks
from tests.tools import require
from turnfold.examples.pig import Pig, Roll

VECTORS = json.loads(blocks("reference/randomness.md", "json")[0])


def stream_vector(seed, step):
    def draws(count, draw):
        rng = turnfold.Rng(seed, step)
        return [draw(rng) for _ in range(count)]

    words = draws(33, lambda rng: rng.choice(range(2**32)))
    return {
        "seed": seed,
        "step": step,
        "words": words[:3],
        "word_32": words[32],
        "rolls": draws(8, turnfold.Rng.roll),
        "shuffle": list(turnfold.Rng(seed, step).shuffled(range(10))),
        "below_3e9": draws(4, lambda rng: rng.choice(range(3 * 10**9))),
    }


def drawn_vector(match):
    header = turnfold.to_data(match.header)
    names = ("seed", "game", "rules_version", "players", "options", "outcomes")
    terms = {name: header[name] for name in names}
    return {"secret": match.seed[:32], **terms, "commitment": match.commitment}


def in_javascript(vectors):
    command = [require("node"), Path(__file__).with_name("randomness.mjs")]
    return json.loads(subprocess.check_output(command, input=json.dumps(vectors).encode()))


@pytest.mark.parametrize("vector", VECTORS["streams"])
def test_the_streams_are_as_published(vector):
    assert stream_vector(vector["seed"], vector["step"]) == vector


def test_the_drawn_seed_and_its_commitment_are_as_published(monkeypatch):
    vector = VECTORS["drawn"]
    monkeypatch.setattr("os.urandom", lambda count: bytes(range(count)))
    assert drawn_vector(turnfold.new(vector["game"], vector["players"])) == vector


def test_another_language_comes_to_the_published_vectors():
    assert in_javascript(VECTORS) == VECTORS


def test_another_language_agrees_on_other_seeds_and_awkward_text():
    names = ['"\\/\b\n\x01\x7f', "\u2028🐢"]
    seed = VECTORS["drawn"]["seed"]
    match = turnfold.new(Pig, names, seed=seed, options={"goal": 9}, outcomes={"die": [None, 3]})
    streams = [stream_vector(f"seed {number}", number**3) for number in range(50)]
    vectors = {"streams": streams, "drawn": drawn_vector(match)}
    assert in_javascript(vectors) == vectors


def test_a_match_draws_from_the_stream_of_each_steps_index():
    match = turnfold.new(Pig, 2, seed=42)
    steps = [match.play(match.to_act[0], Roll()) for _ in range(7)]
    assert steps[-1].events[0].pips == VECTORS["streams"][1]["rolls"][0]


def test_stacking_one_roll_leaves_the_others_to_the_seed():
    def rolls(outcomes):
        match = turnfold.new(Pig, 2, seed=42, outcomes=outcomes)
        return [match.play(match.to_act[0], Roll()).events[0].pips for _ in range(5)]

    first, second, *rest = rolls({})
    assert rolls({"die": [None, 7 - second]}) == [first, 7 - second, *rest]
