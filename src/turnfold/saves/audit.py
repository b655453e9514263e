"""Checking a match against its seed and the rules as they are now."""

from itertools import zip_longest
from typing import Any

from turnfold.core.encoding import to_data
from turnfold.core.errors import SaveError, TurnfoldError
from turnfold.core.header import compact_json
from turnfold.core.match import Match
from turnfold.core.records import Step
from turnfold.core.seats import HOST


def verify(match: Match[Any]) -> None:
    """Play the actions again from the seed, and raise `SaveError` where they first differ."""
    terms = match._terms
    if terms.viewer is not HOST:
        raise SaveError("this replay holds only what one viewer saw, so it has no seed to verify")
    again: Match[Any] | None = None
    for step in match._line:
        try:
            if again is None:
                again = Match._start(terms)
            else:
                _repeat(again, step)
            problem = _difference(step, again.steps[-1])
        except TurnfoldError as error:
            problem = str(error)
        if problem:
            raise SaveError(f"step {step.index}: {problem}{version_note(match)}")


def version_note(match: Match[Any]) -> str:
    """Words to add to a verdict if the rules have changed since the match began."""
    played, installed = match._terms.rules_version, match.game.version
    if played == installed:
        return ""
    return (
        f" (the rules version differs: it was played under {played}, and {installed} is installed)"
    )


def _repeat(match: Match[Any], step: Step) -> None:
    if step.seat is not None and step.action is not None:
        match.play(step.seat, step.action)
    elif step.result is not None:
        match.end(step.result.reason or "", step.result.winners)


def _difference(stored: Step, expected: Step) -> str | None:
    for at, (found, due) in enumerate(zip_longest(stored.events, expected.events)):
        if found != due:
            return f"events[{at}] {_contrast(to_data(found), to_data(due))}"
    return None if stored.stacked == expected.stacked else "it used other stacked outcomes"


def _contrast(found: Any, due: Any) -> str:
    """Name what differs but not the values, which may be secrets."""
    if found is None:
        return f"is missing: the seed and the rules give {due['type']}"
    if due is None or found["type"] != due["type"]:
        given = due["type"] if due else "no more events"
        return f"is {found['type']}, but the seed and the rules give {given}"
    fields = [key for key in found if compact_json(found[key]) != compact_json(due[key])]
    return f"({found['type']}) differs in {', '.join(fields)} from what the seed and the rules give"
