"""At rules version 1, the same seed and moves give the state and the bytes of the first release."""

import hashlib
import json

import pytest

import turnfold


def digest(players, unicorn_frenzy):
    """Of three matches, whose moves depend on how many there are, and on their order."""
    found = hashlib.sha256()
    for seed in range(3):
        options = {"unicorn_frenzy": unicorn_frenzy}
        match = turnfold.new("twisted-cryptids", players, seed=seed, options=options)
        while match.to_act:
            at = found.digest()[0]
            seat = match.to_act[at % len(match.to_act)]
            legal = match.legal(seat)
            match.play(seat, legal[at // 4 % len(legal)])
            found.update(json.dumps([match.to_act, turnfold.to_data(legal)]).encode())
        found.update(json.dumps(turnfold.to_data(match.state)).encode())
        found.update(turnfold.dumps(match) + turnfold.dumps(match, "json", seat=0))
    return found.hexdigest()[:16]


@pytest.mark.parametrize(
    ("players", "unicorn_frenzy", "released"),
    [(2, False, "47ac7b4bbe86f0c5"), (3, True, "8c52622eb491f838"), (4, True, "deb5dcdb3ef960ce")],
)
def test_matches_are_those_of_the_release(players, unicorn_frenzy, released):
    assert digest(players, unicorn_frenzy) == released
