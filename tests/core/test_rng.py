import numpy as np
import pytest

import turnfold
from turnfold import Rng, SetupError
from turnfold.core.rng import pick
from turnfold.examples.pig import Pig, Roll


@pytest.mark.parametrize("seed", [np.int64(42), np.uint8(42)], ids=repr)
def test_any_whole_number_is_a_seed(seed):
    assert turnfold.new(Pig, 2, seed=seed).seed == "42"


@pytest.mark.parametrize("seed", [True, np.True_, 42.0], ids=repr)
def test_a_bool_or_a_float_is_no_seed(seed):
    with pytest.raises(SetupError, match="a seed is a whole number"):
        turnfold.new(Pig, 2, seed=seed)


def test_any_whole_number_is_a_number_of_sides():
    assert Rng("a").roll(np.uint8(255)) == Rng("a").roll(255)


@pytest.mark.parametrize("count", range(8))
def test_a_pick_is_the_front_of_a_shuffle_and_draws_no_more(count):
    rng, twin = Rng("a"), Rng("a")
    assert pick(rng, "abcdef", count) == Rng("a").shuffled("abcdef")[:count]
    for _ in range(min(count, 5)):
        twin.roll()
    assert rng.roll(10**6) == twin.roll(10**6)


def test_an_undo_gives_a_stacked_outcome_back():
    match = turnfold.new(Pig, 2, outcomes={"die": [5, 3]})
    match.play(0, Roll())
    match.undo()
    assert match.play(0, Roll()).events[0].pips == 5


@pytest.mark.parametrize("pool", [range(1, 2**32 + 1), range(2**33, -5, -3), range(2**31)], ids=str)
def test_a_range_too_long_for_len_gives_the_same_draw(pool, monkeypatch):
    def len_in_32_bits(items):
        if len(items) >= 2**31:
            raise OverflowError
        return len(items)

    expected = [Rng(seed).choice(pool) for seed in "abcdef"]
    monkeypatch.setattr("turnfold.core.rng.len", len_in_32_bits, raising=False)
    assert [Rng(seed).choice(pool) for seed in "abcdef"] == expected
