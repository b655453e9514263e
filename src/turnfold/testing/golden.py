"""Golden playthroughs: a match as readable text, so that a change to the rules shows as a diff."""

import difflib
import os
from collections import Counter
from collections.abc import Iterator
from enum import Enum
from itertools import islice
from pathlib import Path
from typing import Any

import attrs

from turnfold.core.choices.forms import fit
from turnfold.core.codec.shapes import record_of
from turnfold.core.codec.traversal import is_immutable
from turnfold.core.game import Place
from turnfold.core.header import compact_json
from turnfold.core.match import Match
from turnfold.core.options import options_data
from turnfold.core.piles import Hand, Pile
from turnfold.core.records import Action, Step, Tagged
from turnfold.core.seats import HOST, Viewer
from turnfold.core.secrecy.hidden import Card
from turnfold.core.wording import title_of
from turnfold.testing.comparing import pairs_of, place_text

_UPDATE = "TURNFOLD_UPDATE_GOLDEN"
_DIFF_LINES = 60


def playthrough(match: Match[Any], seat: Viewer = HOST) -> str:
    """A match as text, as the viewer `seat` saw it.

    Each step gives the choice and how many there were, the narration, and what changed in the
    state.
    """
    names = match.names
    lines = [f"{title_of(match.game)}, for {', '.join(names)}"]
    if seat is HOST and match.seed is not None:
        lines += [f"Seed: {match.seed}"]
    for name, value in options_data(match.game).items():
        lines += [f"Option {name}: {compact_json(value)[:80]}"]
    before = match.initial_state
    for step, view in match.history(seat):
        lines += ["", f"{step.index}. {_heading(match, step)}"]
        lines += [f"   {sentence}" for sentence in match.narrate(step.index, seat)]
        lines += [f"     | {change}" for change in _changes(before, view, ())]
        before = view
    lines += ["", *match.game.draw(before, seat, names)]
    return "".join(f"{line.rstrip()}\n" for line in "\n".join(lines).splitlines())


def check_golden(match: Match[Any], path: str | os.PathLike[str], seat: Viewer = HOST) -> None:
    """Assert that the file holds this match's `playthrough`, as the viewer `seat` saw it.

    It fails with a diff if the file differs, and fails if the file is missing. With
    `TURNFOLD_UPDATE_GOLDEN=1` in the environment, it writes the file instead.
    """
    __tracebackhide__ = True
    file, text = Path(path), playthrough(match, seat)
    if os.environ.get(_UPDATE) == "1":
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8", newline="\n")
    if not file.exists():
        raise AssertionError(f"{file} does not exist. Run with {_UPDATE}=1 to write it.")
    if (kept := file.read_text(encoding="utf-8")) != text:
        diff = difflib.unified_diff(
            kept.splitlines(), text.splitlines(), str(file), "this match", lineterm=""
        )
        raise AssertionError(
            f"the match no longer plays as {file} has it. If that is meant, run with {_UPDATE}=1."
            + "".join(f"\n{line}" for line in islice(diff, _DIFF_LINES))
        )


def _heading(match: Match[Any], step: Step) -> str:
    if step.seat is None:
        return "The host" if step.index else "Setup"
    name = match.names[step.seat]
    if step.action is None:
        return name
    earlier = match.at(step.index - 1)
    listed, forms = earlier.legal(step.seat), earlier.forms(step.seat)
    if match.is_optional(step):
        choices = "optional"
    else:  # A form counts once, however many examples it has.
        choices = f"of {len(forms) + sum(not isinstance(fit(it, forms), Action) for it in listed)}"
    return f"{name}: {earlier.label(step.action)} ({choices})"


def _changes(old: Any, new: Any, place: Place) -> Iterator[str]:
    if old == new:
        return
    is_whole = isinstance(new, (Pile, Hand, tuple)) or (
        attrs.has(type(new)) and is_immutable(record_of(type(new)))
    )
    pairs = None if is_whole else pairs_of(old, new)
    if pairs is None:
        yield f"{place_text(place)}: {_change(old, new)}"
    for key, before, after in pairs or ():
        yield from _changes(before, after, (*place, key))


def _change(old: Any, new: Any) -> str:
    """What left and what came, if the rest has kept its order. Otherwise the whole new value."""
    if type(old) is type(new) and isinstance(new, (list, Pile, Hand)):
        was, now = [_text(item) for item in old], [_text(item) for item in new]
        gone, come = Counter(was) - Counter(now), Counter(now) - Counter(was)
        shorter, longer = sorted((was, now), key=len)
        rest = iter(longer)
        if (gone or come) and (isinstance(new, Hand) or all(item in rest for item in shorter)):
            moves = (("loses", gone), ("gains", come))
            return "; ".join(f"{how} {', '.join(what.elements())}" for how, what in moves if what)
    return _text(new)


def _text(value: Any) -> str:
    """A card goes by its `id` or `name`, as it does in `outcomes`."""
    if isinstance(value, (list, tuple, Pile, Hand)):
        return f"[{', '.join(map(_text, value))}]"
    if isinstance(value, dict):
        return f"({', '.join(f'{_text(key)} {_text(item)}' for key, item in value.items())})"
    if attrs.has(type(value)):
        fields = attrs.asdict(value, recurse=False)
        if isinstance(value, Card) and (alias := fields.get("id", fields.get("name"))) is not None:
            return _text(alias)
        return (value.tag if isinstance(value, Tagged) else "") + _text(fields)
    return str(value.value if isinstance(value, Enum) else value)
