"""`ismcts` against that of the first release, at equal time, for each game's fewest players.

The release's bot has a fixed budget, and thinks in a process of its own, on its own engine. After
each match our budget is adjusted, so that the two use the same processor time in all. The seats
rotate over each deal, and a random bot takes any third seat. The figure is our share of the wins
that either gets, where a shared win counts for each, with Wilson's interval.

As a program, it is the release's side: it follows a match, and answers with its bot's moves.
"""

import json
import random
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from math import sqrt

import turnfold
from benchmarks import release
from benchmarks.harness import Row
from turnfold import bots

# The game, its players, the matches to play and the release's budget.
CONTESTS = (
    ("twisted-cryptids", 2, 60, 1000),
    ("ill-tempered-squirrel", 3, 180, 1000),
    ("crispy-critters", 2, 100, 1000),
)


def run():
    with ProcessPoolExecutor(2) as pool:
        yield from pool.map(contest, *zip(*CONTESTS, strict=True))


def contest(game, players, matches, budget):
    wins, seconds, own_budget = [0, 0], [0.0, 0.0], budget
    with release.running("benchmarks.rival") as ask:
        for number in range(matches):
            match = turnfold.new(game, players, seed=number // players)
            seats = number % players, (number + 1) % players
            chance, told = random.Random(number), 1
            while match.to_act:
                seat, action = match.to_act[0], None
                if seat == seats[0]:
                    action, spent = choice(match, seat, number, round(own_budget))
                elif seat == seats[1]:
                    moves = [(it.seat, turnfold.to_data(it.action)) for it in match.steps[told:]]
                    question = game, players, number, moves, seat, budget
                    action, spent = json.loads(ask(json.dumps(question)))
                    told = len(match.steps)
                if action:
                    seconds[seats.index(seat)] += spent
                match.play(seat, action or chance.choice(match.legal(seat)))
            wins = [
                count + (it in match.result.winners) for count, it in zip(wins, seats, strict=True)
            ]
            own_budget = budget * (seconds[1] / seconds[0]) ** 8 if number else budget
            own_budget = min(max(own_budget, budget / 3), budget * 3)
    low, high = wilson(wins[0], sum(wins))
    note = (
        f"{wins[0]} wins to {wins[1]} in {matches} matches; 95% interval {low:.0%} to {high:.0%}; "
        f"{seconds[0]:.0f} s against {seconds[1]:.0f} s, at the release's budget of {budget:,}"
    )
    work = f"`ismcts` against that of {release.NAME}, {game} for {players}"
    return Row(work, 100 * wins[0] / sum(wins), "% of the wins", at_least=60, note=note)


def choice(match, seat, seed, budget):
    start = time.process_time()
    action = bots.get("ismcts", seed, budget=budget).choose(match.observe(seat))
    return turnfold.to_data(action), time.process_time() - start


def wilson(wins, count, z=1.96):
    middle, spread = wins + z * z / 2, z * sqrt(wins * (count - wins) / count + z * z / 4)
    return (middle - spread) / (count + z * z), (middle + spread) / (count + z * z)


def follow():
    matches = {}
    for line in sys.stdin:
        game, players, number, moves, seat, budget = json.loads(line)
        if number not in matches:
            matches = {number: turnfold.new(game, players, seed=number // players)}
        for move in moves:
            matches[number].play(*move)
        print(json.dumps(choice(matches[number], seat, number, budget)), flush=True)


if __name__ == "__main__":
    follow()
