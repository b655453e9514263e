import os
import subprocess
import sys

import pytest

import turnfold
from tests.core.games import Roll, Tile, Tiles
from turnfold import SetupError
from turnfold.testing import play_out, random_play


def nested(depth):
    return {"a": nested(depth - 1)} if depth else {}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"game": "crispy-criters"}, "did you mean 'crispy-critters'"),
        ({"game": "os:system"}, "unknown game"),
        ({"game": 3}, "a name or a Game"),
        ({"players": 4}, "for 2 to 3 players, not 4"),
        ({"players": 10**9}, "for 2 to 3 players"),
        ({"players": True}, "a count or a list of names"),
        ({"players": "ab"}, "a count or a list of names"),
        ({"players": ["Ann", " "]}, "the name of seat 1"),
        ({"players": ["Ann", "\ud800"]}, "not valid Unicode"),
        ({"seed": 1.5}, "a seed is"),
        ({"seed": True}, "a seed is"),
        ({"seed": ""}, "a seed is"),
        ({"options": {"round": 1}}, "did you mean 'rounds'"),
        ({"options": {"rounds": "1"}}, "option rounds: expected a whole number"),
        ({"options": {"together": 1}}, "option together: expected true or false"),
        ({"options": []}, "options are a dict"),
        ({"metadata": {"when": object()}}, "metadata.when: expected JSON data"),
        ({"metadata": {"id": 2**60}}, "too large to survive JSON"),
        ({"metadata": {1: 1}}, "text as a key"),
        ({"metadata": nested(70)}, "nested more than 64"),
        ({"outcomes": ["r1"]}, "draws: deck, die"),
        ({"outcomes": {"dice": [1]}}, "did you mean 'die'"),
        ({"outcomes": {"die": 1}}, "must be a list"),
        ({"outcomes": {"deck": ["r1", "r1"]}}, "'r1' is not among those left"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_setup_names_the_cause_and_the_choices(arguments, words):
    with pytest.raises(SetupError, match=words):
        turnfold.new(**{"game": Tiles, "players": 2, **arguments})


def test_a_number_and_its_text_are_one_seed():
    first, second = (play_out(turnfold.new(Tiles, 2, seed=seed)) for seed in (42, "42"))
    assert first.seed == "42"
    assert turnfold.dumps(first) == turnfold.dumps(second)


def test_only_a_drawn_seed_has_a_commitment():
    drawn = turnfold.new(Tiles, 2)
    assert drawn.seed != turnfold.new(Tiles, 2).seed
    assert turnfold.new(Tiles, 2, seed="ab" * 20).commitment is None
    assert drawn.commitment == turnfold.loads(turnfold.dumps(drawn), game=Tiles).commitment
    changes = [{"players": 3}, {"options": {"rounds": 1}}, {"outcomes": {"die": [6]}}, {}]
    others = [turnfold.new(Tiles, **{"players": 2, "seed": drawn.seed, **c}) for c in changes]
    assert [other.commitment == drawn.commitment for other in others] == [False] * 3 + [True]


def test_one_matchs_options_and_metadata_are_its_own():
    game, metadata = Tiles(), {"tags": ["friday"]}
    match = turnfold.new(game, 2, options={"rounds": 1}, metadata=metadata)
    metadata["tags"].clear()
    assert (match.game.options.rounds, game.options.rounds) == (1, 4)
    assert match.header.metadata == {"tags": ["friday"]}


def test_stacked_outcomes_go_on_in_order_after_an_undo_or_a_load():
    match = turnfold.new(Tiles, 2, outcomes={"die": [6, 1, 5], "deck": [[Tile("g4")]]})
    assert list(match.state.hands[0]) == [Tile("g4")]
    match.play(0, Roll())
    match.play(1, Roll())
    match.undo()
    match = turnfold.loads(turnfold.dumps(match), game=Tiles)
    assert [match.play(seat, Roll()).events[-1].amount for seat in (1, 0)] == [1, 5]


def test_an_outcome_that_cannot_happen_leaves_the_match_as_it_was():
    match = turnfold.new(Tiles, 2, outcomes={"die": [7]})
    with pytest.raises(SetupError, match="7 is not among"):
        match.play(0, Roll())
    assert match.state.moves == [0, 0]


def test_interleaved_matches_do_not_affect_each_other():
    alone = play_out(turnfold.new(Tiles, 2, seed=1))
    first, second = turnfold.new(Tiles, 2, seed=1), turnfold.new(Tiles, 2, seed=2)
    for _ in zip(random_play(first), random_play(second), strict=True):
        pass
    assert first.steps == alone.steps != second.steps


def run(program, **env):
    command = [sys.executable, "-c", program]
    return subprocess.check_output(command, env={**os.environ, **env}, text=True)


def test_a_seeded_match_is_the_same_under_any_hash_seed():
    program = """
import hashlib, turnfold, turnfold.testing
for name in ("crispy-critters", "ill-tempered-squirrel", "twisted-cryptids"):
    match = turnfold.testing.play_out(turnfold.new(name, 3, seed=7))
    print(hashlib.sha256(turnfold.dumps(match) + turnfold.dumps(match, "json")).hexdigest())
"""
    assert run(program, PYTHONHASHSEED="1") == run(program, PYTHONHASHSEED="2") != ""


def test_importing_turnfold_loads_no_edge_and_no_game():
    loaded = run("import sys, turnfold; turnfold.list_games(); print(*sys.modules)").split()
    parts = {name.split(".")[1] for name in loaded if name.startswith("turnfold.")}
    assert parts == {"core", "catalog", "start"}


def test_every_public_name_is_there():
    assert [name for name in turnfold.__all__ if not hasattr(turnfold, name)] == []
    assert turnfold.bots.get("random")
