"""Secrecy by pairs, in motion: what the next step shows in a match and in its twin.

The two may well differ, since turning up a card is what games do. So only those differences count
that no reveal explains: a choice that one twin skips, and a step that can be taken back.
"""

from collections.abc import Sequence
from itertools import permutations
from typing import Any

from turnfold.core.records import Action, Event
from turnfold.core.redaction import Purpose, redact
from turnfold.core.seats import Seat, Viewer
from turnfold.testing.comparing import difference, untruth
from turnfold.testing.lines import with_state
from turnfold.testing.moment import Moment, Turn
from turnfold.testing.sequels import Sequel, faces_in, sequel_of
from turnfold.testing.verdicts import Blame, Broken, Law, who

_MOST_ANSWERS = 30


def check_take_back(moment: Moment, turn: Turn, twins: Sequence[Any]) -> None:
    seat = turn.seat
    with Blame(Law.VIEWS, "allows_take_back"):
        if not moment.match.can_take_back(seat):
            return
    seen = redact(moment.step.events, seat, Purpose.LOG)
    for twin in twins:
        position = with_state(turn.position, twin, "other luck")
        other = sequel_of(position, seat, turn.action, seat, turn.memories[seat])
        if other and other.events != seen:
            raise Broken(
                Law.SECRECY,
                f"seat {seat} may take back {turn.action!r}, though what it saw depended on a "
                f"secret: {list(seen)} here, but {list(other.events)} with other secrets",
                "The engine cannot notice `is` or isinstance on a hidden value. Compare with ==, "
                "or forbid it in allows_take_back.",
            )


def check_no_skip(turn: Turn, viewer: Viewer, twins: Sequence[Any]) -> None:
    """One twin asks a seat, whose answer leads just where the other went without asking."""
    pairs = []
    for state in [turn.position._state, *twins]:
        position = with_state(turn.position, state)
        if sequel := sequel_of(position, turn.seat, turn.action, viewer, turn.memories[viewer]):
            pairs.append((state, sequel))
    for (one, asked), (other, skipped) in permutations(pairs, 2):
        if asked.memory == skipped.memory or _is_announced(asked.events, skipped.events):
            continue
        for seat in asked.position.to_act:
            if seat == viewer or not _tells_apart(turn.memories[seat], one, other):
                continue
            if answer := _answer_that_leads_to(skipped, asked, seat, viewer):
                secret = difference(one, other)
                raise Broken(
                    Law.SECRECY,
                    f"a choice is skipped because of a secret: after {turn.action!r}, seat {seat} "
                    f"is asked in one match, and may answer {answer!r}. In another that looks the "
                    f"same to {who(viewer)}, play goes on as if it had, without asking"
                    + (f" ({secret.told('in the first', 'in the second')})" if secret else ""),
                    "Ask even when the seat's hidden cards leave it one answer. If the rules do "
                    "make this public, say so in an event that has no apply.",
                )


def _is_announced(events: Sequence[Event], others: Sequence[Event]) -> bool:
    """Whether the question comes with a reveal: a card, or an event that does nothing but tell."""
    news = [event for event in events if event not in others]
    return any(type(event).apply is Event.apply for event in news) or bool(faces_in(news))


def _tells_apart(memory: Any, one: Any, other: Any) -> bool:
    """Whether the two differ where this seat can see, so that the secret is its own."""
    return untruth(memory, one) != untruth(memory, other)


def _answer_that_leads_to(goal: Sequel, asked: Sequel, seat: Seat, viewer: Viewer) -> Action | None:
    position = asked.position.copy()
    position._index -= 1  # The luck of the step that did not ask.
    try:
        answers = position.legal(seat)[:_MOST_ANSWERS]
    except Exception:
        return None
    for answer in answers:
        sequel = sequel_of(position, seat, answer, viewer, asked.memory)
        if sequel and sequel.memory == goal.memory:
            return answer
    return None
