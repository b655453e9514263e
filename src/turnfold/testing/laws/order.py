"""Secrecy of order. A `Hand` is kept sorted, so a position in one tells of the cards around it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import attrs

from turnfold.core.copying import copy_value
from turnfold.core.hidden import Hidden
from turnfold.core.piles import Hand
from turnfold.core.places import gaps_in, put
from turnfold.core.records import Action, Event
from turnfold.core.redaction import Purpose, redact
from turnfold.core.rng import Rng
from turnfold.core.seats import Viewer
from turnfold.testing.comparing import difference, place_text, under_markers, value_at
from turnfold.testing.moment import Turn
from turnfold.testing.sequels import faces_in
from turnfold.testing.verdicts import Broken, Law, who

T = TypeVar("T")


class _Backwards(Hand[Any]):
    __slots__ = ()

    def __iter__(self) -> Iterator[Any]:
        return reversed(list(super().__iter__()))


class _EvenRng(Rng):
    """Draws the same whatever the order of the items, as chance itself would."""

    __slots__ = ()

    def shuffled(self, items: Iterable[T], name: str = "shuffle") -> tuple[T, ...]:
        return super().shuffled(sorted(items, key=repr))

    def choice(self, items: Iterable[T], name: str = "choice") -> T:
        return super().choice(sorted(items, key=repr))


def check_no_order(turn: Turn, viewer: Viewer) -> None:
    """The twin here holds the same cards, but one hidden `Hand` runs the other way."""
    hands = [gap for gap in gaps_in(turn.memories[viewer]) if isinstance(gap.content, Hand)]
    seen = _shown(turn, turn.position.state, turn.action, viewer) if hands else None
    if seen is None:
        return
    gist, faces = _gist(seen), faces_in(seen)
    for gap in hands:
        hand = value_at(turn.position._state, gap.place)
        if not Counter(under_markers(gap.content, hand)) - faces:
            continue  # The step shows every card of it.
        twin = put(turn.position.state, gap.place, _Backwards(hand))
        other = _shown(turn, copy_value(twin), turn.action, viewer)
        if other is None or other == seen or _gist(other) == gist:
            continue
        # Another seat's action is not seen, so any that looks the same will do.
        actions = () if viewer == turn.seat else turn.position.legal(turn.seat)
        if any(_gist(_shown(turn, copy_value(twin), it, viewer) or ()) == gist for it in actions):
            continue
        found = difference(list(seen), list(other), ("events",))
        raise Broken(
            Law.SECRECY,
            f"{who(viewer)} can see the order of the hidden hand {place_text(gap.place)}, which is "
            f"sorted by face: {found and found.told('as it is', 'with the hand reversed')}",
            "Name a card and not its position, take a blind card with rng.choice(hand), and "
            "pass rng.shuffled(hand). If a rule means the lowest card, write min(hand).",
        )


def _shown(turn: Turn, state: Any, action: Action, viewer: Viewer) -> tuple[Event, ...] | None:
    """What the viewer sees of an action, or None if it cannot be played. `state` is used up."""
    position, events = turn.position, []
    rng = _EvenRng(position._seed, position._index)
    try:
        for event in position._game.decide(state, turn.seat, action, rng):
            event.apply(state)
            events.append(event)
    except Exception:
        return None
    return redact(events, viewer, Purpose.LOG)


def _gist(events: Iterable[Event]) -> list[str]:
    """The events, but for the order of cards that are face up anyway."""

    def told(value: Any) -> Any:
        is_open = isinstance(value, tuple) and not any(isinstance(v, Hidden) for v in value)
        return sorted(map(repr, value)) if is_open and _are_cards(value) else value

    return sorted(
        repr([event.tag, *map(told, attrs.astuple(event, recurse=False))])  # type: ignore[arg-type]
        for event in events
    )


def _are_cards(values: tuple[Any, ...]) -> bool:
    return not any(type(value) in (int, bool) for value in values)
