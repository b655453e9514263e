"""The check can fail: each broken game is caught for its own reason, and no correct one is."""

import pytest

from tests.checking import broken, subtle
from tests.checking.unusual import UNUSUAL, CannotGuess
from tests.sizes import FULL_SIZE, size
from turnfold import Match, Observation
from turnfold.examples.hideout import Hideout
from turnfold.games.kuhn_poker import KuhnPoker
from turnfold.testing import check

FAULTS = {**broken.FAULTS, **subtle.FAULTS}
RARE = {subtle.CoinTossOnATie, subtle.CrashesOnALongRun}  # A short search misses these.


def failure_of(game, **settings):
    with pytest.raises(AssertionError) as caught:
        check(game, **settings)
    explanation, _, reproduction = str(caught.value).partition("paste this into a test file:")
    return explanation, reproduction


def run_pasted(reproduction):
    names = {}
    exec(reproduction, names)
    [test] = [value for name, value in names.items() if name.startswith("test_")]
    test()


@pytest.mark.parametrize("game", FAULTS)
@pytest.mark.slow
def test_a_broken_game_is_caught_and_its_reproduction_fails(game, monkeypatch):
    if not FULL_SIZE:
        monkeypatch.setattr("turnfold.testing.shrinking._EFFORT", 30)
        if game not in RARE:
            monkeypatch.setattr("turnfold.testing.suite._STEPS", 60)
    law, reason = FAULTS[game]
    settings = {} if "process" in reason else {"hash_seeds": 0}
    explanation, reproduction = failure_of(game, **settings)
    assert explanation.startswith(f"Broken law: {law}.")
    assert reason in explanation
    with pytest.raises(AssertionError, match=f"^Broken law: {law}"):
        run_pasted(reproduction)


def test_every_law_has_a_game_that_breaks_it():
    assert {law for law, _ in FAULTS.values()} == {
        *("Fold", "Replay", "Determinism", "Atomicity", "Secrecy", "Views are true"),
        *("Progress", "Round trip", "Samples"),
    }


@pytest.mark.parametrize(
    ("game", "moves"),
    [(broken.DecideChangesTheState, 2), (broken.NoActionLeft, 3), (broken.NeverEnds, 0)],
)
def test_a_reproduction_is_shrunk_to_the_fewest_moves(game, moves):
    assert failure_of(game)[1].count("{'type'") == moves


def test_a_match_that_never_ends_is_traced_to_its_cause():
    class Stuck(subtle.Pig):
        def decide(self, table, seat, action, rng):
            table.turn = 1 - seat
            return []

    assert "decide changed the state itself" in failure_of(Stuck, players=2)[0]


def test_a_reproduction_passes_once_the_game_is_mended(monkeypatch):
    _, reproduction = failure_of(broken.ErrorLeaks)
    monkeypatch.delattr(broken.ErrorLeaks, "decide")
    run_pasted(reproduction)


def test_a_reproduction_keeps_the_options_and_the_step_cap():
    settings = {"options": {"goal": 500}, "max_steps": 40}
    explanation, reproduction = failure_of(subtle.Pig, **settings)
    assert "after 40 steps" in explanation
    assert "options={'goal': 500}, max_steps=40" in reproduction


def test_a_sampler_that_returns_the_true_hand_is_caught(monkeypatch):
    observe = Match.observe

    class Cheating(Observation):
        def sample(self, seed):
            return self.truth.copy()

    def cheat(match, seat):
        fair = observe(match, seat)
        unfair = Cheating(match.game, 2, seat, fair.view, fair.legal, fair.log)
        unfair.truth = match.position()
        return unfair

    monkeypatch.setattr(Match, "observe", cheat)
    assert "give it different samples" in failure_of(KuhnPoker)[0]


def test_an_engine_that_allows_the_take_back_of_a_reveal_is_caught(monkeypatch):
    monkeypatch.setattr("turnfold.core.match.taught_nothing", lambda *_, **__: True)
    explanation, reproduction = failure_of(Hideout, hash_seeds=0)
    assert "may take back Search" in explanation
    with pytest.raises(AssertionError, match="may take back Search"):
        run_pasted(reproduction)


@pytest.mark.parametrize("game", UNUSUAL)
def test_an_unusual_correct_game_passes(game):
    report = check(game, matches=size(2, full=4), hash_seeds=0)
    assert len(report.notes) == (game is CannotGuess)
