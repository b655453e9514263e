import pytest
from attrs import define, frozen

import turnfold
from tests.bots.playing import SHIPPED, digest, play_on, played
from tests.bots.toys import Endless, Pick, Picking
from tests.examples.catalog import EXAMPLES
from turnfold import Event, Game, Observation, Result, Seat, Secret, bots, seen_by, to_data
from turnfold.examples.auction import Auction
from turnfold.examples.higher_lower import Call, HigherLower
from turnfold.examples.tic_tac_toe import Mark, TicTacToe


def choices(match, seat, budget=1000, seeds=3):
    observation = match.observe(seat)
    return {bots.get("ismcts", seed, budget=budget).choose(observation) for seed in range(seeds)}


def after(game, actions, players=2, **settings):
    match = turnfold.new(game, players, seed=1, **settings)
    for action in actions:
        match.play(match.to_act[0], action)
    return match


@pytest.mark.parametrize("game", EXAMPLES, ids=lambda game: game.name)
def test_it_plays_each_example_to_the_end(game):
    match = turnfold.new(game, max(game.players), seed=1)
    assert play_on(match, bots.get("ismcts@30", 1)).result is not None


@pytest.mark.parametrize(("game", "players"), SHIPPED.items())
def test_it_plays_each_shipped_game_without_falling_back(game, players, recwarn):
    match = turnfold.new(game, players, seed=1)
    assert play_on(match, bots.get("ismcts@1", 1)).result is not None
    assert not recwarn


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        ("kuhn-poker", "aca1516e15720549"),
        ("crispy-critters", "3152549cb4911bdf"),
        ("ill-tempered-squirrel", "fa0be045b771117e"),
        ("twisted-cryptids", "a4377e43b299d3f4"),
    ],
)
def test_its_choices_do_not_change_unnoticed(game, expected):
    assert digest(last_choices(game)) == expected


def last_choices(game):
    """Near the end, where a small budget reaches deep into the trees."""
    match = played(game, SHIPPED[game])
    match = match.at(max(len(match.steps) - 12, 0))
    return [step.action for step in play_on(match, bots.get("ismcts@400", 1)).steps]


def test_it_takes_a_win_and_blocks_a_loss():
    assert choices(after(TicTacToe, map(Mark, [0, 3, 1, 4])), 0) == {Mark(2)}
    assert choices(after(TicTacToe, map(Mark, [0, 4, 1])), 1) == {Mark(2)}


def test_it_looks_far_enough_ahead_to_avoid_a_fork():
    edges = {Mark(1), Mark(3), Mark(5), Mark(7)}
    assert choices(after(TicTacToe, map(Mark, [0, 4, 8])), 1, budget=8000, seeds=2) <= edges


def test_the_lowest_score_may_win():
    class Golf(Picking):
        def result(self, picks):
            return Result.lowest(picks.numbers)

    assert choices(after(Golf, [Pick(3)]), 1) == {Pick(0)}


@pytest.mark.parametrize("drawn", [(), (0, 1)], ids=["no winner", "both win"])
def test_a_draw_lies_between_a_loss_and_a_win(drawn):
    class Verdicts(Picking):
        def legal(self, picks, seat):
            return map(Pick, range(picks.numbers[0] if seat else 5))

        def result(self, picks):
            return Result([0, 0], [[0], drawn, [1]][picks.numbers[1]])

    assert choices(after(Verdicts, [Pick(2)]), 1) == {Pick(1)}
    assert choices(after(Verdicts, [Pick(3)]), 1) == {Pick(2)}


def test_a_high_tie_is_not_taken_for_a_lead():
    class HighTies(Picking):
        def result(self, picks):
            return Result.highest([0, 1] if picks.numbers[1] == 2 else [900, 900])

    assert choices(after(HighTies, [Pick(0)]), 1, seeds=8) == {Pick(2)}


def test_alone_it_plays_for_the_highest_score():
    class Solo(Picking):
        rounds = 1

    assert choices(turnfold.new(Solo, 1), 0) == {Pick(4)}


def test_it_cuts_its_losses():
    for card, answer in [("J", "pass"), ("K", "bet")]:
        match = after("kuhn-poker", [{"type": "bet"}], outcomes={"deck": ["Q", card]})
        assert [to_data(action) for action in choices(match, 1)] == [{"type": answer}]


def test_it_uses_a_card_that_it_only_remembers():
    calls = [{"type": "peek"}, Call(True), Call(True), Call(False), Call(True)]
    for last, deck in [(False, [1, 2, 6, 3, 5, 4]), (True, [1, 2, 6, 3, 4, 5])]:
        match = after(HigherLower, calls, players=1, outcomes={"deck": deck})
        assert choices(match, 0) == {Call(last)}


def test_its_choice_does_not_depend_on_what_it_cannot_see():
    answers = []
    for sealed in range(6):
        observation = after(Auction, [{"type": "bid", "coins": sealed}]).observe(1)
        answers.append([bots.get("ismcts@200", seed).choose(observation) for seed in range(3)])
    assert all(answer == answers[0] for answer in answers)


@define
class Hands:
    coins: list[Secret[int] | None]


@frozen
class Sealed(Event):
    seat: Seat
    number: int = seen_by("seat")

    def apply(self, hands):
        hands.coins[self.seat] = self.number


class Pennies(Game[Hands]):
    """Seat 0 hides one of 0 to 3, and wins unless seat 1 names it. Or it takes a draw with 4."""

    name = "pennies"
    players = (2,)
    parts = (Pick, Sealed)
    setup, legal = Picking.setup, Picking.legal

    def empty(self, players):
        return Hands([None, None])

    def to_act(self, hands):
        return [seat for seat, coin in enumerate(hands.coins) if coin is None]

    def decide(self, hands, seat, action, rng):
        yield Sealed(seat, action.number)

    def result(self, hands):
        hidden, named = hands.coins
        return Result([0, 0], [] if hidden == 4 else [int(hidden == named)])


def test_no_seat_in_the_search_answers_a_sealed_move():
    assert Pick(4) not in choices(turnfold.new(Pennies, 2), 0, budget=10_000)


def test_where_it_cannot_sample_it_says_so_and_plays_at_random():
    match = after(Pennies, [Pick(1)])
    with pytest.warns(RuntimeWarning, match="plays at random.*give the game a guess"):
        assert len(choices(match, 1, seeds=10)) > 1


def test_a_game_that_never_ends_still_gets_an_answer():
    assert choices(turnfold.new(Endless, 2), 0, seeds=1) < set(map(Pick, range(5)))


def test_a_forced_move_takes_no_search(monkeypatch):
    class Forced(Picking):
        def legal(self, picks, seat):
            return [Pick(3)]

    monkeypatch.delattr(Observation, "sample")
    assert choices(turnfold.new(Forced, 2), 0) == {Pick(3)}


def test_the_budget_bounds_the_decisions_that_are_simulated():
    decided = []

    class Counted(Picking):
        rounds = 40

        def decide(self, *arguments):
            decided.append(1)
            return super().decide(*arguments)

    choices(turnfold.new(Counted, 2), 0, budget=2000, seeds=1)
    assert 1500 < len(decided) <= 2000 + Counted.rounds


def test_a_search_leaves_the_match_as_it_was():
    match = played("crispy-critters", 2, steps=20)
    before = turnfold.dumps(match), match.state
    choices(match, match.to_act[0], budget=200, seeds=1)
    assert (turnfold.dumps(match), match.state) == before
