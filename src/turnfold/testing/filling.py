"""Filling in forms with values that their examples lack: the ends of a range, and awkward text."""

from typing import Any

from turnfold.core.choices.blanks import Between, Blank, Text
from turnfold.core.choices.forms import blanks_in, filled
from turnfold.core.records import Action
from turnfold.core.rng import Rng

_CHARACTERS = "aaeestAZ019    .,-'\"\\/{}%<>&é字🎲"
_USUAL_LENGTH, _GREATEST_LENGTH = 12, 2000


def filled_in(form: Action, rng: Rng) -> Action:
    """An action that fits the form. The game may yet refuse it."""
    return filled(form, {name: _value(blank, rng) for name, blank in blanks_in(form).items()})


def _value(blank: Blank, rng: Rng) -> Any:
    if isinstance(blank, Text):
        longest = min(blank.most, _GREATEST_LENGTH)
        length = rng.choice([0, longest, *[min(longest, rng.roll(_USUAL_LENGTH))] * 4])
        return "".join(rng.choice(_CHARACTERS) for _ in range(max(length, blank.least)))
    if isinstance(blank, Between) and rng.roll(4) == 1:
        near = blank.least, blank.least + 1, 0, blank.most - 1, blank.most
        return rng.choice([each for each in near if blank.least <= each <= blank.most])
    return blank.random(rng)
