"""Secrecy of steps: what one move shows in the true state, and in an alternative one.

The two may well differ, since turning up a card is what games do. So only those differences count
that no reveal explains: a choice that one of them skips, and a step that can be taken back.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise, permutations, zip_longest
from typing import Any, NamedTuple

from turnfold.core.codec.copying import copy_value
from turnfold.core.codec.shapes import record_of
from turnfold.core.records import Action, Event, MatchEnded
from turnfold.core.seats import Seat, Viewer
from turnfold.core.secrecy.hidden import Card, Hidden
from turnfold.core.secrecy.places import leaves
from turnfold.core.secrecy.redaction import Purpose, redact
from turnfold.testing.comparing import difference, view_mismatch
from turnfold.testing.context import Context, Transition
from turnfold.testing.positions import Position, folded, play, varied
from turnfold.testing.secrecy_pairs import Alternatives
from turnfold.testing.violations import GAME_ERRORS, Law, Violation, name_of

_MAX_ANSWERS = 30
_TRIES = 20


class Successor(NamedTuple):
    """What came of a move in some state, for one viewer."""

    origin: Any
    position: Position
    events: tuple[Event, ...]
    memory: Any
    truth: tuple[Event, ...]
    """The events with nothing hidden."""


def check_take_back(context: Context, move: Transition, alternatives: Sequence[Any]) -> None:
    """A second opinion on the engine's own test, by another method."""
    seat = move.seat
    with Law.VIEWS.on_error("allows_take_back"):
        if not context.match.can_take_back(seat):
            return
    seen = redact(context.step.events, seat, Purpose.LOG)
    for other in successors_of(move, seat, alternatives, "other draws"):
        if other.events != seen:
            raise Law.SECRECY.violation(
                f"seat {seat} may take back {move.action!r}, though what it saw depended on a "
                f"secret: {list(seen)} here, but {list(other.events)} with other secrets",
                "Forbid it in allows_take_back. The engine should have refused it too, so please "
                "report this as a fault in turnfold.",
            )


def check_error(move: Transition, violation: Violation) -> None:
    """`decide` has refused a legal action. If another state allows it, that reveals a secret."""
    before, seat, _ = move
    alternatives = Alternatives(before, seat).some(_TRIES, before.rng("error"))
    for other in successors_of(move, seat, alternatives):
        if secret := difference(before.state, other.origin):
            raise Law.SECRECY.violation(
                f"an error reveals hidden information to seat {seat}: {violation.problem}. A match "
                f"that looks the same to that seat has none ({secret.describe('here', 'there')})",
                "Accept every legal action, and let an event say how it went.",
            )


def successors_of(
    move: Transition, viewer: Viewer, states: Sequence[Any], seed: str = ""
) -> list[Successor]:
    """What comes of the move in each state. One that the rules never reach may raise."""
    found = []
    for state in states:
        with suppress(*GAME_ERRORS):
            position = varied(move.before.position, copy_value(state), seed=seed)
            truth = play(position, move.seat, move.action)
            events = redact(truth, viewer, Purpose.LOG)
            memory = folded(move.before.memories[viewer], events)
            found.append(Successor(state, position, events, memory, truth))
    return found


def revealing_fields(successors: Sequence[Successor]) -> Iterator[tuple[type, str | None]]:
    """Where their events first differ: in a field, or with None, in whether one happens.

    That is no fault, but it is what an author should compare with the rulebook.
    """
    for first, second in pairwise(successors):
        for one, other in zip_longest(first.events, second.events):
            if one == other:
                continue
            if type(one) is type(other):
                names = [field.name for field in record_of(type(one)).fields]
                yield from ((type(one), n) for n in names if getattr(one, n) != getattr(other, n))
            else:
                counts = [Counter(map(type, each.events)) for each in (first, second)]
                kinds = [type(event) for event in (one, other) if event is not None]
                yield from ((kind, None) for kind in kinds if counts[0][kind] != counts[1][kind])
            break


def check_no_skip(move: Transition, viewer: Viewer, successors: Sequence[Successor]) -> None:
    """One state asks a seat, whose answer leads just where the other went without asking."""
    for asked, skipped in permutations(successors, 2):
        one, other = asked.origin, skipped.origin
        if asked.memory == skipped.memory or is_announced(asked.events, skipped.events):
            continue
        for seat in asked.position.to_act:
            if seat == viewer or not _can_distinguish(move.before.memories[seat], one, other):
                continue
            if answer := _answer_towards(skipped.memory, asked, seat, viewer):
                secret = difference(one, other)
                raise Law.SECRECY.violation(
                    f"a choice is skipped because of a secret: after {move.action!r}, seat {seat} "
                    f"is asked in one match, and may answer {answer!r}. In another that looks the "
                    f"same to {name_of(viewer)}, play goes on as if it had, without asking"
                    + (f" ({secret.describe('in the first', 'in the second')})" if secret else ""),
                    "Ask even when the seat's hidden cards leave it one answer. If the rules do "
                    "make this public, say so in an event that has no apply.",
                )


def is_announced(asked: Sequence[Event], skipped: Sequence[Event]) -> bool:
    """Whether a card is shown with the question, or either has an event that only informs."""
    news = [event for event in asked if event not in skipped]
    either = [*news, *(event for event in skipped if event not in asked)]
    kinds = {type(event) for event in either} - {MatchEnded}
    return any(kind.apply is Event.apply for kind in kinds) or any(map(_shows_a_face, news))


def _shows_a_face(event: Event) -> bool:
    """A field that names its audience counts as a card."""
    declared = [field.name for field in record_of(type(event)).fields if field.audience]
    return any(
        isinstance(value, Card) or (place[0] in declared and not isinstance(value, Hidden))
        for place, _, value in leaves(event)
    )


def _can_distinguish(memory: Any, one: Any, other: Any) -> bool:
    """Whether the two differ where this seat can see, so that the secret is its own."""
    return view_mismatch(memory, one) != view_mismatch(memory, other)


def _answer_towards(memory: Any, asked: Successor, seat: Seat, viewer: Viewer) -> Action | None:
    """The answer that leaves the viewer with this memory, given the draws of the step before."""
    with suppress(*GAME_ERRORS):
        position = varied(asked.position, asked.position.live_state, index=asked.position.index - 1)
        for answer in position.legal(seat)[:_MAX_ANSWERS]:
            with suppress(*GAME_ERRORS):
                events = redact(play(position.copy(), seat, answer), viewer, Purpose.LOG)
                if folded(asked.memory, events) == memory:
                    return answer
    return None
