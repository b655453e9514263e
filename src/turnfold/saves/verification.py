"""Checking a match against its seed and the rules as they are now."""

import contextlib
from itertools import zip_longest
from typing import Any, NamedTuple

from turnfold.core.codec.encoding import exact_key, to_data
from turnfold.core.errors import IllegalAction, SaveError, TurnfoldError, brief, listing
from turnfold.core.match import Match, config_of, is_sampled, start_match
from turnfold.core.records import Step
from turnfold.core.seats import HOST
from turnfold.saves.headers import read_header, why_not_start
from turnfold.saves.writing import check_is_match
from turnfold.studies import Study
from turnfold.studies.samples import fits_sample


class Mismatch(NamedTuple):
    step: int
    problem: str

    def __str__(self) -> str:
        return f"step {self.step}: {self.problem}"


def verify(match: Match[Any] | Study[Any]) -> None:
    """Play the actions again from the seed, and raise `SaveError` where they first differ.

    A study is verified line by line. A sampled line is played again from its sample.
    """
    if not isinstance(match, Study):
        check_is_match(match)
        _verify(match)
        return
    main, *others = match.lines
    if main.match.viewer is HOST or not others:
        _verify(main.match)
    for number, line in enumerate(others, 1):
        try:
            _verify(line.match, line.start)
        except SaveError as error:
            raise SaveError(f"line {number}: {error}") from error.__cause__


def _verify(match: Match[Any], start: int | None = None) -> None:
    """The steps up to `start` are taken as they are."""
    if match.viewer is not HOST:
        raise SaveError("this replay holds only what one viewer saw, so it has no seed to verify")
    try:
        mismatch = _first_mismatch(match, start)
    except Exception as error:
        if not why_not_start(match.header, match.game) and not is_sampled(match):
            raise  # A bug in the game, and not bad input.
        problem = f"it cannot be verified, since the rules fail with {brief(error)}"
        raise SaveError(f"{problem}{changes_note(match)}") from error
    if mismatch:
        raise SaveError(f"{mismatch}{changes_note(match)}")


def unexplained_mismatch(match: Match[Any]) -> Mismatch | None:
    """The first step that fails to verify, unless a new version of the game may be the cause."""
    if match.viewer is HOST and match.header.rules_version == match.game.version:
        with contextlib.suppress(Exception):  # Rules that crash prove nothing.
            return _first_mismatch(match)
    return None


def changes_note(match: Match[Any]) -> str:
    """Words to add to a verdict if the game has changed since the match began."""
    header, installed, note = match.header, match.game.version, ""
    if header.rules_version != installed:
        note += (
            f" (the rules version differs: it was played under {header.rules_version}, "
            f"and {installed} is installed)"
        )
    if match.viewer is HOST and (reason := why_not_start(header, match.game)):
        note += f" (such a match cannot be started today: {reason})"
    return note


def _first_mismatch(match: Match[Any], start: int | None = None) -> Mismatch | None:
    if sample := config_of(match).sample:
        start = sample.step if start is None else start
        if start == sample.step and not fits_sample(match):
            return Mismatch(start, "the sample differs from what the viewer had seen")
    again = None if start is None else match.at(start)
    for step in match.steps.between(0 if start is None else start + 1, match.steps.total):
        try:
            if again is None:
                again = start_match(read_header(to_data(match.header), match.game))
            elif problem := _repeat(again, step):
                return Mismatch(step.index, problem)
        except TurnfoldError as error:
            return Mismatch(step.index, str(error))
        if problem := _difference(step, again.steps[-1]):
            return Mismatch(step.index, problem)
    return None


def _repeat(match: Match[Any], step: Step) -> str | None:
    """Make the step's move, or say why not. The legal actions go unnamed, as they show a hand."""
    if match.result is not None:
        return "by the seed and the rules, the match was already over"
    if step.seat is None or step.action is None:
        if result := step.result:
            match.end(result.reason or "", result.winners, scores=result.scores)
        return None
    try:
        match.play(step.seat, step.action)
    except IllegalAction:
        if step.seat not in match.to_act:
            return f"seat: seat {step.seat} was not to act (to act: {listing(match.to_act)})"
        return f"action: this {step.action.tag} was not legal for seat {step.seat}"
    return None


def _difference(stored: Step, expected: Step) -> str | None:
    for at, (found, due) in enumerate(zip_longest(stored.events, expected.events)):
        if not _is_same(found, due):
            return f"events[{at}] {_contrast(to_data(found), to_data(due))}"
    return None if stored.stacked == expected.stacked else "stacked: other outcomes were used"


def _is_same(found: object, due: object) -> bool:
    """`==` takes 1 for True, and a class may compare as it likes. A save may change 2.0 to 2."""
    if exact_key(found) == exact_key(due):
        return True
    return found == due and _is_same_data(to_data(found), to_data(due))


def _is_same_data(found: Any, due: Any) -> bool:
    if type(found) is type(due) is dict:
        return found.keys() == due.keys() and all(_is_same_data(found[it], due[it]) for it in due)
    if type(found) is type(due) is list:
        return len(found) == len(due) and all(map(_is_same_data, found, due))
    return bool(found == due) and (type(found) is bool) == (type(due) is bool)


def _contrast(found: Any, due: Any) -> str:
    """Name what differs but not the values, which may be secrets."""
    if found is None:
        return f"is missing: the seed and the rules give {due['type']}"
    if due is None or found["type"] != due["type"]:
        given = due["type"] if due else "no more events"
        return f"is {found['type']}, but the seed and the rules give {given}"
    fields = [key for key in found if not _is_same_data(found[key], due[key])]
    where = ", ".join(fields) or "the type of a value"
    return f"({found['type']}) differs in {where} from what the seed and the rules give"
