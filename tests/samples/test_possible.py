"""No sample of an example is one that the seat could tell is impossible."""

from collections import Counter

import pytest

import turnfold
from tests.samples import oracles
from tests.sizes import size
from turnfold import Game, Rng
from turnfold.examples.clues import Clues, Lay
from turnfold.examples.deck_builder import DeckBuilder
from turnfold.examples.fleets import POSITIONS, Fleets
from turnfold.examples.hearts import Hearts


class HeartsWithoutFacts(Hearts):
    could_be = Game.could_be


class CluesWithoutFacts(Clues):
    could_be = Game.could_be


class FleetsWithoutFacts(Fleets):
    def fill_secrets(self, view, rng):
        for sea in view.seas:
            for at, ship in enumerate(sea.ships):
                if turnfold.is_hidden(ship):
                    sea.ships[at] = rng.choice(POSITIONS[4 - at])
        return view


class DeckBuilderWithOnePool(DeckBuilder):
    def unseen(self, view):
        return [card for pool in super().unseen(view).values() for card in pool]


def moments(game, players, seed):
    """Random play, in which few tiles are laid, so that a match of Clues goes on to its end."""
    match, rng = turnfold.new(game, players, seed=seed), Rng(str(seed), 0, "test")
    yield match
    while match.to_act:
        seat = rng.choice(match.to_act)
        action = rng.choice(match.legal(seat))
        while isinstance(action, Lay) and rng.roll(10) > 1:
            action = rng.choice(match.legal(seat))
        match.play(seat, action)
        yield match


def verdicts(game, players, oracle, seeds):
    """How many samples are possible, and how many are not. The seats take turns to sample."""
    counts = Counter()
    for seed in seeds:
        for match in moments(game, players, seed):
            seat = (seed + len(match.steps)) % players
            observation = match.observe(seat)
            log, state = observation.log, observation.sample(f"{seed}/{len(match.steps)}").state
            assert oracle(log, match.state)
            counts[oracle(log, state)] += 1
    return counts[True], counts[False]


@pytest.mark.parametrize(
    ("game", "players", "oracle"),
    [
        (Hearts, 4, oracles.hearts),
        (Clues, 2, oracles.clues),
        (Clues, 5, oracles.clues),
        (Fleets, 2, oracles.fleets),
        (DeckBuilder, 2, oracles.deck_builder),
        pytest.param(DeckBuilder, 4, oracles.deck_builder, marks=pytest.mark.slow),
    ],
)
def test_every_sample_could_have_come_of_the_seats_log(game, players, oracle):
    possible, impossible = verdicts(game, players, oracle, range(size(1, full=8)))
    assert possible > 30 and impossible == 0


@pytest.mark.parametrize(
    ("game", "players", "oracle"),
    [
        (HeartsWithoutFacts, 4, oracles.hearts),
        (CluesWithoutFacts, 2, oracles.clues),
        (FleetsWithoutFacts, 2, oracles.fleets),
        (DeckBuilderWithOnePool, 2, oracles.deck_builder),
    ],
)
def test_without_the_hook_many_samples_are_impossible(game, players, oracle):
    assert verdicts(game, players, oracle, [0])[1] >= 10
