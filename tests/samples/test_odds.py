"""Where every possible deal can be listed, no card's odds in the samples are off by 0.05."""

import random
from collections import Counter
from copy import deepcopy
from itertools import combinations, islice, permutations, product

import pytest

from tests.samples import oracles
from tests.samples.test_possible import moments
from tests.samples.toys import Letters, deals, observed
from tests.sizes import size
from turnfold import Game, Hand
from turnfold.decks import STANDARD_DECK
from turnfold.examples.clues import Clues
from turnfold.examples.fleets import POSITIONS, Fleets
from turnfold.examples.hearts import Hearts

SAMPLES = size(1200, full=5000)
LIMIT = 0.05

CROSSING = {
    "two hands": ("abcdef", (2, "abde"), (2, "bcdef")),
    "three voids": ("abcdefghi", (3, "abcdef"), (3, "cdefghi"), (3, "abcghi")),
    "a ring": ("abcde", *((1, it) for it in ["ab", "bc", "cd", "de", "ea"])),
    "a ring and a chord": ("abcdef", *((1, it) for it in ["ab", "bc", "cd", "de", "ef", "fac"])),
    "stairs": ("abcdef", *((1, it) for it in ["ab", "abc", "bcd", "cde", "def", "ef"])),
    "copies": ("aaabbcd", (1, "ad"), (2, "bcd"), (2, "abc")),
}


def odds(cases):
    """Of each card in each place, from a row of places for each case."""
    counts = Counter(pair for case in cases for pair in pairs_in(case))
    return Counter({pair: count / len(cases) for pair, count in counts.items()})


def pairs_in(case):
    return {(place, card) for place, cards in enumerate(case) for card in cards}


def worst_error(sampled, every):
    found, exact = odds(sampled), odds(every)
    assert found.keys() <= exact.keys()
    return max(abs(found[pair] - exact[pair]) for pair in exact)


def every_deal(deck, hands):
    """Hands are a size and the cards allowed. Copies of a card count as different cards."""
    if not hands:
        yield ()
        return
    count, allowed = hands[0]
    for chosen in combinations([at for at, card in enumerate(deck) if card in allowed], count):
        rest = [card for at, card in enumerate(deck) if at not in chosen]
        yield from (([deck[at] for at in chosen], *more) for more in every_deal(rest, hands[1:]))


def error_in(deck, *hands, game=Letters):
    sampled = deals(observed(deck, *hands, game=game), SAMPLES)
    return worst_error(sampled, [*every_deal(deck, hands)])


@pytest.mark.parametrize(
    "name", ["two hands", *(pytest.param(it, marks=pytest.mark.slow) for it in [*CROSSING][1:])]
)
def test_facts_that_cross(name):
    assert error_in(*CROSSING[name]) < LIMIT


def test_fits_is_held_to_the_same_odds():
    class Fitting(Letters):
        could_be = Game.could_be

        def fits(self, place, card):
            return Letters.could_be(self, None, place, card)

    assert error_in(*CROSSING["two hands"], game=Fitting) < LIMIT


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(size(2, full=8)))
def test_random_facts(seed):
    rng, deck, hands = random.Random(seed), "abcdefgh", [(1, "")]
    while sum(1 for _ in every_deal(deck, hands)) < 2:
        hands = [(rng.randint(1, 2), "".join(rng.sample(deck, rng.randint(2, 6)))) for _ in "1234"]
    assert error_in(deck, *hands) < LIMIT


def sampled_after(game, players, seed, steps):
    """What seat 0 has seen by then, and the states that it samples."""
    match = next(islice(moments(game, players, seed), steps, None))
    observation = match.observe(0)
    return observation, [observation.sample(each).state for each in range(SAMPLES)]


@pytest.mark.slow
@pytest.mark.parametrize("seed", size([0], full=range(5)))
def test_the_last_tricks_of_hearts(seed):
    observation, tables = sampled_after(Hearts, 4, seed, 44)
    table, every = deepcopy(tables[0]), []
    cards = [card for player in table.players[1:] for card in player.hand]
    hands = [(len(player.hand), STANDARD_DECK) for player in table.players[1:]]
    for deal in every_deal(cards, hands):
        for player, hand in zip(table.players[1:], deal, strict=True):
            player.hand = Hand(hand)
        if oracles.hearts(observation.log, table):
            every.append(deal)
    sampled = [[player.hand for player in each.players[1:]] for each in tables]
    assert len(every) > 1 and worst_error(sampled, every) < LIMIT


@pytest.mark.slow
@pytest.mark.parametrize("seed", size([0], full=range(3)))
def test_ones_own_tiles_at_the_end_of_clues(seed):
    steps = next(at for at, it in enumerate(moments(Clues, 4, seed)) if len(it.state.bag) == 3)
    observation, tables = sampled_after(Clues, 4, seed, steps)
    table, every = deepcopy(tables[0]), []
    for order in permutations([*(slot.tile for slot in table.hands[0]), *table.bag]):
        for slot, tile in zip(table.hands[0], order, strict=False):
            slot.tile = tile
        table.bag = order[4:]
        if oracles.clues(observation.log, table):
            every.append([[tile] for tile in order])
    sampled = [[*([it.tile] for it in each.hands[0]), *zip(each.bag)] for each in tables]
    assert len(every) > 1 and worst_error(sampled, every) < LIMIT


@pytest.mark.slow
@pytest.mark.parametrize("seed", size([0], full=range(5)))
def test_the_squares_of_a_fleet_that_has_been_hit(seed):
    observation, tables = sampled_after(Fleets, 2, seed, 32)
    sea = observation.view.seas[1]
    clear = [[it for it in POSITIONS[n] if not {*it.squares} & {*sea.misses}] for n in (4, 3, 2)]
    covering = (it for it in product(*clear) if {*sea.hits} <= {s for x in it for s in x.squares})
    every = [ships for ships in covering if oracles.fleet(observation.log, 1, ships)]
    sampled = [each.seas[1].ships for each in tables]
    squares = [[[ship.squares for ship in ships] for ships in it] for it in (sampled, every)]
    assert sea.hits and len(every) > 1 and worst_error(*squares) < LIMIT
