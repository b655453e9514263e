"""Adds the golden saves that each game's current version lacks. It never replaces a file.

Run `python -m tests.saves.freeze` after adding a game or raising its version.
"""

import json

import turnfold
from tests.saves.goldens import FOLDER, SUFFIXES, expected_path, outcome
from turnfold.catalog import find_game
from turnfold.testing import play_out

KINDS = ("finished", "mid-effect", "seat-1")
NAMES = ("Ann", "Bö", "千代")
METADATA = {"stake": 2.5, "tags": [True, None, -300], "note": "Too long for the table. " * 3}
OUTCOMES = {"kuhn-poker": {"deck": [["J", "K", "Q"]]}}

IS_IN_MID_EFFECT = {
    "crispy-critters": lambda table: table.revealed,
    "ill-tempered-squirrel": lambda table: table.event is not None,
    "kuhn-poker": lambda table: table.moves[-1:] == ["bet"],
    "twisted-cryptids": lambda table: table.round > 0 and table.agenda[0].tag == "move",
}


def stem_of(name, kind):
    return FOLDER / name / f"v{find_game(name).version}-{kind}"


def matches(name):
    """One of each kind. The second has an early end waiting to be redone."""
    players = NAMES[: min(len(NAMES), max(find_game(name).players))]
    for seed in range(100):
        terms = {"seed": seed, "metadata": METADATA, "outcomes": OUTCOMES.get(name)}
        finished = play_out(turnfold.new(name, players, **terms), seed)
        for step, table in finished.history():
            is_late = step.index >= len(finished.steps) // 4
            if is_late and not step.result and IS_IN_MID_EFFECT[name](table):
                paused = finished.at(step.index)
                paused.end("Time is up", winners=[0])
                paused.undo()
                return finished, paused, turnfold.loads(turnfold.dumps(paused, seat=1))
    raise LookupError(f"no match of {name} paused in mid-effect")


def freeze(name):
    for kind, match in zip(KINDS, matches(name), strict=True):
        stem = stem_of(name, kind)
        files = {stem.with_suffix(end): turnfold.dumps(match, how) for how, end in SUFFIXES.items()}
        files[expected_path(stem)] = json.dumps(outcome(match)).encode() + b"\n"
        stem.parent.mkdir(parents=True, exist_ok=True)
        for path, content in files.items():
            if not path.exists():
                path.write_bytes(content)
                print(f"Added {path.relative_to(FOLDER)}")


if __name__ == "__main__":
    for game in IS_IN_MID_EFFECT:
        freeze(game)
