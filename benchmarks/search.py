"""How fast `ismcts` searches, and how long it keeps a person waiting.

Iterations a second are on Kuhn poker, against OpenSpiel's Python `ISMCTSBot`. Both search the first
decision of a hand, 1,000 iterations a search. An iteration deals a fresh world, follows the tree,
finishes the hand and updates the counts.

The peer's search is in Python, but it plays and resamples OpenSpiel's C++ `kuhn_poker`, since the
Python game cannot resample. Ours is Python throughout. The peer keys a node by an information-state
string that the game's author wrote, and ours by the events that the seat saw.

The wait is the CPU time of the default bot's slowest answer, among eight decisions spread from the
first to the last of a random match at the game's fullest table.
"""

import time

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

import turnfold
from benchmarks.harness import Row, rates
from turnfold import bots
from turnfold.bots.ismcts import Search

ITERATIONS = 1000
FULL_TABLES = {
    "kuhn-poker": 2,
    "crispy-critters": 4,
    "ill-tempered-squirrel": 6,
    "twisted-cryptids": 4,
}
MOMENTS = 8


def ours():
    match = turnfold.new("kuhn-poker", 2, seed=1)

    def job():
        search = Search(match.observe(0), turnfold.Rng("benchmark"), horizon=1000)
        for _ in range(ITERATIONS):
            search.iterate()
        search.best()
        return ITERATIONS

    return job


def peer():
    game, chance = pyspiel.load_game("kuhn_poker"), np.random.RandomState(1)
    evaluator = mcts.RandomRolloutEvaluator(1, chance)
    bot = ismcts.ISMCTSBot(game, evaluator, 2.0, ITERATIONS, random_state=chance)
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])

    def job():
        bot.step(state)
        return ITERATIONS

    return job


def longest_wait(game, players):
    match, chance = turnfold.new(game, players, seed=1), bots.get("random", 1)
    observations = []
    while match.to_act:
        observation = match.observe(match.to_act[0])
        if len(observation.legal) > 1:
            observations.append(observation)
        match.play(observation.seat, chance.choose(observation))
    waits = []
    for at in {moment * (len(observations) - 1) // (MOMENTS - 1) for moment in range(MOMENTS)}:
        start = time.process_time()
        bots.get("ismcts", 1).choose(observations[at])
        waits.append(time.process_time() - start)
    return max(waits)


def run():
    mine, theirs = rates(ours(), peer())
    yield Row(
        "ISMCTS on Kuhn poker", mine, "iterations/s", theirs, "OpenSpiel ISMCTSBot", at_least=1
    )
    for game, players in FULL_TABLES.items():
        wait = longest_wait(game, players)
        yield Row(f"Slowest `ismcts` answer, {game} for {players}", wait, "s", at_most=1)
