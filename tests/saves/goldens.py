"""The golden saves, and what must hold of each for ever. Run as a program, it checks them all."""

import json
from pathlib import Path

import turnfold

FOLDER = Path(__file__).parent / "golden"
SUFFIXES = {"binary": ".turnfold", "json": ".json"}


def stems():
    """Each golden's path, less the suffix."""
    return sorted(path.with_suffix("") for path in FOLDER.glob("*/*.turnfold"))


def expected_path(stem):
    return stem.with_suffix(".expected.json")


def outcome(match):
    facts = {"steps": len(match.steps), "to_act": match.to_act, "result": match.result}
    return turnfold.to_data({**facts, "state": match.state})


def check(stem):
    expected = json.loads(expected_path(stem).read_bytes())
    for format, suffix in SUFFIXES.items():
        save = stem.with_suffix(suffix).read_bytes()
        match = turnfold.loads(save)
        found = outcome(match)
        # A later version may add to the state, but not change what is there.
        found["state"] = {name: found["state"][name] for name in expected["state"]}
        assert found == expected, f"{stem}{suffix} loads to another state"
        if match.header.rules_version == match.game.version:
            assert turnfold.dumps(match, format) == save, f"{stem}{suffix} is now written otherwise"
    if match.seed is not None and match.header.rules_version == match.game.version:
        turnfold.verify(match)  # If the rules have changed, raise the game's version.


if __name__ == "__main__":
    for each in stems():
        check(each)
    print(len(stems()))
