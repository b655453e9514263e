"""Secrecy of order. A position in a sorted hand reveals something of the cards around it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, TypeVar

from turnfold.core.codec.copying import copy_value
from turnfold.core.piles import Hand
from turnfold.core.records import Action, Event
from turnfold.core.rng import Rng
from turnfold.core.seats import Viewer
from turnfold.core.secrecy.places import hidden_places, leaves, put, value_at
from turnfold.core.secrecy.redaction import Purpose, redact
from turnfold.testing.comparing import difference, place_text, unordered
from turnfold.testing.context import Transition, hidden_rows
from turnfold.testing.positions import decide
from turnfold.testing.violations import GAME_ERRORS, Law, name_of

T = TypeVar("T")


class _ReversedHand(Hand[Any]):
    __slots__ = ()

    def __iter__(self) -> Iterator[Any]:
        return iter([*super().__iter__()][::-1])


class _OrderBlindRng(Rng):
    """Draws the same whatever the order of the items, as chance itself would."""

    __slots__ = ()

    def shuffled(self, items: Iterable[T], name: str = "shuffle") -> tuple[T, ...]:
        return super().shuffled(sorted(items, key=repr))

    def choice(self, items: Iterable[T], name: str = "choice") -> T:
        return super().choice(sorted(items, key=repr))


def check_no_order(move: Transition, viewer: Viewer) -> None:
    """The alternative state here holds the same cards, but one sorted hand runs the other way."""
    memory, position = move.before.memories[viewer], move.before.position
    hands = [gap.place for gap in hidden_places(memory) if isinstance(gap.content, Hand)]
    if sorted_fields := move.before.corpus.sorted_fields:
        hands += [place for place in hidden_rows(memory) if place[0] in sorted_fields]
    seen = _shown(move, position.live_state, move.action, viewer) if hands else None
    if seen is None:
        return
    content = unordered(seen)
    faces = Counter(value for event in seen for *_, value in leaves(event))
    for place in hands:
        known, hand = value_at(memory, place), value_at(position.live_state, place)
        if not Counter(hand) - Counter(known) - faces:
            continue  # The step shows every card of it.
        backwards = _ReversedHand(hand) if isinstance(hand, Hand) else type(hand)(list(hand)[::-1])
        alternative = put(position.state, place, backwards)
        other = _shown(move, alternative, move.action, viewer)
        if other is None or other == seen or unordered(other) == content:
            continue
        # Another seat's action is not seen, so any that looks the same will do.
        actions = () if viewer == move.seat else position.legal(move.seat)
        if any(unordered(_shown(move, alternative, it, viewer) or ()) == content for it in actions):
            continue
        found = difference(seen, other, ("events",))
        raise Law.SECRECY.violation(
            f"{name_of(viewer)} can see the order of the hidden hand {place_text(place)}, which "
            f"is sorted by face: {found and found.describe('as it is', 'with the hand reversed')}",
            "Keep it in a Hand, name a card and not its position, and take a blind one with "
            "rng.choice(hand). If a rule does go by rank, write min(hand) or sorted(hand).",
        )


def _shown(move: Transition, state: Any, action: Action, viewer: Viewer) -> list[Event] | None:
    """What the viewer sees of an action, or None if it cannot be played."""
    position = move.before.position
    rng = _OrderBlindRng(position.seed, position.index)
    with suppress(*GAME_ERRORS):
        events = list(decide(position, copy_value(state), move.seat, action, rng))
        return list(redact(events, viewer, Purpose.LOG))
    return None
