import hypothesis
import numpy
import pytest

import turnfold
from tests.checking import broken
from turnfold import SPECTATOR, IllegalAction, SetupError
from turnfold.examples.knockout import Knockout
from turnfold.examples.ladder import Ladder, Shuffled
from turnfold.examples.pig import Hold, Pig, Roll, Rolled, TurnEnded
from turnfold.testing import (
    check,
    check_golden,
    check_match,
    check_moves,
    given,
    play_out,
    playthrough,
)
from turnfold.testing.strategies import matches


def bust():
    return given(Pig, 2, outcomes={"die": [1]}).where(at_risk=9).when(0, Roll())


def test_then_takes_events_in_order_by_value_or_by_class():
    assert bust().then(Rolled(0, 1), TurnEnded).then_no(Rolled(0, 2)).to_act == (1,)


@pytest.mark.parametrize(
    ("expectation", "message"),
    [
        (lambda it: it.then(Rolled(0, 2)), r"(?s)expected Rolled\(seat=0, pips=2\).*pips=1"),
        (lambda it: it.then(TurnEnded, Rolled), "expected .*Rolled"),
        (lambda it: it.then_no(TurnEnded), "expected no .*TurnEnded"),
        (lambda it: it.refuses(1, Roll()), "seat 1 was allowed Roll"),
    ],
)
def test_a_wrong_expectation_fails(expectation, message):
    with pytest.raises(AssertionError, match=message):
        expectation(bust())


@pytest.mark.parametrize(
    ("expectation", "error", "message"),
    [
        (lambda it: it.refuses(0, {"type": "rol"}), IllegalAction, "malformed action"),
        (lambda it: it.refuses(2, Roll()), IllegalAction, "no seat 2"),
        (lambda it: it.then_no(Roll), TypeError, "an event or its class"),
        (lambda it: it.then_no({"type": "rolled"}), TypeError, "an event or its class"),
    ],
)
def test_an_expectation_that_could_never_fail_is_an_error(expectation, error, message):
    with pytest.raises(error, match=message):
        expectation(bust())


def test_a_list_in_place_of_a_tuple_is_named_as_that():
    class Listing(Ladder):
        def setup(self, table, rng):
            for event in super().setup(table, rng):
                yield Shuffled(list(event.cards)) if isinstance(event, Shuffled) else event

    with pytest.raises(AssertionError, match="cards is a list before, but a tuple after"):
        check_moves(Listing, 2, seed=0, moves=[])


def test_where_refuses_a_field_that_the_state_lacks():
    with pytest.raises(TypeError, match="no field 'risk'"):
        bust().where(risk=1)


def test_play_out_stops_at_its_cap_and_names_the_seed():
    with pytest.raises(AssertionError, match="seed '7' is not over after 50 steps"):
        play_out(turnfold.new(broken.NeverEnds, 2, seed=7), limit=50)


def short_pig(game=Pig):
    match = turnfold.new(game, ["Ann", "Bo"], seed=1, options={"goal": 5}, outcomes={"die": [6]})
    match.play(0, Roll())
    match.play(0, Hold())
    return match


def test_a_playthrough_gives_each_choice_and_what_it_changed():
    assert playthrough(short_pig()).splitlines() == [
        "Pig, for Ann, Bo",
        "Seed: 1",
        "Option goal: 5",
        "",
        "0. Setup",
        "",
        "1. Ann: Roll (of 1)",
        "   Rolled: Ann, pips 6.",
        "     | at_risk: 6",
        "",
        "2. Ann: Hold (of 2)",
        "   Turn ended: Ann, banked 6.",
        "   Final scores: 6 for Ann, 0 for Bo.",
        "   Ann wins.",
        "     | banked[0]: 6",
        "     | at_risk: 0",
        "     | turn: 1",
        "",
        "Banked: [6, 0]",
        "At risk: 0",
        "Turn: Bo",
    ]


def test_a_viewers_playthrough_holds_no_secret():
    def text(viewer, *deck):
        match = turnfold.new("kuhn-poker", 2, outcomes={"deck": deck})
        match.play(0, {"type": "bet"})
        match.end("time")
        return playthrough(match, viewer)

    assert text(0, "K", "J") == text(0, "K", "Q") != text(0, "J", "Q")
    assert text(SPECTATOR, "K", "J") == text(SPECTATOR, "J", "Q")


