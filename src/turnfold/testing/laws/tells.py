"""Secrecy by pairs, in motion: what the next step shows in a match and in its twin.

The two may well differ, since turning up a card is what games do. So only those differences count
that no reveal explains: a choice that one twin skips, and a step that can be taken back.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise, permutations, zip_longest
from typing import Any

from turnfold.core.codec.shapes import record_of
from turnfold.core.records import Action, Event, MatchEnded
from turnfold.core.seats import Seat, Viewer
from turnfold.core.secrecy.hidden import Card, Hidden
from turnfold.core.secrecy.places import leaves
from turnfold.core.secrecy.redaction import Purpose, redact
from turnfold.testing.comparing import difference, untruth
from turnfold.testing.lines import with_state
from turnfold.testing.moment import Moment, Turn
from turnfold.testing.sequels import Sequel, sequel_of
from turnfold.testing.twins import Twins
from turnfold.testing.verdicts import FAULTS, Blame, Broken, Law, who

_MOST_ANSWERS = 30
_TRIES = 20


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


def check_error(before: Moment, seat: Seat, action: Action, broken: Broken) -> None:
    """`decide` has refused a legal action. If a twin allows it, the refusal tells a secret."""
    turn, memory = Turn(before.position, before.memories, seat, action), before.memories[seat]
    twins = Twins(before, before.state, memory).some(_TRIES, before.rng("error"))
    for twin, _ in sequels_of(turn, seat, twins):
        if secret := difference(before.state, twin):
            raise Broken(
                Law.SECRECY,
                f"an error tells seat {seat} a secret: {broken.problem}. It does not in a match "
                f"that looks the same to that seat ({secret.told('here', 'there')})",
                "Accept every legal action, and let an event say how it went.",
            )


def sequels_of(turn: Turn, viewer: Viewer, twins: Sequence[Any]) -> list[tuple[Any, Sequel]]:
    """The true state and each twin, with what comes of the move there, if it can be played."""
    pairs = []
    for state in [turn.position.live_state, *twins]:
        with suppress(*FAULTS):
            position = with_state(turn.position, state)
            if sequel := sequel_of(position, turn.seat, turn.action, viewer, turn.memories[viewer]):
                pairs.append((state, sequel))
    return pairs


def telling_fields(pairs: Sequence[tuple[Any, Sequel]]) -> Iterator[tuple[type, str | None]]:
    """Where the events of twins first part: in a field, or with None, in whether one happens.

    That is no fault, but it is what an author should hold against the rulebook.
    """
    for (_, first), (_, second) in pairwise(pairs):
        for one, other in zip_longest(first.events, second.events):
            if one == other:
                continue
            if type(one) is type(other):
                names = [field.name for field in record_of(type(one)).fields]
                yield from ((type(one), n) for n in names if getattr(one, n) != getattr(other, n))
            else:
                counts = [Counter(map(type, sequel.events)) for sequel in (first, second)]
                kinds = [type(event) for event in (one, other) if event is not None]
                yield from ((kind, None) for kind in kinds if counts[0][kind] != counts[1][kind])
            break


def check_no_skip(turn: Turn, viewer: Viewer, pairs: Sequence[tuple[Any, Sequel]]) -> None:
    """One twin asks a seat, whose answer leads just where the other went without asking."""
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


def _is_announced(asked: Sequence[Event], skipped: Sequence[Event]) -> bool:
    """Whether a card is shown with the question, or either has an event that only tells."""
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


def _tells_apart(memory: Any, one: Any, other: Any) -> bool:
    """Whether the two differ where this seat can see, so that the secret is its own."""
    return untruth(memory, one) != untruth(memory, other)


def _answer_that_leads_to(goal: Sequel, asked: Sequel, seat: Seat, viewer: Viewer) -> Action | None:
    position = asked.position.copy()
    position.index -= 1  # The luck of the step that did not ask.
    try:
        answers = position.legal(seat)[:_MOST_ANSWERS]
    except FAULTS:
        return None
    for answer in answers:
        sequel = sequel_of(position, seat, answer, viewer, asked.memory)
        if sequel and sequel.memory == goal.memory:
            return answer
    return None
