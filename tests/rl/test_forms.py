from itertools import combinations, permutations, product

import numpy as np
import pytest

import turnfold
from tests.bots.toys import Answer, puzzle
from tests.examples.catalog import BIG_EXAMPLES
from tests.rl.episodes import observed, turns
from tests.sizes import size
from turnfold import IllegalAction, between, bots, order_of, rl, some_of, text
from turnfold.examples.deck_builder import DeckBuilder
from turnfold.examples.hearts import Hearts
from turnfold.examples.holdem import Call, Holdem, RaiseTo

ME = "player_0"


def after(env, *names):
    env.reset(seed=1)
    for name in names:
        env.step(env.action_names.index(name))
    return env


def on_offer(env):
    mask = env.observe(env.agent_selection)["action_mask"]
    return [env.action_names[number] for number in np.flatnonzero(mask)]


def reachable(env, path=()):
    """Every action that some path through the masks plays. No path may stop short of one."""
    env.reset()
    for number in path:
        env.step(number)
    if env.match.result:
        return {env.match.steps[-1].action}
    offered = env.legal(ME)
    assert offered
    return set().union(*(reachable(env, (*path, number)) for number in offered))


def selections(items, sizes):
    return {Answer(items=some) for size in sizes for some in combinations(items, size)}


@pytest.mark.parametrize(
    ("offered", "expected"),
    [
        ([Answer(between(7, 123))], map(Answer, range(7, 124))),
        ([Answer(between(-15, 15))], map(Answer, range(-15, 16))),
        ([Answer(between(-25, -19))], map(Answer, range(-25, -18))),
        ([Answer(between(2**53 - 3, 10**20))], map(Answer, range(2**53 - 3, 2**53))),
        ([Answer(between(5, 5))], [Answer(5)]),
        (
            [Answer(9), Answer(between(1, 2)), Answer(between(20, 21))],
            map(Answer, [1, 2, 9, 20, 21]),
        ),
        ([Answer(items=some_of([1, 1, 2, 3]))], selections([1, 1, 2, 3], range(5))),
        ([Answer(items=some_of([3, 1, 2, 4], 2, 3))], selections([3, 1, 2, 4], [2, 3])),
        ([Answer(items=some_of([]))], [Answer()]),
        (
            [Answer(items=order_of([1, 2, 2, 3]))],
            (Answer(items=order) for order in permutations([1, 2, 2, 3])),
        ),
        (
            [Answer(words="yo"), Answer(between(1, 2), words=text(9, ["a", "bc"]))],
            [Answer(words="yo"), *(Answer(n, (), w) for n, w in product([1, 2], ["a", "bc"]))],
        ),
    ],
)
def test_the_masks_lead_to_every_value_that_fits_and_to_no_other(offered, expected):
    assert reachable(rl.env(puzzle(*offered))) == set(expected)


@pytest.mark.parametrize(
    ("form", "accepted"),
    [
        (Answer(between(0, 999)), {Answer(number) for number in (3, 380, 389, 998)}),
        (Answer(items=some_of(range(6))), selections([0, 2, 5], [2]) | {Answer(items=(1, 2, 3))}),
        (
            Answer(items=order_of(range(4))),
            {Answer(items=(2, 0, 3, 1)), Answer(items=(2, 3, 1, 0))},
        ),
        (Answer(between(0, 30), some_of([1, 2])), {Answer(17, (2,)), Answer(30, (1, 2))}),
    ],
)
def test_what_the_game_refuses_is_no_dead_end(form, accepted):
    game = puzzle(form, refuses=lambda it: it not in accepted)
    assert reachable(rl.env(game)) == accepted


def test_an_accepted_value_among_too_many_to_try_is_still_no_dead_end():
    form = Answer(between(0, 19_999, [19_876]))
    env = rl.env(puzzle(form, refuses=lambda it: it.number != 19_876))
    after(env, "answer number=... items=[] words=")
    for digit in "19876":
        assert on_offer(env) == [f"digit {digit}"]
        env.step(env.action_names.index(f"digit {digit}"))
    assert env.match.steps[-1].action == Answer(19_876)


