import re
import subprocess
import sys

import pytest

from tests.authoring.pages import ROOT

PROGRAM = """
from typing import Any, assert_type

import turnfold
from tests.examples import catalog
from turnfold.games.kuhn_poker import KuhnPoker, Rank, Table

match = turnfold.new(KuhnPoker(), 2)
assert_type(match.state, Table)
assert_type(match.state.cards[0], Rank)
assert_type(match.view(0), Table)
assert_type(match.at(0).position().state, Table)
assert_type(match.observe(0).sample(1).state, Table)
assert_type(next(match.history(0))[1], Table)
assert_type(turnfold.reduce(match.initial_state, match.steps[0].events[0]), Table)
assert_type(turnfold.new(KuhnPoker, 2).state, Table)
assert_type(turnfold.new("kuhn-poker", 2).state, Any)
assert_type(turnfold.from_data("kuhn-poker", Table, {}), Table)
match.state.chips
"""


@pytest.mark.slow
def test_mypy_knows_the_state_of_a_game_object_and_accepts_the_small_games(tmp_path):
    command = ["mypy", "--strict", "--explicit-package-bases", "--cache-dir", tmp_path]
    done = subprocess.run(
        [sys.executable, "-m", *command, "--config-file=", "-c", PROGRAM],
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    errors = re.findall(r"error: (.*)", done.stdout)
    assert errors == ['"Table" has no attribute "chips"  [attr-defined]'], done.stdout + done.stderr
