import pickle
from functools import cache

import pytest

import turnfold
from tests.analysis.dare import Dare
from tests.analysis.dice import CallTheDie
from tests.sizes import size
from tests.studies.studying import copy_for, play_on, played
from turnfold import SPECTATOR, NotFound, Result, SetupError, Study
from turnfold.analysis import annotate, review, win_chances
from turnfold.analysis.values import Scale
from turnfold.examples.auction import Auction
from turnfold.examples.hearts import Hearts
from turnfold.examples.holdem import Holdem
from turnfold.examples.tic_tac_toe import TicTacToe

ROWS = [{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}]


@cache
def minimax(mine, theirs):
    """For whoever is to move, by rules of its own."""
    if any(row <= theirs for row in ROWS):
        return 0
    free = set(range(9)) - mine - theirs
    return max((1 - minimax(theirs, mine | {cell}) for cell in free), default=0.5)


@pytest.mark.parametrize("seed", range(size(2, full=12)))
def test_in_tic_tac_toe_the_mistakes_are_just_the_moves_that_throw_something_away(seed):
    match = played(TicTacToe, seed=seed)
    decisions = {each.index: each for seat in (0, 1) for each in review(match, seat)}
    mine = theirs = frozenset()
    for step in match.steps[1:]:
        before = minimax(mine, theirs)
        mine, theirs = theirs, mine | {step.action.cell}
        after, decision = 1 - minimax(mine, theirs), decisions[step.index]
        assert (decision.chance[decision.best], decision.chance[step.action]) == (before, after)
        assert (decision.is_mistake, decision.margin) == (after < before, 0)


def kuhn(cards, *moves):
    match = turnfold.new("kuhn-poker", 2, seed=1, outcomes={"deck": list(cards)})
    for at, move in enumerate(moves):
        match.play(at % 2, {"type": move})
    return match


@pytest.mark.parametrize(
    ("cards", "move", "by", "loss"),
    [
        ("QK", "pass", "chance", 1),
        ("QJ", "bet", "score", 1),
        ("QK", "bet", 0, 0),
        ("QJ", "pass", 0, 0),
    ],
)
def test_in_kuhn_poker_it_flags_folding_a_king_and_calling_with_a_jack(cards, move, by, loss):
    (decision,) = review(kuhn(cards, "bet", move), 1, budget=2000)
    assert (decision.is_mistake and decision.by, decision.loss) == (by, loss)


def test_matches_that_look_the_same_get_the_same_review_until_they_part():
    one = review(kuhn("QK", "pass", "bet", "bet"), 0, budget=500)
    assert pickle.dumps(one) == pickle.dumps(
        review(kuhn("QJ", "pass", "bet", "bet"), 0, budget=500)
    )
    assert one[:1] == review(kuhn("QJ", "pass", "pass"), 0, budget=500)
    assert one != review(kuhn("QK", "pass", "bet", "bet"), 0, budget=500, seed=1)


@pytest.mark.parametrize("game", [*turnfold.list_games(), Auction, Holdem])
def test_a_seats_own_copy_gets_the_same_review(game):
    match = played(game, 3 if "squirrel" in str(game) else 2, moves=8)
    decisions = review(match, 1, budget=100)
    assert [each.index for each in decisions] == [it.index for it in match.steps if it.seat == 1]
    assert decisions == review(copy_for(match, 1), 1, budget=100)


def test_a_value_that_was_filled_into_a_form_is_among_the_choices():
    match = turnfold.new(Holdem, 2, seed=1)
    (seat,) = match.to_act
    (form,) = match.forms(seat)
    ((field, blank),) = turnfold.blanks_in(form).items()
    step = match.play(seat, {"type": form.tag, field: [*blank.values()][7]})
    (decision,) = review(match, seat, budget=200)
    assert [*decision.chance] == [*match.at(0).legal(seat), step.action]


def test_choices_that_are_alike_are_seldom_told_apart():

    flagged = [
        review(played(CallTheDie, 1, seed=it), 0, budget=300, seed=it)[0] for it in range(60)
    ]
    assert sum(each.is_mistake for each in flagged) <= 3 < sum(each.loss > 0 for each in flagged)