def test_values_that_come_late_in_order_are_found_at_random():
    form = Answer(items=order_of(range(9), [[0, 8, *range(1, 8)]]))
    env = rl.env(puzzle(form, refuses=lambda it: it.items[1] != 8))
    after(env, "answer number=0 items=... words=")
    assert on_offer(env) == [f"take {item}" for item in range(8)]


def test_items_that_the_sampled_matches_missed_come_in_pages():
    game = puzzle(Answer(items=some_of([0, 1], 1, 1)))
    env = rl.env(game)
    game.legal = lambda self, sheet, seat: [Answer(items=some_of(range(100, 120), 1, 1))]
    after(env, "answer number=0 items=... words=", "next page", "spare 3")
    assert env.match.steps[-1].action == Answer(items=(119,))


def test_a_raise_is_made_digit_by_digit_and_the_observation_follows():
    env = after(rl.env(Holdem))
    assert on_offer(env) == ["call", "fold", "raise_to amount=..."]
    after(env, "raise_to amount=...", "digit 0", "digit 0")
    assert on_offer(env) == [f"digit {digit}" for digit in range(2, 10)]
    after(env, "raise_to amount=...", "digit 0", "digit 0", "digit 3", "digit 7")
    assert {name: it for name, it in observed(env, ME).items() if "(form)" in name} == {
        "(form) is a raise_to": 1,
        "(form).raise_to filling amount": 1,
        "(form).raise_to.amount least": 370,
        "(form).raise_to.amount most": 379,
        "(form).raise_to.amount digits left": 1,
    }
    assert list(env.legal(ME).values()) == [RaiseTo(amount) for amount in range(370, 380)]
    assert (env.agent_selection, len(env.match.steps)) == (ME, 1)


def test_each_path_through_an_order_looks_different():
    env, seen = rl.env(puzzle(Answer(items=order_of(range(3))))), set()
    paths = [path for length in range(3) for path in permutations(range(3), length)]
    for path in paths:
        after(env, "answer number=0 items=... words=", *(f"take {item}" for item in path))
        assert not any(name.startswith("spare") for name in observed(env, ME))
        seen.add(env.observe(ME)["observation"].tobytes())
    assert len(seen) == len(paths)


@pytest.mark.slow
def test_what_is_chosen_so_far_shows_to_no_other_seat():
    env = after(rl.env(Hearts))

    def seen():
        return [
            b"".join(it.tobytes() for it in env.observe(agent).values()) for agent in env.agents
        ]

    before = seen()
    for _ in range(3):
        env.step(min(env.legal(ME)))
        now = seen()
        assert now[0] != before[0] and now[1:] == before[1:]
        before = now
    env.step(min(env.legal(ME)))
    assert env.agent_selection == "player_1"
    assert not any("(form)" in name for name in observed(env, ME))


@pytest.mark.slow
@pytest.mark.parametrize("game", BIG_EXAMPLES, ids=lambda game: game.name)
def test_random_masked_play_makes_a_whole_match(game):
    env = rl.env(game, max(game.players))
    for seed in range(size(1, full=5)):
        assert list(turns(env, seed)) and env.match.result is not None
        turnfold.verify(env.match)


@pytest.mark.slow
def test_an_optional_action_has_no_number():
    tags = {name.split()[0] for name in rl.env(DeckBuilder, 4).action_names}
    assert "discard" in tags and "say" not in tags


def test_a_whole_action_may_be_played_and_drops_what_was_begun():
    env = after(rl.env(Holdem), "raise_to amount=...", "digit 0")
    with pytest.raises(IllegalAction, match="from 200 to 10000"):
        env.play(RaiseTo(1))
    assert "digit 5" in on_offer(env)
    env.play(RaiseTo(377))
    env.play(bots.get("random", 1).choose(env.match.observe(1)))
    assert (env.match.steps[1].action, len(env.match.steps)) == (RaiseTo(377), 3)
    assert "fold" in on_offer(env) or "check" in on_offer(env)


def test_nothing_is_played_in_an_episode_that_was_cut_short():
    env = after(rl.env(Holdem, max_steps=1), "call")
    with pytest.raises(IllegalAction, match="episode is over"):
        env.play(Call())


def test_a_change_to_the_match_itself_drops_what_was_begun():
    env = after(rl.env(Holdem), "raise_to amount=...", "digit 0")
    env.match.play(0, Call())
    env.match.undo()
    assert "fold" in on_offer(env)
