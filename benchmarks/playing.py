"""Random legal play, with each match's setup included. It runs on the first release too.

As a program, it answers each line of a game's name with that game's decisions a second.
"""

import itertools
import random
import sys

import turnfold
from benchmarks.harness import rates

_random = random.Random(0)
choose = _random.choice
seeds = itertools.count()


def play(game, players, views=False):
    match = turnfold.new(game, players, seed=next(seeds))
    while to_act := match.to_act:
        seat = to_act[0]
        if views:
            match.view(seat)
        match.play(seat, choose(match.legal(seat)))
    return match


def decisions(game, players, views=False):
    return lambda: len(play(game, players, views).steps) - 1


class Chance:
    """`Rng`'s methods, on `random`."""

    def shuffled(self, items, name=""):
        _random.shuffle(items := list(items))
        return tuple(items)

    def choice(self, items, name=""):
        return choose(tuple(items))

    def roll(self, sides=6, name=""):
        return _random.randint(1, sides)


def bare(game, players):
    """The game's own rules in a plain loop, with no check and no log."""
    game, chance = turnfold.new(game, players).game, Chance()

    def job():
        table, count = game.empty(players), 0
        for event in game.setup(table, chance):
            event.apply(table)
        while to_act := game.to_act(table):
            seat = to_act[0]
            for event in game.decide(table, seat, choose(tuple(game.legal(table, seat))), chance):
                event.apply(table)
            count += 1
        game.result(table)
        return count

    return job


def least_logged(game, players):
    """`bare`, with what any logged match needs: seeded draws, and a `Step` for each move."""
    from turnfold.core.records import make_step
    from turnfold.core.rng import StepRng

    game = turnfold.new(game, players).game

    def job():
        table, rng, steps = game.empty(players), StepRng(str(next(seeds))), []
        for event in game.setup(table, rng):
            event.apply(table)
        while to_act := game.to_act(table):
            seat, events = to_act[0], []
            action = choose(tuple(game.legal(table, seat)))
            for event in game.decide(table, seat, action, rng.at_step(len(steps) + 1)):
                event.apply(table)
                events.append(event)
            steps.append(make_step(len(steps) + 1, seat, action, tuple(events), 1))
        game.result(table)
        return len(steps)

    return job


if __name__ == "__main__":
    for line in sys.stdin:
        print(*rates(decisions(line.strip(), 3), rounds=1), flush=True)