def test_a_golden_file_is_written_only_on_request_and_shows_a_change_as_a_diff(
    tmp_path, monkeypatch
):
    path = tmp_path / "golden" / "pig.txt"
    monkeypatch.delenv("TURNFOLD_UPDATE_GOLDEN", raising=False)
    with pytest.raises(AssertionError, match=r"does not exist.*TURNFOLD_UPDATE_GOLDEN=1"):
        check_golden(short_pig(), path)
    with monkeypatch.context() as updating:
        updating.setenv("TURNFOLD_UPDATE_GOLDEN", "1")
        check_golden(short_pig(), path)
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))  # As git may check it out.
    check_golden(short_pig(), path)

    monkeypatch.setattr(Rolled, "apply", lambda event, table: setattr(table, "at_risk", 7))
    with pytest.raises(AssertionError, match=r"\n- +\| at_risk: 6\n\+ +\| at_risk: 7\n"):
        check_golden(short_pig(), path)
    assert "at_risk: 6" in path.read_text()


@hypothesis.settings(max_examples=20)
@hypothesis.given(matches(Knockout, 4, finished=True), matches(Pig, max_steps=3))
def test_the_strategy_keeps_to_what_it_is_asked(finished, short):
    assert len(finished.players) == 4
    assert finished.result is not None
    assert len(short.steps) <= 4


def test_the_strategy_shrinks_to_a_short_match():
    strategy = matches(Pig, outcomes={"die": [3] * 20}, max_steps=20)
    match = hypothesis.find(strategy, lambda match: any(match.state.banked))
    assert len(match.players) == 2
    assert [step.action for step in match.steps[1:]] == [Roll(), Hold()]


def test_hypothesis_finds_a_broken_law_and_prints_the_moves():
    @hypothesis.settings(phases=[hypothesis.Phase.generate], report_multiple_bugs=False)
    @hypothesis.given(matches(broken.DecideChangesTheState, 2, max_steps=6))
    def laws(match):
        check_match(match)

    with pytest.raises(AssertionError, match="Broken law: Fold") as caught:
        laws()
    assert "Hold()" in "".join(caught.value.__notes__)


def test_the_strategy_refuses_bad_input_at_once():
    with pytest.raises(SetupError, match="not 9"):
        matches(Pig, 9)


def test_check_match_takes_a_loaded_match_with_its_options_and_outcomes():
    game = broken.DecideChangesTheState
    check_match(turnfold.loads(turnfold.dumps(short_pig()), game=Pig))
    with pytest.raises(AssertionError, match=r"options={'goal': 5}, outcomes={'die': \[6\]}"):
        check_match(short_pig(game))


def test_check_match_refuses_one_viewers_save():
    with pytest.raises(SetupError, match="only what one viewer saw"):
        check_match(turnfold.loads(turnfold.dumps(short_pig(), seat=0), game=Pig))


def test_numpy_integers_count_as_whole_numbers():
    def results(whole):
        zero, one, two, cap = map(whole, (0, 1, 2, 900))
        check_moves(Pig, two, one, [(zero, Roll())], max_steps=cap, hash_seeds=zero)
        return (
            repr(check(Pig, two, matches=one, seed=one, max_steps=cap, hash_seeds=zero)),
            repr(check(Pig, [two], matches=one, hash_seeds=zero)),
            play_out(turnfold.new(Pig, 2, seed=1), seed=two, limit=cap).steps,
            given(Pig, two).refuses(one, Roll()).when(zero, Roll()).events,
            hypothesis.find(matches(Pig, two, max_steps=one), lambda _: True).players,
        )

    assert results(numpy.int64) == results(int)


def test_where_can_reopen_a_finished_game():
    table = given(Pig, 2, options={"goal": 5}).where(at_risk=9).when(0, Hold())
    assert (table.to_act, table.where(banked=[0, 0]).to_act, table.result) == ((), (1,), None)


def test_check_moves_refuses_an_illegal_move():
    with pytest.raises(IllegalAction, match="seat 1 is not to act"):
        check_moves(Pig, 2, seed=0, moves=[(1, Roll())])
