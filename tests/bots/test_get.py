import numpy as np
import pytest

import turnfold
from tests.bots import toys
from tests.bots.playing import outputs_by_hash_seed, play_on, played
from turnfold import bots


def test_the_default_opponent_is_a_shipped_bot():
    assert bots.OPPONENT == "ismcts"
    assert bots.NAMES == ("random", "ismcts")


@pytest.mark.parametrize("name", ["First", "FIRST", "make_first"])
def test_a_bot_is_named_by_its_class_its_instance_or_a_function_that_makes_it(name):
    observation = turnfold.new(toys.Picking, 2).observe(0)
    assert bots.get(f"tests.bots.toys:{name}", seed=1).choose(observation) == toys.Pick(0)


def test_a_bot_of_ones_own_gets_the_seed_and_the_budget():
    named = bots.get("tests.bots.toys:Tunable@200", seed=7)
    given = bots.get("tests.bots.toys:Tunable", seed="7", budget=200)
    assert vars(named) == vars(given) == {"seed": "7", "budget": 200}


def test_numpys_whole_numbers_count_as_a_seed_and_a_budget():
    bot = bots.get("tests.bots.toys:Tunable", seed=np.int64(7), budget=np.uint8(200))
    assert (bot.seed, bot.budget, type(bot.budget)) == ("7", 200, int)


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("ismtcs", {}, "did you mean 'ismcts'"),
        (None, {}, "name is text"),
        ("random@5", {}, "takes no budget"),
        ("tests.bots.toys:FIRST@5", {}, "takes no budget"),
        ("ismcts@0", {}, "whole number from 1"),
        ("ismcts@", {}, "whole number from 1"),
        ("ismcts@1s", {}, "whole number from 1"),
        ("ismcts@" + "9" * 5000, {}, "whole number from 1"),
        ("ismcts", {"budget": True}, "whole number from 1"),
        ("ismcts@5", {"budget": 5}, "has a budget already"),
        ("ismcts", {"seed": 1.5}, "a seed is"),
        ("tests.bots.toys:Missing", {}, "cannot import"),
        ("tests.bots.toys:Picking", {}, "is not a bot"),
        ("tests.bots.toys:First.choose", {}, "is not a bot"),
        ("builtins:dict", {}, "is not a bot"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_name_is_refused(name, settings, message):
    with pytest.raises(turnfold.SetupError, match=message):
        bots.get(name, **settings)


@pytest.mark.parametrize("name", bots.NAMES)
def test_a_seat_that_is_not_to_act_gets_no_answer(name):
    with pytest.raises(turnfold.IllegalAction, match="seat 1 has no legal action"):
        bots.get(name).choose(turnfold.new("kuhn-poker", 2).observe(1))


@pytest.mark.parametrize("name", ["random", "ismcts@100"])
def test_interleaved_matches_and_bots_do_not_affect_each_other(name):
    alone = play_on(turnfold.new("crispy-critters", 2, seed=1), bots.get(name, 5), 12)
    shared_bot = bots.get(name, 5)
    one, other = (turnfold.new("crispy-critters", 2, seed=seed) for seed in (1, 2))
    for steps in range(1, 13):
        play_on(other, shared_bot, steps)
        play_on(one, shared_bot, steps)
    assert one.steps == alone.steps


def test_bots_with_different_seeds_play_differently():
    observation = played("crispy-critters", 2, steps=0).observe(0)
    assert len({bots.get("random", seed).choose(observation) for seed in range(20)}) > 1


def test_seeded_bots_play_alike_under_any_hash_seed():
    program = (
        "import turnfold; from tests.bots.playing import play_on\n"
        "match = turnfold.new('crispy-critters', 3, seed=1)\n"
        "print(turnfold.dumps(play_on(match, turnfold.bots.get('ismcts@300', 2), 10)).hex())"
    )
    assert len(outputs_by_hash_seed(program)) == 1
