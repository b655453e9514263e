"""Secrecy of who is asked: a seat must not be passed over because of what it holds.

`steps.check_no_skip` needs an answer that leads just where the skip does. This needs none. It puts
the question to the seat in the states that skip it too, and fails if those are exactly the states
in which the seat would have had nothing to choose.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import permutations, takewhile
from typing import NamedTuple

from turnfold.core.flow.records import Paused
from turnfold.core.records import Action, Event
from turnfold.core.seats import Seat, Viewer
from turnfold.core.secrecy.places import leaves
from turnfold.core.secrecy.redaction import Purpose, redact
from turnfold.testing.comparing import difference
from turnfold.testing.context import Transition
from turnfold.testing.laws.steps import Successor, is_announced, successors_of
from turnfold.testing.positions import folded, offered
from turnfold.testing.secrecy_pairs import Alternatives
from turnfold.testing.violations import GAME_ERRORS, Law, name_of

_ALTERNATIVES = 40


class _Case(NamedTuple):
    is_asked: bool
    choices: tuple[Action, ...]
    """What the seat has, or would have had."""


def check_asked_alike(move: Transition, viewer: Viewer, successors: Sequence[Successor]) -> None:
    for asked, skipped in permutations(successors, 2):
        if asked.events == skipped.events or is_announced(asked.events, skipped.events):
            continue
        for seat in asked.position.to_act:
            if seat == viewer or not _is_passed_over(seat, viewer, asked, skipped):
                continue
            states = Alternatives(move.before, viewer).some(_ALTERNATIVES, move.before.rng("asked"))
            everyone = [*successors, *successors_of(move, viewer, states)]
            cases = [case for it in everyone if (case := _case(seat, viewer, asked, it))]
            most = max(len(case.choices) for case in cases if not case.is_asked)
            if most > 1 or any(len(case.choices) <= most for case in cases if case.is_asked):
                return
            secret = difference(asked.origin, skipped.origin)
            raise Law.SECRECY.violation(
                f"who is asked depends on a secret: after {move.action!r}, seat {seat} is asked "
                "when its hidden cards give it a choice, and passed over when they give it none, "
                f"in matches that looked the same to {name_of(viewer)}"
                + (f" ({secret.describe('in one', 'in another')})" if secret else ""),
                "Ask even when the seat's hidden cards leave it only a pass. If the rules do make "
                "this public, say so in an event that has no apply.",
            )


def _is_passed_over(seat: Seat, viewer: Viewer, asked: Successor, skipped: Successor) -> bool:
    """In silence, or where the seat's one answer could also have been a free choice."""
    real, other = _case(seat, viewer, asked, asked), _case(seat, viewer, asked, skipped)
    if not (real and other and skipped.position.to_act) or other.is_asked:
        return False
    if not len(other.choices) < 2 <= len(real.choices):
        return False
    news = [it for it in skipped.events if it not in asked.events and not isinstance(it, Paused)]
    values = [value for event in news for *_, value in leaves(event)]
    says_only_who_is_next = all(type(it) is int and it in skipped.position.to_act for it in values)
    return says_only_who_is_next or any(choice in real.choices for choice in other.choices)


def _case(seat: Seat, viewer: Viewer, asked: Successor, other: Successor) -> _Case | None:
    """The other's events as far as they look the same, and from there those that ask the seat."""

    def look_alike(pair: tuple[Event, Event]) -> bool:
        return redact(pair[:1], viewer, Purpose.LOG) == redact(pair[1:], viewer, Purpose.LOG)

    shared = len([*takewhile(look_alike, zip(asked.truth, other.truth, strict=False))])
    with suppress(*GAME_ERRORS):
        game, position = other.position.game, other.position
        state = folded(other.origin, other.truth[:shared] + asked.truth[shared:])
        choices = offered(game, state, seat).actions
        return _Case(seat in position.to_act and position.legal(seat) == choices, choices)
    return None
