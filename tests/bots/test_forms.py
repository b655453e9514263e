from statistics import mean, stdev

import pytest

import turnfold
from tests.bots.playing import played
from tests.bots.toys import Answer, puzzle
from tests.sizes import size
from turnfold import between, bots, order_of, some_of, text
from turnfold.examples.deck_builder import DeckBuilder, Say
from turnfold.examples.holdem import Holdem, RaiseTo


def answer(game, seed=1, budget=10_000):
    match = turnfold.new(game, 1)
    return match.play(0, bots.get("ismcts", seed, budget=budget).choose(match.observe(0))).action


def misplaced(items):
    return sum(abs(at - item) for at, item in enumerate(items))


@pytest.mark.parametrize(
    ("form", "best", "distance"),
    [
        (Answer(between(0, 100)), Answer(73), lambda it: abs(it.number - 73)),
        (
            Answer(items=some_of(range(6))),
            Answer(items=(1, 3, 5)),
            lambda it: len({*it.items} ^ {1, 3, 5}),
        ),
        (
            Answer(items=order_of([2, 0, 3, 1])),
            Answer(items=(0, 1, 2, 3)),
            lambda it: misplaced(it.items),
        ),
    ],
    ids=["number", "selection", "order"],
)
def test_it_finds_a_best_value_that_is_no_example(form, best, distance):
    game = puzzle(form, score=lambda it: -distance(it))
    assert best not in turnfold.new(game, 1).legal(0)
    assert {answer(game, seed) for seed in range(size(1, full=4))} == {best}


def test_it_comes_close_in_a_wide_range_from_a_single_example():
    game = puzzle(Answer(between(0, 10_000, [0])), score=lambda it: -abs(it.number - 7321))
    assert abs(answer(game).number - 7321) < 50


def test_it_leaves_out_what_the_game_refuses():
    game = puzzle(
        Answer(between(0, 100, [0])), score=lambda it: it.number, refuses=lambda it: it.number > 60
    )
    assert 50 < answer(game, budget=3000).number <= 60


def test_text_is_one_of_the_examples():
    game = puzzle(Answer(words=text(20, ["a", "abc", "ab"])), score=lambda it: len(it.words))
    assert answer(game, budget=500).words == "abc"


def test_a_form_with_one_value_takes_no_search(monkeypatch):
    monkeypatch.delattr(turnfold.Observation, "sample")
    assert answer(puzzle(Answer(between(7, 7)))) == Answer(7)


def test_a_value_that_another_seat_may_play_in_only_some_deals():
    raised = set()

    class Picky(Holdem):
        """Above the least, seat 1 raises by an odd or an even amount, as its first card is."""

        def why_not(self, view, seat, action):
            if not isinstance(action, RaiseTo) or seat == 0 or action.amount % 50 == 0:
                return None
            return "no" if (action.amount + min(view.holes[1]).rank) % 2 else None

        def legal(self, table, seat):
            actions = list(super().legal(table, seat))
            return actions[:2] if seat == 0 else actions

        def decide(self, table, seat, action, rng):
            raised.add(getattr(action, "amount", 0) % 50)
            return super().decide(table, seat, action, rng)

    match = turnfold.new(Picky, 2, seed=1, options={"hands": 1})
    assert bots.get("ismcts@3000", 1).choose(match.observe(0)) in match.legal(0)
    assert len(raised) > 4


def test_a_seed_fixes_its_choice_whatever_it_was_asked_before():
    game = puzzle(Answer(between(0, 10**6)), score=lambda it: -abs(it.number - 777_777))
    bot, observation = bots.get("ismcts@1000", 1), turnfold.new(game, 1).observe(0)
    first = bot.choose(observation)
    bot.choose(turnfold.new(Holdem, 2, seed=1).observe(0))
    assert bot.choose(observation) == first == answer(game, 1, 1000) != answer(game, 2, 1000)


def test_its_search_takes_no_optional_action():
    class Quiet(DeckBuilder):
        def decide(self, table, seat, action, rng):
            assert not isinstance(action, Say)
            return super().decide(table, seat, action, rng)

    match = played(Quiet, 2, steps=41)
    observation = match.observe(seat := match.to_act[0])
    assert len(observation.legal) > 1 and match.optional(seat)
    assert bots.get("ismcts@500", 1).choose(observation) in observation.legal


def leads(game, seeds, budget, **options):
    """Its score less a random bot's. Each deal is played from both seats."""
    for seed in seeds:
        for seat in 0, 1:
            match = turnfold.new(game, 2, seed=seed, options=options)
            seated = {
                seat: bots.get("ismcts", seed, budget=budget),
                1 - seat: bots.get("random", seed),
            }
            while match.to_act:
                acting = match.to_act[0]
                match.play(acting, seated[acting].choose(match.observe(acting)))
            yield match.result.scores[seat] - match.result.scores[1 - seat]


@pytest.mark.slow
def test_it_beats_random_play_at_holdem():
    chips = list(leads(Holdem, range(size(40, full=150)), 500, hands=1, stacks=[1000, 1000]))
    assert sum(chips) > 0
    assert sum(it > 0 for it in chips) > 2 * sum(it < 0 for it in chips)


@pytest.mark.slow
def test_it_beats_random_play_at_the_deck_builder():
    points = list(leads(DeckBuilder, range(size(2, full=6)), 400))
    assert mean(points) > 2 * stdev(points) / len(points) ** 0.5