def test_where_the_lowest_score_wins_a_lower_one_is_better():
    match = played(Hearts, 4)
    for decision in review(match, 0, budget=300):
        if decision.by == "score":
            saved = decision.score[decision.played] - decision.score[decision.best]
            assert decision.loss == pytest.approx(saved)


@pytest.mark.parametrize(
    ("results", "chances"),
    [
        ([((1, 0), [0]), ((0, 1), [1]), ((0, 0), [0, 1]), ((0, 0), [])], [1, 0, 0.5, 0.5]),
        ([((1, 1), [0, 1]), ((0, 0), [])], [1, 0]),
        ([((1, 0, 1), [0, 2])], [1]),
        ([((3,), [])], [0]),
    ],
    ids=["rivals", "together", "a team", "alone"],
)
def test_a_draw_counts_half(results, chances):
    results = [Result(*each) for each in results]
    assert [Scale(results).chance(each, 0) for each in results] == chances


@pytest.mark.parametrize("is_copy", [False, True])
def test_findings_are_written_into_a_study_once(is_copy):
    match = kuhn("QK", "bet", "pass")
    study = Study(copy_for(match, 1) if is_copy else match)
    study.main.notes[2] = "Mine."
    decisions = review(study.main.match, 1, budget=300)
    (line,) = annotate(study.main, decisions)
    assert (line.start, line.sampled, line.match.result.winners) == (1, is_copy, (1,))
    assert study.main.notes[2].startswith("Mine.\n\nA mistake: ")
    assert "has 100% chance to win, against 0%" in study.main.notes[2]
    assert annotate(study.main, decisions) == []


def test_the_chances_to_win_are_those_that_the_viewer_could_know():
    match = kuhn("QK", "bet")  # A random seat 1 folds half the time.
    chances = {it: win_chances(match, it).by_seat[0] for it in (turnfold.HOST, 0, 1, SPECTATOR)}
    assert [*chances.values()] == pytest.approx([0.5, 0.75, 0.5, 0.75], abs=0.07)
    assert win_chances(match, 0) == win_chances(kuhn("QJ", "bet"), 0)
    assert win_chances(play_on(match)).play_outs is None
    assert win_chances(turnfold.new(TicTacToe, 2)) == ((0.5, 0.5), None)


def test_bad_input_is_named():
    match = played(moves=4)
    with pytest.raises(NotFound, match="no seat 2"):
        review(match, 2)
    with pytest.raises(NotFound, match="only what seat 0 saw"):
        review(copy_for(match, 0), 1)
    with pytest.raises(SetupError, match="a budget is a whole number"):
        review(match, 0, budget=0)
    with pytest.raises(SetupError, match="a review is of a match"):
        review(Study(match), 0)
    with pytest.raises(SetupError, match="win_chances takes a match"):
        win_chances(Study(match))


def test_the_others_do_not_learn_the_seats_secret_from_its_samples():
    match = turnfold.new(Dare, 2, seed=1)
    match.play(0, {"type": "challenge"})
    (decision,) = review(match, 0, budget=5000)
    assert decision.best == decision.played
    assert decision.chance[decision.played] == pytest.approx(0.9, abs=0.07)


def test_checking_a_queen_is_no_mistake():
    match = kuhn("QJ", "pass")
    assert not any(review(match, 0, seed=it)[0].is_mistake for it in range(size(4, full=20)))


def test_annotate_takes_only_its_lines_own_decisions_and_repeats_no_line():
    study, decisions = (
        Study(kuhn("QK", "bet", "pass")),
        review(kuhn("QK", "bet", "pass"), 1, budget=300),
    )
    (call := study.main.branch(1)).match.play(1, {"type": "bet"})
    with pytest.raises(SetupError, match="not one of this line's"):
        annotate(call, decisions)
    with pytest.raises(SetupError, match="takes a line"):
        annotate(study, decisions)
    assert annotate(study.main, decisions) == []
    assert [*study.main.notes] == [2]
