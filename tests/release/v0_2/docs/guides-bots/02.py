# file: flat.py
import random


class Flat:
    def __init__(self, seed, budget=20):
        self.rng = random.Random(seed)
        self.tries = budget

    def choose(self, observation):
        seeds = [self.rng.getrandbits(64) for _ in range(self.tries)]

        def wins(action):
            return sum(self.try_out(observation, action, seed) for seed in seeds)

        return max(observation.legal, key=wins)

    def try_out(self, observation, action, seed):
        position = observation.sample(seed)
        position.play(observation.seat, action)
        while position.to_act:
            seat = position.to_act[0]
            position.play(seat, self.rng.choice(position.legal(seat)))
        return observation.seat in position.result.winners
