"""A playable match from one viewer's copy: the same steps, and then a sample of what is hidden.

The other seats' logs are not in that copy. So each one's view is worked out from the audiences:
a marker that stands for what the seat saw is traced through the fold, and gets the sample's value.
"""

from collections import Counter
from contextlib import suppress
from typing import Any

from turnfold.core.codec.construction import replace
from turnfold.core.codec.copying import copy_value
from turnfold.core.codec.shapes import record_of
from turnfold.core.game import Place
from turnfold.core.header import Sample
from turnfold.core.match import Match, config_of, fork
from turnfold.core.observation import memory_of
from turnfold.core.piles import Hand
from turnfold.core.records import Event, MatchEnded, make_step
from turnfold.core.rng import Rng
from turnfold.core.seats import HOST, Seat
from turnfold.core.secrecy.audience import includes
from turnfold.core.secrecy.constraints import Constraints, takes_cards
from turnfold.core.secrecy.hidden import Hidden
from turnfold.core.secrecy.places import HiddenPlace, hidden_places, put, under_markers, value_at
from turnfold.core.secrecy.redaction import Purpose, redact
from turnfold.core.secrecy.sampled import Sampled
from turnfold.core.secrecy.sampling import deal_or_refuse, fills_secrets, sampler_for


class _Seen(Hidden):
    """A marker for a value that the seat saw, though the copy's viewer did not."""

    __slots__ = ()


def sampled_match(copy: Match[Any], index: int, seed: str, state: Any = None) -> Match[Any]:
    """Its last step is this one. Without a `state`, one is dealt from the seed."""
    there, config = copy.at(index), config_of(copy)
    if state is None:
        memory = memory_of(there.initial_state, there.steps)
        sampler = sampler_for(copy.game, len(copy.players), memory)
        state = deal_or_refuse(sampler, Rng(seed, 0, "sample"))
    others = (seat for seat in range(len(copy.players)) if seat != copy.viewer)
    sampled = Sampled(state, {seat: _view_of(seat, there, state) for seat in others})
    last = there.steps[-1]
    ending = last.events[-1:] if last.result else ()
    events = *(it for it in last.events if type(it) is not MatchEnded), sampled, *ending
    step = make_step(index, last.seat, last.action, events, last.version)
    playable = config._replace(viewer=HOST, seed=seed, sample=Sample(index, state, config))
    return fork(copy, index, [step], config=playable)


def fits_sample(match: Match[Any]) -> bool:
    """Whether the sample is what the copy's viewer knew then, with values for the markers."""
    memory = match.initial_state
    for event in (event for step in match.steps for event in step.events):
        if isinstance(event, Sampled):
            return _fits(match, memory, event.state)
        event.apply(memory)
    return True


def _fits(match: Match[Any], memory: Any, state: Any) -> bool:
    dealt, filled = Counter[Any](), copy_value(memory)
    for hidden in hidden_places(memory):
        if (values := _values_in(state, hidden)) is None:
            return False
        put(filled, hidden.place, hidden.filled(values))
        dealt.update(values if takes_cards(hidden) else ())
    if dealt and not fills_secrets(match.game):
        for pool in Constraints(match.game, len(match.players), memory).pools.values():
            dealt -= Counter(pool)
        if dealt:
            return False
    return bool(filled == state)


def _view_of(seat: Seat, there: Match[Any], state: Any) -> Any:
    view = there.initial_state
    for step in there.steps:
        for event in redact(step.events, seat, Purpose.VIEW):
            if (marked := _marked(event, seat)) is event:
                event.apply(view)
            else:
                _apply_marked(marked, view)
    for hidden in hidden_places(view):
        values = _values_in(state, hidden) or hidden.markers
        pairs = zip(hidden.markers, values, strict=True)
        seen = [value if type(marker) is _Seen else marker for marker, value in pairs]
        put(view, hidden.place, hidden.filled(copy_value(seen)))
    return view


def _marked(event: Event, seat: Seat) -> Event:
    for field in record_of(type(event)).fields:
        if field.audience and includes(field.audience.face, event, seat):
            value = getattr(event, field.name)
            if (marked := _as_seen(value)) is not value:
                event = replace(event, field.name, marked)
    return event


def _as_seen(value: Any) -> Any:
    if type(value) is tuple:
        items = tuple(map(_as_seen, value))
        return value if all(new is old for new, old in zip(items, value, strict=True)) else items
    return _Seen(value.back) if isinstance(value, Hidden) else value


def _apply_marked(event: Event, view: Any) -> None:
    """A hand forgets its cards when a marker leaves it. This seat saw which one left."""
    doubtful = _doubtful_hands(view)
    event.apply(view)
    for place, hidden in _doubtful_hands(view).items():
        if place not in doubtful:
            put(view, place, hidden.filled([*map(_as_seen, hidden.markers)]))


def _doubtful_hands(view: Any) -> dict[Place, HiddenPlace]:
    return {
        hidden.place: hidden
        for hidden in hidden_places(view)
        if isinstance(hidden.content, Hand) and Hidden in map(type, hidden.markers)
    }


def _values_in(state: Any, hidden: HiddenPlace) -> list[Any] | None:
    """None if the state has no such place, as may be after an event that only some saw."""
    with suppress(LookupError, AttributeError, TypeError):
        return under_markers(hidden.content, value_at(state, hidden.place))
    return None
