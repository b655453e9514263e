"""Types do not say how long a list gets or which cards exist, so random matches are sampled.

They have fixed seeds of their own. They give the same layout every time, and reveal nothing of an
episode.
"""

from typing import Any

from turnfold.core.game import Game
from turnfold.core.records import Action
from turnfold.core.rng import Rng
from turnfold.rl.actions import Numbering
from turnfold.rl.decision import listed
from turnfold.rl.drafts import Draft
from turnfold.rl.entries import Part
from turnfold.rl.features import Columns, Feature, features
from turnfold.start import new

_SEED = "survey"  # To change it would change every layout, and so break trained models.
_STEPS = 5000
_MATCHES = 200
_LONGEST_MATCH = 1000
_STEPS_A_VIEW = 3

_layouts: dict[object, tuple[Numbering, Columns]] = {}


def layout_of(game: Game[Any], players: int) -> tuple[Numbering, Columns]:
    key = type(game), game.options, players
    if key not in _layouts:
        _layouts[key] = _sample_layout(game, players)
    return _layouts[key]


def _sample_layout(game: Game[Any], players: int) -> tuple[Numbering, Columns]:
    actions: dict[Action, None] = {}
    parts: dict[Part, None] = {}
    seen: dict[Feature, float] = {}
    rng, steps = Rng(_SEED, 0, "rl"), 0
    for number in range(_MATCHES):
        match = new(game, players, seed=f"{_SEED}/{number}")
        while match.to_act and len(match.steps) <= _LONGEST_MATCH:
            seat = rng.choice(match.to_act)
            if rng.roll(_STEPS_A_VIEW) == 1:
                # The seat that acts is favoured, since some things are seen only while choosing.
                viewer = rng.choice((seat, rng.choice(range(players))))
                seen |= features(match.view(viewer))
            actions |= dict.fromkeys([*listed(match, seat), *match.forms(seat)])
            for draft in map(Draft.of, match.forms(seat)):
                parts |= dict.fromkeys(draft.parts())
                seen |= draft.features()
            match.play(seat, rng.choice(match.legal(seat)))
        for seat in range(players):
            seen |= features(match.view(seat))
        steps += len(match.steps)
        if steps >= _STEPS:
            break
    return Numbering(game, players, actions, parts), Columns(seen, players)
