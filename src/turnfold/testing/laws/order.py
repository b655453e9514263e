"""Secrecy of order. A position in a hand that is kept sorted tells of the cards around it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import attrs

from turnfold.core.codec.copying import copy_value
from turnfold.core.piles import Hand
from turnfold.core.records import Action, Event
from turnfold.core.rng import Rng
from turnfold.core.seats import Viewer
from turnfold.core.secrecy.hidden import Hidden
from turnfold.core.secrecy.places import hidden_places, leaves, put
from turnfold.core.secrecy.redaction import Purpose, redact
from turnfold.testing.comparing import difference, place_text, value_at
from turnfold.testing.lines import capped
from turnfold.testing.moment import Turn
from turnfold.testing.survey import Survey, hidden_rows
from turnfold.testing.verdicts import FAULTS, Broken, Law, who

T = TypeVar("T")


class _Backwards(Hand[Any]):
    __slots__ = ()

    def __iter__(self) -> Iterator[Any]:
        return iter([*super().__iter__()][::-1])


class _EvenRng(Rng):
    """Draws the same whatever the order of the items, as chance itself would."""

    __slots__ = ()

    def shuffled(self, items: Iterable[T], name: str = "shuffle") -> tuple[T, ...]:
        return super().shuffled(sorted(items, key=repr))

    def choice(self, items: Iterable[T], name: str = "choice") -> T:
        return super().choice(sorted(items, key=repr))


def check_no_order(turn: Turn, viewer: Viewer, survey: Survey) -> None:
    """The twin here holds the same cards, but one sorted hand runs the other way."""
    memory = turn.memories[viewer]
    hands = [gap.place for gap in hidden_places(memory) if isinstance(gap.content, Hand)]
    if survey.sorted_fields:
        hands += [place for place in hidden_rows(memory) if place[0] in survey.sorted_fields]
    seen = _shown(turn, turn.position.state, turn.action, viewer) if hands else None
    if seen is None:
        return
    gist, faces = _gist(seen), Counter(value for event in seen for *_, value in leaves(event))
    for place in hands:
        known, hand = value_at(memory, place), value_at(turn.position.live_state, place)
        if not Counter(hand) - Counter(known) - faces:
            continue  # The step shows every card of it.
        backwards = _Backwards(hand) if isinstance(hand, Hand) else type(hand)(list(hand)[::-1])
        twin = put(turn.position.state, place, backwards)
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
            f"{who(viewer)} can see the order of the hidden hand {place_text(place)}, which is "
            f"sorted by face: {found and found.told('as it is', 'with the hand reversed')}",
            "Keep it in a Hand, name a card and not its position, and take a blind one with "
            "rng.choice(hand). If a rule does go by rank, write min(hand) or sorted(hand).",
        )


def _shown(turn: Turn, state: Any, action: Action, viewer: Viewer) -> tuple[Event, ...] | None:
    """What the viewer sees of an action, or None if it cannot be played. `state` is used up."""
    position, events = turn.position, []
    rng = _EvenRng(position.seed, position.index)
    try:
        for event in capped(position.game.decide(state, turn.seat, action, rng), "decide"):
            event.apply(state)
            events.append(event)
    except FAULTS:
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
